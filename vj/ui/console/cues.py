"""The timeline's cues: a row for each layer, and a mark for each cue that only sets values."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from slimgui import imgui

from vj.engine.editor import Editor, folder_of
from vj.engine.playback import Playback
from vj.files.edits import Edit, cues
from vj.files.places import stock_transitions
from vj.model.grid import Grid
from vj.model.position import BEATS_A_BAR, Position
from vj.model.problem import log
from vj.model.show import Cue, Transition
from vj.perform.score import Score
from vj.ui.console import theme, widgets
from vj.ui.console.blocks import VALUES, Block, written_blocks
from vj.ui.console.booth import Booth
from vj.ui.console.layers import dropped_scene
from vj.ui.console.rect import Rect
from vj.ui.console.theme import SMALL
from vj.ui.console.view import View

SNAPS = ("bar", "beat", "off")
ROW = 21
_BEATS = (1, 2, 4, 8, 16)
_DELETING = (imgui.Key.KEY_DELETE, imgui.Key.KEY_BACKSPACE)
"""A Mac's delete key is the second."""
_NARROWEST = 8
"""Cues that are closer than this are drawn as one."""


class CueRows:
    def __init__(self, booth: Booth, playback: Playback, editor: Editor) -> None:
        self._booth, self._playback, self._editor = booth, playback, editor
        self.snap = SNAPS[0]
        self._rows: dict[int, list[Block]] = {}
        self._score: Score | None = None
        self._laid_out: object = None
        self._selected: Block | None = None
        self._grip = 0.0
        """How far into the selected cue the mouse holds it."""
        self._dragged: float | None = None
        self._transitions: list[Path] = []
        self._pinned: Grid | None = None
        self._pinning: Grid | None = None

    @property
    def height(self) -> float:
        return ROW * len(self._shown)

    def snapped(self, seconds: float) -> tuple[float, Position]:
        grid, seconds = (
            self._booth.performance.score.grid,
            min(max(seconds, 0), self._playback.loading.duration),
        )
        steps = BEATS_A_BAR if self.snap == "beat" else 1
        bar = round(grid.bar_ruler.count(seconds).value * steps) / steps + 1
        if grid.seconds(Position(bar, "bar")) >= self._playback.loading.duration:
            bar -= 1 / steps
        # A bar's number would mean another place once the analysis has come.
        is_free = self.snap == "off" or not (self._is_analysed or self._booth.show.grid)
        position = Position(round(seconds, 3)) if is_free else Position(max(bar, 1), "bar")
        return grid.seconds(position), position

    def beside(self, position: float, way: int) -> float | None:
        """The position of the next cue that way, on any layer."""
        starts = [block.start for row in self._rows.values() for block in row]
        return min(
            (start for start in starts if (start - position) * way > 1e-3),
            key=lambda it: it * way,
            default=None,
        )

    def add_here(self) -> None:
        performance = self._booth.performance
        if scene := performance.scene(performance.selected):
            self._add(scene.path, performance.selected, self._playback.position)

    def accept_drop(self, view: View, layer: int) -> None:
        """On the last item."""
        if path := dropped_scene():
            self._add(Path(path), layer, view.seconds(imgui.get_io().mouse_pos[0]))

    def save(self) -> None:
        self.keep_up()
        grid = self._booth.performance.score.grid
        pin = [] if self._booth.show.grid == grid or not self._is_analysed else [partial(cues.pin, grid=grid)]
        self._editor.save_show(self._playback.entry, *self._adoption(), *pin)

    def draw(self, view: View, whole: Rect) -> None:
        for index, layer in enumerate(self._shown):
            row = Rect(whole.left, whole.top + index * ROW + 2, whole.right, whole.top + (index + 1) * ROW)
            widgets.patch(f"row {layer}", row)
            if layer:
                self.accept_drop(view, layer)
            self._handle(view, layer)
            widgets.fill(row, theme.WELL)
            for block, end in self._visible(view, layer):
                self._block(view, row, block, end)
            if layer and not self._rows[layer]:
                widgets.write(f"Drag a scene here to cue it on layer {layer}", row, theme.FAINT, 0.5, SMALL)
        if self._dragged is not None:
            x = round(view.x(self._dragged))
            widgets.fill(Rect(x - 1, 0, x + 1, whole.bottom), theme.AMBER)
        if (
            self._selected
            and any(imgui.is_key_pressed(key, False) for key in _DELETING)
            and not (imgui.get_io().want_text_input or imgui.get_io().key_shift)
        ):
            self._delete(self._selected)
        with widgets.popup("cue", 220) as is_open:
            if is_open and self._selected:
                self._menu(self._selected)

    @property
    def _shown(self) -> list[int]:
        return [
            layer for layer, row in self._rows.items() if row or layer == self._booth.performance.selected
        ]

    @property
    def _is_analysed(self) -> bool:
        return bool(self._playback.loading.track.analysis.fingerprint)

    def keep_up(self) -> None:
        score, show = self._booth.performance.score, self._booth.show
        if score is self._score:
            return
        self._score, pilot = score, self._playback.loading.track.autopilot
        flown = [
            Block(at, cue, False)
            for cue in (pilot(score.repertoire, show) if score.sheet.first else ())
            if (at := score.grid.seconds(cue.at)) < score.sheet.first
        ]
        # An edit to a scene makes a new score too, and a long show must not be laid out again for that.
        if self._laid_out != (state := (show.cues, score.grid, flown)):
            self._laid_out, self._rows = state, {layer: [] for layer in (*score.entrances, VALUES)}
            mark, self._selected = self._selected and self._selected.mark, None
            for block in sorted((*flown, *written_blocks(show.cues, score.grid)), key=_start):
                self._rows[block.row].append(block)
                self._selected = block if mark and block.mark == mark else self._selected
        if show.grid != self._pinned:
            self._pinned, self._pinning = show.grid, None
        # A show that pins its grid takes a correction as an edit, which can be undone and must be saved.
        if show.grid and score.grid not in (show.grid, self._pinning) and not score.take.passes:
            self._pinning = score.grid
            self._editor.edit(self._playback.entry, True, partial(cues.pin, grid=score.grid))

    def _visible(self, view: View, layer: int) -> Iterator[tuple[Block, float]]:
        """With the end of each."""
        row = self._rows[layer]
        index = max(bisect_right(row, view.start, key=_start) - 1, 0)
        while index < len(row) and row[index].start < view.end:
            after = bisect_left(
                row, row[index].start + _NARROWEST / view.width * view.length, index + 1, key=_start
            )
            yield row[index], row[after].start if after < len(row) else view.end
            index = after

    def _block(self, view: View, row: Rect, block: Block, end: float) -> None:
        cue, is_selected = block.cue, bool(self._selected and self._selected.mark == block.mark)
        colour = theme.AMBER if is_selected else theme.BLUE if block.is_written else theme.GREEN
        colour = colour if cue.scene or is_selected else theme.VIOLET
        rect = view.stretch(block.start, end, row)
        if cue.scene:
            widgets.fill(rect.but(right=rect.right - 1), theme.faded(colour, 0.2))
        if cue.transition:
            beat = self._booth.moment.beat.seconds if cue.transition.in_beats else 1
            x = min(view.x(block.start + cue.transition.length * beat), rect.right)
            corners = (view.x(block.start), row.bottom), (x, row.top), (x, row.bottom)
            widgets.shapes().add_triangle_filled(*corners, theme.faded(colour, 0.22))
        if not cue.scene and (ramp := block.ramp(self._booth.performance.score.grid)):
            left, right = map(view.x, ramp)
            corners = (left, row.bottom), (right, row.top), (right, row.bottom)
            widgets.shapes().add_triangle_filled(*corners, theme.faded(colour, 0.3))
        if block.start >= view.start:
            widgets.fill(rect.but(right=rect.left + 2), colour)
        if rect.width > 28:
            text = cue.scene.stem + " +" * bool(block.setters) if cue.scene else ", ".join(block.settings[:4])
            on = f"L{cue.layer}  " * bool(cue.scene and cue.layer > 1)
            widgets.write(on + text, rect.but(left=rect.left + 6, right=rect.right - 2), size=SMALL)

    def _handle(self, view: View, layer: int) -> None:
        """The mouse, on the last item."""
        mouse, row = view.seconds(imgui.get_io().mouse_pos[0]), self._rows[layer]
        asks = imgui.is_item_clicked(imgui.MouseButton.RIGHT)
        if imgui.is_item_activated() or asks:
            index = bisect_right(row, mouse + 3 / view.width * view.length, key=_start)
            self._selected = row[index - 1] if index else None
            self._grip = mouse - self._selected.start if self._selected else 0
            if asks and self._selected:
                self._transitions = stock_transitions()
                imgui.open_popup("cue")
        elif self._selected and imgui.is_item_active() and imgui.is_mouse_dragging(imgui.MouseButton.LEFT, 4):
            self._dragged = self.snapped(mouse - self._grip)[0]
        elif imgui.is_item_deactivated() and self._dragged is not None:
            (start, to), self._dragged = self.snapped(mouse - self._grip), None
            there = next((block for block in row if abs(block.start - start) < 1e-3), None)
            if there and there is not self._selected:
                log.info("There is a cue at %s already", to)
            elif self._selected and not there:
                self._edit(partial(cues.move, mark=self._selected.mark, to=to))
                self._selected = self._selected._replace(cue=replace(self._selected.cue, at=to))

    def _menu(self, block: Block) -> None:
        cue, folder = block.cue, folder_of(self._playback.entry)
        widgets.label(f"{cue.at}   {cue.scene.stem if cue.scene else ''}", bold=True, width=204)
        for line in block.settings[:12]:
            widgets.label(line, theme.VIOLET)
        if cue.scene:
            was, names = cue.transition, ["cut", *(path.stem for path in self._transitions)]
            new, picked = (
                was,
                widgets.menu("transition", "Transition", was.shader.stem if was else "cut", names),
            )
            if picked is not None:
                new = (
                    replace(was or Transition(Path(), 4, True), shader=self._transitions[picked - 1])
                    if picked
                    else None
                )
            if was:
                length = f"{was.length:g} {'beats' if was.in_beats else 's'}"
                if (
                    picked := widgets.menu("length", "Over", length, [f"{n} beats" for n in _BEATS])
                ) is not None:
                    new = Transition(was.shader, _BEATS[picked], True)
            if new != was:
                self._edit(partial(cues.set_transition, mark=block.mark, transition=new, folder=folder))
        if imgui.selectable("Go there")[0]:
            self._booth.do("transport/position", block.start)
        if imgui.selectable("Delete")[0]:
            self._delete(block)

    def _add(self, scene: Path, layer: int, seconds: float) -> None:
        start, at = self.snapped(seconds)
        # The cue that is there may be written another way, as 0 is for bar 1.
        at = next((block.cue.at for block in self._rows[layer] if abs(block.start - start) < 1e-3), at)
        self._edit(partial(cues.add, cues=[Cue(at, layer, scene)], folder=folder_of(self._playback.entry)))

    def _delete(self, block: Block) -> None:
        self._edit(partial(cues.delete, mark=block.mark))
        self._selected = None

    def _edit(self, edit: Edit) -> None:
        self._editor.edit(
            self._playback.entry, True, *self._adoption(), partial(cues.keeping_pool, edit=edit)
        )

    def _adoption(self) -> list[Edit]:
        """The autopilot's cues become written ones, and the pool keeps its order."""
        folder, pool = (
            folder_of(self._playback.entry),
            [scene.path for scene in self._booth.performance.score.pool],
        )
        flown = [block.cue for block in self._rows.get(1, ()) if not block.is_written]
        keep_pool = [] if self._booth.show.own_pool else [partial(cues.set_pool, scenes=pool, folder=folder)]
        return [*keep_pool, partial(cues.adopt, cues=flown, folder=folder)] if flown else []


def _start(block: Block) -> float:
    return block.start
