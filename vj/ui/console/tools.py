"""The row of buttons over the timeline."""

from slimgui import imgui

from vj.engine.editor import Editor
from vj.engine.playback import JUST_PAST_S, Playback
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.cues import SNAPS, CueRows
from vj.ui.console.dials import Dials
from vj.ui.console.listening import corrections
from vj.ui.console.plot import Plot
from vj.ui.console.theme import GAP

_STEPS = ("frame", "beat", "bar", "cue")
_APART = 16


class Tools:
    def __init__(
        self, booth: Booth, playback: Playback, dials: Dials, editor: Editor, cues: CueRows, plot: Plot
    ) -> None:
        self._booth, self._playback, self._dials, self._editor = booth, playback, dials, editor
        self._cues, self._plot, self._step = cues, plot, "bar"
        self.wants_whole = False
        """Whether the whole track was just asked for."""

    def draw(self) -> None:
        right = widgets.room().right
        for group in (self._steps, self._loop, self._grid, self._cueing, self._looking):
            group()
            imgui.same_line(spacing=_APART)
        imgui.set_cursor_screen_pos((right - (2 * 52 + 92 + 2 + GAP), widgets.room().top))
        self._saving()

    def _steps(self) -> None:
        imgui.push_item_flag(imgui.ItemFlags.BUTTON_REPEAT, True)
        if widgets.button("←", 30, about="Step back"):
            self._go(-1)
        imgui.same_line(spacing=2)
        if (picked := widgets.menu("step", "", self._step, _STEPS, 70)) is not None:
            self._step = _STEPS[picked]
        imgui.same_line(spacing=2)
        if widgets.button("→", 30, about="Step on"):
            self._go(1)
        imgui.pop_item_flag()

    def _go(self, way: int) -> None:
        booth = self._booth
        if self._step in ("frame", "bar"):
            booth.do(f"transport/{self._step}s", way)
            return
        position = self._playback.position - JUST_PAST_S * (booth.moment.playing and way < 0)
        if self._step == "beat":
            booth.do("transport/position", booth.performance.score.grid.beat_ruler.step(position, way))
        elif (cue := self._cues.beside(position, way)) is not None:
            booth.do("transport/position", cue)

    def _loop(self) -> None:
        self._dials.button("transport/loop", "Loop", 50, lit=theme.GREEN)
        for end, text in (("in", "In"), ("out", "Out")):
            imgui.same_line(spacing=2)
            self._dials.button(f"transport/loop_{end}", text, 38)

    def _grid(self) -> None:
        corner, booth = widgets.room()[:2], self._booth
        if widgets.button("Grid…", 56, about="Correct the beat grid"):
            imgui.open_popup("grid")
        if widgets.is_open_now("grid"):
            imgui.set_next_window_pos((corner[0], corner[1] - 4), pivot=(0, 1))
        with widgets.popup("grid") as is_open:
            if not is_open:
                return
            widgets.note(str(booth.performance.score.grid))
            imgui.set_next_item_width(99)
            typed = imgui.input_double("##bpm", booth.engine.value("tempo/bpm"), format="%.2f")[1]
            if (
                imgui.is_item_deactivated_after_edit()
                and typed > 0
                and (control := booth.engine.control("tempo/bpm"))
            ):
                booth.do("tempo/bpm", control.fit(typed))
            imgui.same_line()
            self._dials.button("tempo/tap", "Tap", 99)
            corrections(self._dials, "Drop the corrections")
            self._dials.button("tempo/click", "Hear a click", 2 * 99 + GAP)

    def _cueing(self) -> None:
        if widgets.button("Add cue", 70, about="The selected layer's scene, at the playhead"):
            self._cues.add_here()
        imgui.same_line(spacing=2)
        if (picked := widgets.menu("snap", "Snap", self._cues.snap, SNAPS, 100)) is not None:
            self._cues.snap = SNAPS[picked]

    def _looking(self) -> None:
        self._plot.choose(170)
        imgui.same_line(spacing=2)
        self.wants_whole = widgets.button("Whole", 56, about="The wheel zooms, and with Shift it scrolls")

    def _saving(self) -> None:
        editor = self._editor
        for text, steps, go in (("Undo", editor.done, editor.undo), ("Redo", editor.undone, editor.redo)):
            imgui.begin_disabled(not steps)
            if widgets.button(text, 52):
                go()
            imgui.end_disabled()
            imgui.same_line(spacing=2 if text == "Undo" else GAP)
        if widgets.button("Save show", 92, theme.AMBER if editor.is_changed(self._playback.entry) else None):
            self._cues.save()
