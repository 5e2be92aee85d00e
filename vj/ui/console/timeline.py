"""The track: its waveform, grid, sections, loop and cues, and the tools that work on them."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from slimgui import imgui

from vj.engine.editor import Editor
from vj.engine.playback import Playback
from vj.model.grid import Grid, Ruler
from vj.model.media import Pixels, Size
from vj.model.position import clock_text
from vj.model.section import SECTION_COLOURS
from vj.model.sound import RATE
from vj.render.overlay import Sprite
from vj.render.surfaces import Texture
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.cues import CueRows
from vj.ui.console.dials import Dials
from vj.ui.console.lanes import Lanes
from vj.ui.console.plot import Plot
from vj.ui.console.rect import Rect
from vj.ui.console.theme import SMALL
from vj.ui.console.tools import Tools
from vj.ui.console.view import View
from vj.ui.wave import band_heights, paint_wave

RULER = 20
ZOOM_A_NOTCH = 1.3
SAMPLES_WITHIN_S = 8
"""A view this short shows the sound's own peaks, and not the bands' envelopes."""
_NARROWEST_GRID, _NARROWEST_LABEL = 12, 56
_BAR_STEPS = [2**power for power in range(14)]
_CLOCK_STEPS = [unit * count for unit in (1, 60, 3600) for count in (1, 2, 5, 10, 15, 30)]
_BESIDE_CUES = 116
_WELL = (13, 14, 18, 255)
_Ruling = tuple[list[tuple[Rect, int]], list[tuple[str, Rect]]]
"""The grid's lines with their colours, and its labels with their places."""


class Timeline:
    def __init__(
        self, booth: Booth, playback: Playback, dials: Dials, editor: Editor, image: Callable[[Texture], int]
    ) -> None:
        self._booth, self._playback, self._image = booth, playback, image
        self.cues, self._plot, self._lanes = CueRows(booth, playback, editor), Plot(booth), Lanes(booth)
        self._tools = Tools(booth, playback, dials, editor, self.cues, self._plot)
        self._view, self._wave = View(0, 0, 0, 1), Sprite()
        self._track, self._position, self._duration = playback.loading.track, 0.0, 0.0
        self._was_playing, self._loop_from = False, 0.0
        self._ruled: tuple[object, _Ruling] = None, ([], [])

    def height(self, window: float) -> float:
        """It grows where many rows of cues would leave the waveform no room."""
        return max(min(max(0.25 * window, 170), 300), _BESIDE_CUES + self.cues.height)

    def draw(self) -> None:
        self.cues.keep_up()
        self._tools.draw()
        whole, duration = (
            widgets.room(0, imgui.get_content_region_avail()[1]),
            self._playback.loading.duration,
        )
        if not duration:
            return
        self._view = view = self._steered(whole, duration)
        ruler = whole.but(bottom=whole.top + RULER)
        wave = whole.but(top=ruler.bottom, bottom=whole.bottom - self.cues.height)
        imgui.push_clip_rect(whole[:2], whole[2:], True)
        self._waveform(view, wave)
        self._sections(view, ruler, duration)
        self._grid(view, ruler, wave)
        self._loop(view, ruler, wave)
        self._lanes.draw(view, wave)
        self._plot.draw(view, wave)
        self._scrub(view, wave, duration)
        self.cues.draw(view, whole.but(top=wave.bottom))
        x = round(min(view.x(self._playback.position), whole.right + 9))
        widgets.fill(whole.but(left=x - 1, right=x + 1), theme.TEXT)
        if view.length < duration:
            shown = Rect(
                wave.x(view.start / duration), wave.bottom - 3, wave.x(view.end / duration) + 2, wave.bottom
            )
            widgets.fill(shown, theme.DIM)
        imgui.pop_clip_rect()

    def _steered(self, rect: Rect, duration: float) -> View:
        """By the wheel and a drag, and after a playhead that leaves it."""
        io, track, position = imgui.get_io(), self._playback.loading.track, self._playback.position
        is_whole = track is not self._track or self._view.length >= self._duration or self._tools.wants_whole
        view = View(0, duration, 0, 1) if is_whole else self._view
        view = replace(view, left=rect.left, width=rect.width)
        if imgui.is_window_hovered() and rect.holds(*io.mouse_pos):
            across = io.mouse_wheel_h + io.mouse_wheel * io.key_shift
            pull = io.mouse_delta[0] * imgui.is_mouse_down(imgui.MouseButton.MIDDLE) + 60 * across
            view = replace(view, start=view.seconds(view.left - pull)) if pull else view
            if io.mouse_wheel and not io.key_shift:
                view = view.zoomed(ZOOM_A_NOTCH**io.mouse_wheel, io.mouse_pos[0])
        was_seen, is_seen = (view.start <= each <= view.end for each in (self._position, position))
        if (
            not is_seen
            and (was_seen or abs(position - self._position) > 1)
            and not imgui.is_any_item_active()
        ):
            view = replace(view, start=position - 0.1 * view.length)
        self._track, self._position, self._duration = track, position, duration
        return view.within(duration)

    def _waveform(self, view: View, rect: Rect) -> None:
        point, features = imgui.get_io().display_framebuffer_scale[0], self._track.features
        size = max(round(rect.width * point), 1), max(round(rect.height * point), 2)
        widgets.picture(
            self._image(self._wave.of((features, view, size), lambda: self._paint(view, size))), rect
        )

    def _paint(self, view: View, size: Size) -> Texture:
        heights = band_heights(self._track.features, view.start, view.length, size[0])
        if view.length <= SAMPLES_WITHIN_S:
            first, count = round((view.start - self._booth.moment.position) * RATE), round(view.length * RATE)
            loudness = abs(self._booth.moment.samples(first, first + count))
            peaks = np.maximum.reduceat(loudness, np.linspace(0, count, size[0], endpoint=False).astype(int))
            heights *= (peaks / peaks.max(initial=0.1) / np.maximum(heights.max(1), 1e-3))[:, None] * 0.92
        return Texture.of(Pixels(size, "rgba", paint_wave(heights, size[1], _WELL)))

    def _sections(self, view: View, ruler: Rect, duration: float) -> None:
        sections = self._track.structure.sections
        for section, end in zip(sections, [*(each.start for each in sections[1:]), duration], strict=True):
            if end > view.start and section.start < view.end:
                rect, colour = (
                    view.stretch(section.start, end, ruler),
                    theme.ink(*SECTION_COLOURS[section.kind]),
                )
                widgets.fill(rect, theme.faded(colour, 0.16))
                widgets.fill(rect.but(top=rect.bottom - 2), colour)

    def _grid(self, view: View, ruler: Rect, wave: Rect) -> None:
        lines, labels = self._ruling(self._track.structure.grid, view, ruler, wave)
        for line, colour in lines:
            widgets.fill(line, colour)
        for text, rect in labels:
            widgets.write(text, rect, theme.DIM, size=SMALL)

    def _ruling(self, grid: Grid, view: View, ruler: Rect, wave: Rect) -> _Ruling:
        if self._ruled[0] != (state := (grid, view, ruler, wave)):
            self._ruled = state, _rule(*state)
        return self._ruled[1]

    def _loop(self, view: View, ruler: Rect, wave: Rect) -> None:
        """A drag on the ruler sets it."""
        playback = self._playback
        widgets.patch("ruler", ruler)
        mouse = view.seconds(imgui.get_io().mouse_pos[0])
        if widgets.is_hovered():
            section = self._track.structure.section_at(mouse).kind
            widgets.hint(f"{section.capitalize()}. Drag here to set the loop.")
        span = playback.loop
        if imgui.is_item_activated():
            self._loop_from = self.cues.snapped(mouse)[0]
        if imgui.is_item_active() or imgui.is_item_deactivated():
            start, end = sorted((self._loop_from, self.cues.snapped(mouse)[0]))
            span = (start, end) if end > start else span
            if imgui.is_item_deactivated() and end > start:
                playback.set_loop(span, True)
                if not start <= playback.position < end:
                    self._booth.do("transport/position", start)
        if span and span[1] > view.start and span[0] < view.end:
            rect, strength = (
                view.stretch(*span, ruler),
                1 if playback.looping or span != playback.loop else 0.35,
            )
            widgets.fill(rect.but(bottom=wave.bottom), theme.faded(theme.GREEN, 0.18 * strength))
            widgets.fill(rect.but(bottom=rect.top + 3), theme.faded(theme.GREEN, strength))

    def _scrub(self, view: View, wave: Rect, duration: float) -> None:
        booth, io = self._booth, imgui.get_io()
        widgets.patch("wave", wave)
        self.cues.accept_drop(view, booth.performance.selected)
        if imgui.is_item_activated():
            self._was_playing = bool(booth.engine.value("transport/playing"))
            booth.do("transport/playing", 0)
        if imgui.is_item_activated() or (imgui.is_item_active() and io.mouse_delta[0]):
            booth.do("transport/position", min(max(view.seconds(io.mouse_pos[0]), 0), duration))
        elif imgui.is_item_deactivated():
            booth.do("transport/playing", self._was_playing)


