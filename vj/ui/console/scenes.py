"""The scene grid. A click launches a scene on the selected layer, and a drag takes it elsewhere."""

import math
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path

from slimgui import imgui

from vj.engine.portraits import Portraits
from vj.engine.reload import Reloader
from vj.model.address import LAYERS
from vj.model.media import Pixels
from vj.model.scene import Scene
from vj.perform.score import Score
from vj.render.surfaces import Texture
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.layers import SCENE_PAYLOAD
from vj.ui.console.theme import GAP, SMALL
from vj.ui.console.widgets import Rect

NARROWEST_TILE, NAME_HEIGHT = 124, 19
MOST_THUMBNAILS = 256
ANY_TAG = "all"


class Thumbnails:
    """Drawn one at a time as they come into view, so that a save never waits behind many."""

    def __init__(self, reloader: Reloader) -> None:
        self._submit, self._portraits = reloader.submit, Portraits()
        self._kept: dict[Path, tuple[Scene, Texture | None]] = {}
        """The one seen longest ago first."""
        self._drawn: deque[tuple[Scene, Pixels | None]] = deque()
        self._is_busy = False

    def of(self, scene: Scene) -> Texture | None:
        kept = self._kept.pop(scene.path, None)
        if kept:
            self._kept[scene.path] = kept
        if not (self._is_busy or (kept and kept[0] is scene)):
            self._is_busy = True
            self._submit(lambda _: self._draw(scene))
        return kept[1] if kept else None

    def collect(self) -> None:
        while self._drawn:
            scene, pixels = self._drawn.popleft()
            self._drop(scene.path if len(self._kept) < MOST_THUMBNAILS else next(iter(self._kept)))
            self._drop(scene.path)
            self._kept[scene.path], self._is_busy = (scene, Texture.of(pixels) if pixels else None), False

    def _draw(self, scene: Scene) -> None:
        pixels = None
        try:
            pixels = self._portraits.draw(scene)
        finally:
            self._drawn.append((scene, pixels))

    def _drop(self, path: Path) -> None:
        if texture := self._kept.pop(path, (None, None))[1]:
            texture.delete()


class SceneGrid:
    def __init__(self, booth: Booth, dials: Dials, image: Callable[[Texture], int]) -> None:
        self._booth, self._dials, self._image = booth, dials, image
        self._thumbnails = Thumbnails(booth.reloader)
        self._search, self._tag = "", ANY_TAG
        self._tags: list[str] = []
        self._found: list[tuple[int, Scene]] = []
        """With its number in the pool, or 0."""
        self._found_for: object = None

    def draw(self) -> None:
        self._thumbnails.collect()
        if imgui.is_key_chord_pressed(imgui.Key.MOD_CTRL | imgui.Key.KEY_F):
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-(2 * 140 + 2 * GAP))
        flags = imgui.InputTextFlags.ESCAPE_CLEARS_ALL | imgui.InputTextFlags.AUTO_SELECT_ALL
        self._search = imgui.input_text_with_hint("##search", "Search scenes", self._search, flags)[1]
        imgui.same_line()
        if (picked := widgets.menu("tag", "Tag", self._tag, self._tags, 140)) is not None:
            self._tag = self._tags[picked]
        imgui.same_line()
        self._dials.any("launch/wait", "Launch", 140)
        self._find(self._booth.performance.score)
        imgui.spacing()
        imgui.begin_child("tiles", window_flags=imgui.WindowFlags.ALWAYS_VERTICAL_SCROLLBAR)
        self._tiles()
        imgui.end_child()

    def _find(self, score: Score) -> None:
        if self._found_for == (asked := (score, self._search, self._tag)):
            return
        pool = {scene.path for scene in score.pool}
        others = (scene for scene in score.repertoire.scenes.values() if scene.path not in pool)
        scenes = [
            *enumerate(score.pool, 1),
            *((0, each) for each in sorted(others, key=lambda each: each.name)),
        ]
        self._tags = [ANY_TAG, *sorted(Counter(tag for _, scene in scenes for tag in scene.tags))]
        self._found_for, self._found = asked, [each for each in scenes if self._matches(each[1])]

    def _matches(self, scene: Scene) -> bool:
        words = " ".join((scene.name, *scene.tags)).casefold()
        return self._tag in (ANY_TAG, *scene.tags) and all(
            word in words for word in self._search.casefold().split()
        )

    def _tiles(self) -> None:
        """Only those in view."""
        whole, performance = widgets.room(-2), self._booth.performance
        columns = max(int((whole.width + GAP) // (NARROWEST_TILE + GAP)), 1)
        width = (whole.width + GAP) / columns - GAP
        step = round(width * 9 / 16) + NAME_HEIGHT + 3
        imgui.dummy((1, max(math.ceil(len(self._found) / columns) * step - 4, 1)))
        if not self._found:
            widgets.write("No scene matches", whole, theme.FAINT, 0.5)
        on = {scene.path: layer for layer in range(1, LAYERS + 1) if (scene := performance.scene(layer))}
        selected = performance.scene(performance.selected)
        marks = {
            performance.coming(performance.selected): theme.AMBER,
            selected and selected.path: theme.ACCENT,
        }
        first = int(imgui.get_scroll_y() // step) * columns
        last = math.ceil((imgui.get_scroll_y() + imgui.get_window_height()) / step) * columns
        for index, (number, scene) in enumerate(self._found[first:last], first):
            left, top = (
                round(whole.left + index % columns * (width + GAP)),
                whole.top + index // columns * step,
            )
            rect = Rect(left, top, left + round(width), top + step - 3)
            self._tile(index, number, scene, rect, marks.get(scene.path), on.get(scene.path))

    def _tile(
        self, index: int, number: int, scene: Scene, rect: Rect, mark: int | None, layer: int | None
    ) -> None:
        if widgets.patch(str(index), rect):
            self._booth.do("layer/selected/scene", str(scene.path))
        is_hovered = imgui.is_item_hovered()
        if is_hovered or self._dials.mappings.lesson:
            self._dials.offer("layer/selected/scene", str(scene.path))
            widgets.hint(", ".join(scene.tags))
        if imgui.is_item_active() and imgui.begin_drag_drop_source():
            imgui.set_drag_drop_payload(SCENE_PAYLOAD, str(scene.path).encode(errors="surrogateescape"))
            imgui.text(widgets.clean(scene.name))
            imgui.end_drag_drop_source()
        frame, line = (
            rect._replace(bottom=rect.bottom - NAME_HEIGHT),
            rect._replace(top=rect.bottom - NAME_HEIGHT),
        )
        if thumbnail := self._thumbnails.of(scene):
            widgets.picture(self._image(thumbnail), frame)
        else:
            widgets.fill(frame, theme.WELL)
        if mark or is_hovered:
            inside = Rect(frame.left + 1, frame.top + 1, frame.right - 1, frame.bottom - 1)
            widgets.outline(inside, mark or theme.DIM, 2)
        taken = widgets.write(str(number), line, theme.FAINT, size=SMALL) + 5 if number else 0
        spare = widgets.write(f"L{layer}", line, theme.ACCENT, 1, SMALL, True) + 4 if layer else 0
        name = line._replace(left=line.left + taken, right=line.right - spare)
        widgets.write(scene.name, name, mark or theme.TEXT, size=SMALL + 1)
