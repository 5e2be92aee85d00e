"""The output as the audience sees it, the selected layer alone, and the master's dials under them."""

import math
from collections.abc import Callable

from slimgui import imgui

from vj.render.monitor import Monitor
from vj.render.renderer import Renderer
from vj.render.surfaces import Target, Texture
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.rect import Rect
from vj.ui.console.theme import ROW, SMALL

PREVIEW_PIXELS = 480 * 270


class Monitors:
    def __init__(self, booth: Booth, dials: Dials, image: Callable[[Texture], int]) -> None:
        self._booth, self._dials, self._image = booth, dials, image
        self._monitors = Monitor(), Monitor()
        self._backstage: Renderer | None = None
        self.output: Target | None = None
        self._preview: Target | None = None
        self._width, self._is_unseen = 320, False

    def film(self) -> None:
        """In the output's context."""
        wall, performance = self._booth.wall, self._booth.performance
        self.output = self._preview = None
        if not wall.picture:
            return
        self.output = self._monitors[0].copy(wall.picture, self._width)
        if not performance.scene(performance.selected):
            return
        drawn = None if wall.card else wall.renderer.layer(performance.selected)
        self._is_unseen = not drawn
        if drawn:
            is_alone = drawn is wall.picture
            self._preview = self.output if is_alone else self._monitors[1].copy(drawn, self._width)
            return
        width, height = wall.renderer.size
        scale = min((PREVIEW_PIXELS / (width * height)) ** 0.5, 1)
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        self._backstage = self._backstage or Renderer(
            wall.renderer.programs, wall.renderer.projector, size, False
        )
        if size != self._backstage.size:
            self._backstage.resize(size)
        unseen = self._backstage.draw(performance.preview(performance.selected, performance.moment))
        self._preview = self._monitors[1].copy(unseen, self._width)

    def draw(self) -> None:
        wall, layer = self._booth.wall, self._booth.performance.selected
        width, height = imgui.get_content_region_avail()
        each = min(width * 9 / 16, (height - 2 * (ROW + 4)) / 2 - 8)
        self._width = round(0.8 * width * imgui.get_io().display_framebuffer_scale[0])
        rect = self._screen(self.output, widgets.space(0, each), "OUTPUT")
        imgui.spacing()
        if wall.limiter and wall.limiter.acting:
            _badge("FLASH LIMITER", rect, 1, theme.AMBER)
        elif not wall.limiter:
            _badge("NO FLASH LIMIT", rect, 1, theme.RED)
        rect = self._screen(self._preview, widgets.space(0, each), f"LAYER {layer}")
        if not self._preview:
            widgets.write("Click a scene to put it on this layer", rect, theme.FAINT, 0.5)
        elif self._is_unseen:
            _badge("UNSEEN", rect, 1, theme.ACCENT)
        imgui.spacing()
        self._dials.any("master/brightness", "Brightness")
        self._dials.any("master/palette", "Palette")

    def _screen(self, picture: Target | None, rect: Rect, title: str) -> Rect:
        place = fitted(picture.size, rect) if picture else None
        if not place or math.dist(place, rect) > 2:
            widgets.fill(rect, theme.BLACK)
        if picture and place:
            widgets.picture(self._image(picture), place)
        _badge(title, rect, 0, theme.TEXT)
        return rect


def fitted(shape: tuple[int, int], rect: Rect) -> Rect:
    scale = min(rect.width / shape[0], rect.height / shape[1])
    across, down = (rect.width - shape[0] * scale) / 2, (rect.height - shape[1] * scale) / 2
    return Rect(rect.left + across, rect.top + down, rect.right - across, rect.bottom - down)


def _badge(text: str, on: Rect, side: int, colour: int) -> None:
    width = widgets.width_of(text, SMALL - 1, True) + 12
    left = on.left + 5 + side * (on.width - width - 10)
    rect = Rect(left, on.top + 5, left + width, on.top + 23)
    widgets.fill(rect, theme.faded(theme.BLACK, 0.7), 3)
    widgets.write(text, rect, colour, 0.5, SMALL - 1, True)
