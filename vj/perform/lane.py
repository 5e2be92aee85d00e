"""Values that change at known positions."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from vj.model.position import Position
from vj.model.ramp import Ease

ON_TIME_S = 1e-6
"""A position this little before a key is on it, so that rounding never delays a cue by a frame."""
GLIDE_S = 0.025
"""Hides a knob's 7-bit steps. A move starts on the last frame, so shows on the next."""
SETTLED_S = GLIDE_S * math.log(1e6)
TOUCH_S = 1.0
"""For this long after a hand's move, a take cannot have the control back."""


class Slope(NamedTuple):
    """A ramp from its key's position."""

    end: float
    ease: Ease
    must_arrive: bool = False


@dataclass(frozen=True)
class Key[Held]:
    """Keys are equal if they were written alike, wherever the grid now puts them."""

    position: float = field(compare=False)
    written: Position | None
    """None where no one wrote it: a default, or the autopilot's."""
    value: Held
    slope: Slope | None = field(default=None, compare=False)
    is_taken: bool = field(default=False, compare=False)
    """It comes from a take."""


class Lane[Held]:
    def __init__(self, keys: Iterable[Key[Held]]) -> None:
        """Of keys at one position, the last wins. The first also holds before its position."""
        self.keys = sorted({key.position: key for key in keys}.values(), key=lambda key: key.position)
        self._positions = [key.position for key in self.keys]

    def index(self, position: float) -> int:
        return max(bisect_right(self._positions, position + ON_TIME_S) - 1, 0)

    def at(self, position: float) -> Key[Held]:
        return self.keys[self.index(position)]


class Course(Protocol):
    """What a control does with hands off."""

    is_flat: bool
    """Nothing ever changes it."""

    def at(self, position: float) -> Key[float]: ...

    def value(self, position: float) -> float: ...

    def integral(self, position: float) -> float: ...

    def next_change(self, position: float) -> float:
        """The position of the first key after this one, or infinity."""


class Curve(Lane[float]):
    """A lane of numbers that starts at 0, ramps, and knows its integral."""

    def __init__(self, keys: Iterable[Key[float]]) -> None:
        """A ramp leaves from the value that it finds, which may be that of a key at its own position."""
        self.keys = sorted(keys, key=lambda key: (key.position, key.slope is not None))
        self._positions = [key.position for key in self.keys]
        self._starts, self._integrals = [self.keys[0].value], [0.0]
        for index, position in enumerate(self._positions[1:]):
            self._starts.append(self._value(index, position))
            self._integrals.append(self._integral(index, position))
        self.is_flat = len(self.keys) == 1

    def value(self, position: float) -> float:
        return self.keys[0].value if self.is_flat else self._value(self.index(position), position)

    def integral(self, position: float) -> float:
        return self._integral(self.index(position), position)

    def next_change(self, position: float) -> float:
        index = self.index(position) + 1
        return self._positions[index] if index < len(self.keys) else math.inf

    def _value(self, index: int, position: float) -> float:
        key = self.keys[index]
        if not key.slope or position + ON_TIME_S >= key.slope.end:
            return key.value
        share = max(position - key.position, 0) / (key.slope.end - key.position)
        return self._starts[index] + (key.value - self._starts[index]) * key.slope.ease.value(share)

    def _integral(self, index: int, position: float) -> float:
        key = self.keys[index]
        integral = self._integrals[index] + key.value * (position - key.position)
        if key.slope:
            seconds = key.slope.end - key.position
            share = min(max(position - key.position, 0) / seconds, 1)
            integral -= (key.value - self._starts[index]) * seconds * (share - key.slope.ease.area(share))
        return integral


def glided(start: float, value: float, seconds: float) -> float:
    return value + (start - value) * math.exp(-max(seconds, 0) / GLIDE_S) if seconds < SETTLED_S else value
