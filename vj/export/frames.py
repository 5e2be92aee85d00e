"""Which frames an export holds, and where in the music each one is."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

ON_THE_FRAME = 1e-6
"""Of a frame. A float can miss the time of a frame by a hair."""


@dataclass(frozen=True)
class Frames:
    start: float
    """The position of frame 0."""
    rate: Fraction
    numbers: range

    @classmethod
    def between(cls, start: float, end: float, rate: Fraction) -> Self:
        """As many as the whole track's export has there, so that the lengths of adjacent ranges add up."""
        first, stop = (math.ceil(position * rate - ON_THE_FRAME) for position in (start, end))
        return cls(start, rate, range(stop - first))

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def seconds(self) -> float:
        return float(len(self) / self.rate)

    def position(self, number: float) -> float:
        return self.start + number * self.rate.denominator / self.rate.numerator

    def part(self, which: int, of: int) -> Self:
        """`which` counts from 1."""
        return replace(self, numbers=self.numbers[len(self) * (which - 1) // of : len(self) * which // of])

    def lead_in(self, seconds: float) -> range:
        """The numbers of the frames in this much time before the first, as far back as the track goes."""
        earliest = math.ceil(-self.start * self.rate - ON_THE_FRAME)
        return range(max(self.numbers.start - math.ceil(seconds * self.rate), earliest), self.numbers.start)