def _rule(grid: Grid, view: View, ruler: Rect, wave: Rect) -> _Ruling:
    """Bars are numbered, or with no beat the time is."""
    marks, lines, labels = grid.bar_ruler if grid.has_beat else Ruler((0, 1)), [], []
    spacing = marks.count(view.start).seconds / view.length * view.width
    if grid.has_beat and spacing > 4 * _NARROWEST_GRID:
        for beat in _numbers(grid.beat_ruler, view, 1):
            x = round(view.x(grid.beat_ruler.time(beat)))
            lines.append((wave.but(left=x, right=x + 1), theme.faded(theme.TEXT, 0.16)))
    steps = _BAR_STEPS if grid.has_beat else _CLOCK_STEPS
    labelled = next(step for step in steps if step * spacing >= _NARROWEST_LABEL or step == steps[-1])
    finest = max(_NARROWEST_GRID / spacing, labelled / 6)
    every = next((step for step in steps if step >= finest and labelled % step == 0), labelled)
    for number in _numbers(marks, view, every):
        x, is_labelled = round(view.x(marks.time(number))), number % labelled == 0
        line = Rect(x, ruler.top if is_labelled else wave.top, x + 1, wave.bottom)
        lines.append((line, theme.faded(theme.TEXT, 0.4 if is_labelled or spacing > 48 else 0.14)))
        if is_labelled and number >= 0:
            text = str(number + 1) if grid.has_beat else clock_text(number, 0)
            labels.append((text, Rect(x + 4, ruler.top, x + _NARROWEST_LABEL, ruler.bottom - 2)))
    return lines, labels


def _numbers(ruler: Ruler, view: View, every: int) -> range:
    first = math.floor(ruler.count(view.start).value / every) * every
    return range(first, math.ceil(ruler.count(view.end).value), every)
