"""The scene grid. A click launches a scene on the selected layer, and a drag takes it elsewhere."""

import math
from collections.abc import Callable

from slimgui import imgui

from vj.model.address import LAYERS
from vj.model.scene import Scene
from vj.perform.score import Score
from vj.render.surfaces import Texture
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.layers import SCENE_PAYLOAD
from vj.ui.console.letters import showable
from vj.ui.console.rect import Rect
from vj.ui.console.theme import GAP, SMALL
from vj.ui.console.thumbnails import Thumbnails

NARROWEST_TILE, NAME_HEIGHT = 124, 19
MOST_COLUMNS = 8
ANY_TAG = "all"


class SceneGrid:
    def __init__(self, booth: Booth, dials: Dials, image: Callable[[Texture], int]) -> None:
        self._booth, self._dials, self._image = booth, dials, image
        self._thumbnails = Thumbnails(booth.reloader)
        self._search, self._tag = "", ANY_TAG
        self.wants_focus = False
        self._tags: list[str] = []
        self._found: list[tuple[int, Scene]] = []
        """With its number in the pool, or 0."""
        self._found_for: object = None

    def draw(self) -> None:
        self._thumbnails.collect()
        if self.wants_focus:
            self.wants_focus = False
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(-(2 * 140 + 2 * GAP))
        flags = imgui.InputTextFlags.ESCAPE_CLEARS_ALL | imgui.InputTextFlags.AUTO_SELECT_ALL
        self._search = showable(
            imgui.input_text_with_hint("##search", "Search scenes", self._search, flags)[1]
        )
        imgui.same_line()
        if (picked := widgets.menu("tag", "Tag", self._tag, self._tags, 140)) is not None:
            self._tag = self._tags[picked]
        imgui.same_line()
        self._dials.any("launch/wait", "Launch", 140)
        self._find(self._booth.performance.score)
        imgui.spacing()
        with widgets.scrolling("tiles", imgui.WindowFlags.ALWAYS_VERTICAL_SCROLLBAR):
            self._tiles()

    def _find(self, score: Score) -> None:
        if self._found_for == (asked := (score, self._search, self._tag)):
            return
        pool = {scene.path for scene in score.pool}
        others = (scene for scene in score.repertoire.scenes.values() if scene.path not in pool)
        scenes = [
            *enumerate(score.pool, 1),
            *((0, each) for each in sorted(others, key=lambda each: each.name)),
        ]
        self._tags = [ANY_TAG, *sorted({tag for _, scene in scenes for tag in scene.tags})]
        self._found_for, self._found = asked, [each for each in scenes if self._matches(each[1])]

    def _matches(self, scene: Scene) -> bool:
        """Any part of its name, or the start of a tag."""
        name, tags = scene.name.casefold(), " ".join(("", *scene.tags)).casefold()
        words = self._search.casefold().split()
        return self._tag in (ANY_TAG, *scene.tags) and all(it in name or f" {it}" in tags for it in words)

    def _tiles(self) -> None:
        """Only those in view."""
        whole, performance = widgets.room(-2), self._booth.performance
        columns = min(max(int((whole.width + GAP) // (NARROWEST_TILE + GAP)), 1), MOST_COLUMNS)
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
        tiles, sheet = [], self._image(self._thumbnails.sheet)
        for index, (number, scene) in enumerate(self._found[first:last], first):
            left, top = (
                round(whole.left + index % columns * (width + GAP)),
                whole.top + index // columns * step,
            )
            rect = Rect(left, top, left + round(width), top + step - 3)
            tiles.append((index, number, scene, rect))
            if part := self._thumbnails.of(scene):
                widgets.picture(sheet, rect.but(bottom=rect.bottom - NAME_HEIGHT), part)
            else:
                widgets.fill(rect.but(bottom=rect.bottom - NAME_HEIGHT), theme.WELL)
        for index, number, scene, rect in tiles:
            self._tile(index, number, scene, rect, marks.get(scene.path), on.get(scene.path))

    def _tile(
        self, index: int, number: int, scene: Scene, rect: Rect, mark: int | None, layer: int | None
    ) -> None:
        if widgets.patch(str(index), rect):
            self._booth.do("layer/selected/scene", str(scene.path))
        is_hovered = widgets.is_hovered()
        if is_hovered or self._dials.mappings.lesson:
            self._dials.offer("layer/selected/scene", str(scene.path))
            widgets.hint(", ".join(scene.tags))
        if imgui.is_item_active() and imgui.begin_drag_drop_source():
            imgui.set_drag_drop_payload(SCENE_PAYLOAD, str(scene.path).encode(errors="surrogateescape"))
            imgui.text(showable(scene.name))
            imgui.end_drag_drop_source()
        frame, line = (
            rect.but(bottom=rect.bottom - NAME_HEIGHT),
            rect.but(top=rect.bottom - NAME_HEIGHT),
        )
        if mark or is_hovered:
            inside = Rect(frame.left + 1, frame.top + 1, frame.right - 1, frame.bottom - 1)
            widgets.outline(inside, mark or theme.DIM, 2)
        taken = widgets.write(str(number), line, theme.FAINT, size=SMALL) + 5 if number else 0
        spare = widgets.write(f"L{layer}", line, theme.ACCENT, 1, SMALL, True) + 4 if layer else 0
        name = line.but(left=line.left + taken, right=line.right - spare)
        widgets.write(scene.name, name, mark or theme.TEXT, size=SMALL + 1)
