"""Values that change at known positions."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

from vj.model.position import Position

Held = TypeVar("Held", covariant=True)
ON_TIME_S = 1e-6
"""A position this little before a key is on it, so that rounding never delays a cue by a frame."""


@dataclass(frozen=True)
class Key(Generic[Held]):
    """Keys are equal if they were written alike, wherever the grid now puts them."""

    position: float = field(compare=False)
    written: Position | None
    """None where no one wrote it: a default, or the autopilot's."""
    value: Held


class Lane(Generic[Held]):
    def __init__(self, keys: Iterable[Key[Held]]) -> None:
        """Of keys at one position, the last wins. The first also holds before its position."""
        self.keys = sorted({key.position: key for key in keys}.values(), key=lambda key: key.position)
        self._positions = [key.position for key in self.keys]

    def index(self, position: float) -> int:
        return max(bisect_right(self._positions, position + ON_TIME_S) - 1, 0)

    def at(self, position: float) -> Key[Held]:
        return self.keys[self.index(position)]


class Curve(Lane[float]):
    """A lane of numbers that starts at 0, and knows its integral."""

    def __init__(self, keys: Iterable[Key[float]]) -> None:
        super().__init__(keys)
        areas = (key.value * (after.position - key.position) for key, after in pairwise(self.keys))
        self._integrals = list(accumulate(areas, initial=0.0))

    def integral(self, position: float) -> float:
        index = self.index(position)
        return self._integrals[index] + self.keys[index].value * (position - self.keys[index].position)
