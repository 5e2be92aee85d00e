"""A knob's travel, from 0 to 1, against the values of what it plays."""

import math
from collections.abc import Sequence

from vj.model.control import Control
from vj.model.midi import Encoding, MidiMap

NEAR = 2.5 / 127
"""A knob this near a value has reached it."""


class Travel:
    def __init__(self, each: MidiMap, control: Control) -> None:
        self._map, self._control = each, control
        low, high = each.range or (control.low, control.high)
        self.start, self.end = (high, low) if each.invert else (low, high)
        self._log = control.log and min(low, high) > 0

    def value(self, travel: float) -> float:
        part = math.pow(min(max(travel, 0), 1), self._map.curve)
        if self._log:
            return self.start * math.pow(self.end / self.start, part)
        return self.start + (self.end - self.start) * part

    def of(self, value: float) -> float:
        start, end, value = self.start, self.end, self._within(value)
        if start == end:
            return 0
        part = math.log(value / start, end / start) if self._log else (value - start) / (end - start)
        return math.pow(max(part, 0), 1 / self._map.curve)

    def picks_up(self, path: Sequence[float], value: float) -> bool:
        """Whether a knob that went through these places, from where it last rested, met the value.

        Nothing else needs remembering. A knob that set the value rests on it, and so keeps it; once anything
        else moves the value, or gives the knob another target, it no longer does.
        """
        ends = self._settled(self.value(min(path) - NEAR)), self._settled(self.value(max(path) + NEAR))
        return min(ends) - 1e-9 <= self._settled(self._within(value)) <= max(ends) + 1e-9

    def turned(self, value: float, ticks: int) -> float:
        """Where an encoder leaves the value. For a step, how far it steps."""
        control, step = self._control, self._map.step
        if step is None and control.kind == "number":
            return self.value(self.of(value) + ticks / 127)
        if step is None:
            step = control.default if control.kind == "step" else 1
        change = ticks * step * (-1 if self.start > self.end else 1)
        return self._within(change if control.kind == "step" else value + change)

    def _within(self, value: float) -> float:
        return min(max(value, min(self.start, self.end)), max(self.start, self.end))

    def _settled(self, value: float) -> float:
        return round(value) if self._control.kind == "scene" else self._control.fit(value)


def ticks(encoding: Encoding, amount: int) -> int:
    """Clockwise."""
    if encoding == "offset":
        return amount - 64
    if amount < 64:
        return amount
    return amount - 128 if encoding == "twos" else 64 - amount
