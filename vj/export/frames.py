"""Which frames an export holds, and where in the music each one is."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

ON_THE_FRAME = 1e-6
"""Of a frame. A float can miss the time of a frame by a hair."""


@dataclass(frozen=True)
class Frames:
    start: Fraction
    """The position of frame 0. With floats, 0.7 + 0.1 would come before a cue at 0.8."""
    rate: Fraction
    numbers: range

    @classmethod
    def between(cls, start: float, end: float, rate: Fraction, slack_s: float = 0) -> Self:
        """As many as the whole track's export has between its frames nearest to these two.

        So the lengths of adjacent ranges add up, and none starts over half a frame from where it is due.
        A start within `slack_s` of a frame of the whole means that frame.
        """
        nearest = cls.of_the_whole(start, end, rate).numbers
        is_on_a_frame = abs(start * rate - nearest.start) < ON_THE_FRAME + slack_s * rate
        return cls(nearest.start / rate if is_on_a_frame else Fraction(str(start)), rate, range(len(nearest)))

    @classmethod
    def of_the_whole(cls, start: float, end: float, rate: Fraction) -> Self:
        """The whole track's own frames, with their numbers, between those nearest to these two."""
        first, stop = (math.ceil(position * rate - 0.5 - ON_THE_FRAME) for position in (start, end))
        return cls(Fraction(0), rate, range(first, stop))

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def seconds(self) -> float:
        return float(len(self) / self.rate)

    def position(self, number: float) -> float:
        return float(self.start + Fraction(number) / self.rate)

    def part(self, which: int, of: int) -> Self:
        """`which` counts from 1."""
        return replace(self, numbers=self.numbers[len(self) * (which - 1) // of : len(self) * which // of])

    def lead_in(self, seconds: float) -> range:
        """The numbers of the frames in this much time before the first, as far back as the track goes."""
        earliest = math.ceil(-self.start * self.rate)
        return range(max(self.numbers.start - math.ceil(seconds * self.rate), earliest), self.numbers.start)
