"""Any uniform, drawn over the waveform: what the shader would be given at each place."""

import math
import time

import numpy as np
from slimgui import imgui

from vj.model.moment import NUMBERS, Moment
from vj.model.plan import Chain, Mix, Picture
from vj.model.sound import Floats
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.rect import Rect
from vj.ui.console.view import View

NOTHING = "nothing"
POINTS = 512
PLAYING_S, PAUSED_S = 0.00015, 0.003
"""Of each frame. The line comes coarse at first, and is then filled in."""
_LOOK_EVERY = 4
"""Frames, for a change of the line and of the reading. Each costs a plan of the layer."""
_COARSE_FIRST = sorted(range(POINTS), key=lambda index: f"{index:09b}"[::-1])


class Plot:
    def __init__(self, booth: Booth) -> None:
        self._booth, self._name = booth, NOTHING
        self._names = [NOTHING]
        self._values, self._known = np.full(POINTS, np.nan), 0
        self._made_for: object = None
        self._line: list[Floats] = []
        self._range, self._frames, self._reading = (0.0, 1.0), 0, ""

    def choose(self, width: float) -> None:
        picked = widgets.menu("plot", "Plot", self._name, self._names, width)
        if picked is not None:
            self._name = self._names[picked]
        elif imgui.is_item_activated():
            self._names = list(dict.fromkeys([NOTHING, *NUMBERS, *self._uniforms(self._booth.moment)]))

    def draw(self, view: View, rect: Rect) -> None:
        if self._name == NOTHING:
            return
        performance, moment = self._booth.performance, self._booth.moment
        state = self._name, view, rect, performance.score, performance.selected
        self._frames += 1
        if state != self._made_for or (self._frames % _LOOK_EVERY == 0 and self._is_stale(view, moment)):
            self._made_for, self._values, self._known = state, np.full(POINTS, np.nan), 0
        if self._known < POINTS:
            detail = self._known.bit_length()
            self._work(view, moment)
            if self._known.bit_length() > detail:
                self._trace(rect)
        widgets.fill(rect, theme.faded(theme.WELL, 0.55))
        for points in self._line:
            widgets.shapes().add_polyline(points, theme.ACCENT, imgui.DrawFlags.NONE, 1)
        if self._frames % _LOOK_EVERY == 1:
            now, (low, high) = self._value(moment), self._range
            self._reading = f" = {now:.3f}    from {low:.3g} to {high:.3g}" * math.isfinite(now)
        corner = Rect(rect.left + 6, rect.top + 2, rect.right, rect.top + 20)
        widgets.write(self._name + self._reading, corner, theme.ACCENT, size=theme.SMALL, bold=True)

    def _is_stale(self, view: View, moment: Moment) -> bool:
        """Whether a point near the playhead has changed, as it does when a hand moves."""
        share = min(max((moment.position - view.start) / view.length, 0), 1)
        stride = POINTS >> max(self._known.bit_length() - 1, 0)
        index = int(share * (POINTS - 1)) // stride * stride
        return not np.isclose(self._at(index, view, moment), self._values[index], 0, 1e-6, equal_nan=True)

    def _at(self, index: int, view: View, moment: Moment) -> float:
        return self._value(moment.at(view.start + view.length * index / (POINTS - 1)))

    def _work(self, view: View, moment: Moment) -> None:
        stop = time.perf_counter() + (PLAYING_S if moment.playing else PAUSED_S)
        while self._known < POINTS and (time.perf_counter() < stop or not self._known):
            index, self._known = _COARSE_FIRST[self._known], self._known + 1
            self._values[index] = self._at(index, view, moment)

    def _trace(self, rect: Rect) -> None:
        """It has gaps where the scene that is on has no such uniform."""
        indexes = np.sort(_COARSE_FIRST[: self._known])
        values = self._values[indexes]
        if not len(seen := values[np.isfinite(values)]):
            self._line = []
            return
        low, high = self._range = (0, 1) if seen.min() >= 0 and seen.max() <= 1 else (seen.min(), seen.max())
        heights = (values - low) / (high - low) if high > low else values * 0 + 0.5
        points = np.column_stack(
            [rect.left + indexes / (POINTS - 1) * rect.width, rect.bottom - 4 - heights * (rect.height - 8)]
        )
        self._line = unbroken(points)

    def _value(self, moment: Moment) -> float:
        if self._name in NUMBERS:
            return moment.number(self._name)
        return self._uniforms(moment).get(self._name, math.nan)

    def _uniforms(self, moment: Moment) -> dict[str, float]:
        """Of the selected layer's scene and its effects."""
        layers = self._booth.performance.preview(self._booth.performance.selected, moment).layers
        picture: Picture | None = layers[0].picture if layers else None
        while isinstance(picture, Mix):
            picture = picture.incoming
        return {
            f"{draw.name}: " * bool(draw.name) + name + f".{axis}" * (len(values) > 1): value
            for draw in (picture.draws if isinstance(picture, Chain) else ())
            for name, values in draw.uniforms.items()
            for axis, value in zip("xyzw", values, strict=False)
        }


def unbroken(points: Floats) -> list[Floats]:
    """The stretches of a line between the points whose height is NaN, without the points that add nothing."""
    steps = np.diff(points[:, 1], prepend=np.nan, append=np.nan)
    points = points[(steps[:-1] != 0) | (steps[1:] != 0)]
    parts = np.split(points, np.flatnonzero(np.isnan(points[:, 1])))
    return [whole for part in parts if len(whole := part[np.isfinite(part[:, 1])]) > 1]
