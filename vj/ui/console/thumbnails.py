"""The scenes' small pictures, all on one sheet, so that a grid of them is one draw."""

from collections import deque
from pathlib import Path

from vj.engine.portraits import SIZE, Portraits
from vj.engine.reload import Reloader
from vj.model.media import Pixels
from vj.model.scene import Scene
from vj.render.surfaces import Texture
from vj.ui.console.rect import Rect

ACROSS = 16
"""The sheet has as many down. It holds more than the grid can show at once."""


class Thumbnails:
    """Drawn one at a time as they come into view, so that a save never waits behind many."""

    def __init__(self, reloader: Reloader) -> None:
        self.sheet = Texture((ACROSS * SIZE[0], ACROSS * SIZE[1]))
        self._submit, self._portraits = reloader.submit, Portraits()
        self._kept: dict[Path, tuple[Scene, int]] = {}
        """With its slot on the sheet. The one seen longest ago is first."""
        self._drawn: deque[tuple[Scene, Pixels | None]] = deque()
        self._is_busy = False

    def of(self, scene: Scene) -> Rect | None:
        """Its part of the sheet."""
        kept = self._kept.pop(scene.path, None)
        if kept:
            self._kept[scene.path] = kept
        if not (self._is_busy or (kept and kept[0] is scene)):
            self._is_busy = True
            self._submit(lambda _: self._draw(scene))
        return _PARTS[kept[1]] if kept else None

    def collect(self) -> None:
        while self._drawn:
            scene, pixels = self._drawn.popleft()
            slot = len(self._kept)
            if scene.path in self._kept or slot == len(_PARTS):
                slot = self._kept.pop(scene.path if scene.path in self._kept else next(iter(self._kept)))[1]
            corner = slot % ACROSS * SIZE[0], slot // ACROSS * SIZE[1]
            self.sheet.fill(pixels or Pixels(SIZE, "rgba", bytes(4 * SIZE[0] * SIZE[1])), corner)
            self._kept[scene.path], self._is_busy = (scene, slot), False

    def _draw(self, scene: Scene) -> None:
        pixels = None
        try:
            pixels = self._portraits.draw(scene)
        finally:
            self._drawn.append((scene, pixels))


def _part(row: int, column: int) -> Rect:
    """Half a pixel in, or its neighbours would bleed into it."""
    x, y = 0.5 / SIZE[0], 0.5 / SIZE[1]
    return Rect(*(edge / ACROSS for edge in (column + x, row + 1 - y, column + 1 - x, row + y)))


_PARTS = [_part(*divmod(slot, ACROSS)) for slot in range(ACROSS**2)]
