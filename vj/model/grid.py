"""A track's beats and bars, and how to count along them."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from vj.model.moment import Count
from vj.model.position import BEATS_A_BAR, Position

CALM_BPM = 120
"""The tempo at which the beat uniforms run where there is no beat."""
EARLY_BEATS = 0.25
"""A beat this little before the start still belongs to the track, so a nudge does not renumber the bars."""
STEADY_S = 0.001
"""Beats this near to one line are one exact grid."""


@dataclass(frozen=True)
class Ruler:
    """Counts marks that need not be evenly spaced. Past either end, the nearest spacing goes on."""

    marks: tuple[float, ...]
    """Two or more, in seconds."""
    zero: int = 0
    """The mark that counts as 0."""

    def count(self, time: float) -> Count:
        index = self._span(bisect_right(self.marks, time) - 1)
        start, stop = self.marks[index : index + 2]
        # Rounding must not turn a time that is on a mark into the very end of the span before it.
        return Count(round(index - self.zero + (time - start) / (stop - start), 9), stop - start)

    def time(self, count: float) -> float:
        index = self._span(int(count + self.zero))
        start, stop = self.marks[index : index + 2]
        return start + (count + self.zero - index) * (stop - start)

    def nearest(self, time: float) -> float:
        return self.time(round(self.count(time).value))

    def step(self, time: float, marks: int) -> float:
        """So many marks on, or back. From between two, the nearer that way is the first."""
        count = self.count(time).value
        return self.time((math.floor(count) if marks > 0 else math.ceil(count)) + marks)

    def _span(self, index: int) -> int:
        return min(max(index, 0), len(self.marks) - 2)


@dataclass(frozen=True)
class Grid:
    """Empty where the music has no beat. The first and last spacing go on past its ends."""

    beats: tuple[float, ...] = ()
    """Seconds, rising."""
    downbeats: tuple[int, ...] = ()
    """Indexes into `beats`."""

    def __str__(self) -> str:
        if not self.bpm:
            return "no beat"
        tempo = f"{self.bpm:.2f} BPM" if self.is_steady else f"about {self.bpm:.1f} BPM"
        return f"{tempo}, first downbeat at {self.bar_ruler.time(0):.3f} s"

    @classmethod
    def steady(cls, bpm: float, first_downbeat: float) -> Self:
        return cls((first_downbeat, first_downbeat + 60 / bpm), (0,))

    @property
    def has_beat(self) -> bool:
        return len(self.beats) > 1 and len(self.downbeats) > 0

    @cached_property
    def beat_ruler(self) -> Ruler:
        """Beat 0 is the first downbeat."""
        return Ruler(self.beats, self.downbeats[0]) if self.has_beat else Ruler((0, 60 / CALM_BPM))

    @cached_property
    def bar_ruler(self) -> Ruler:
        """Bar 1 counts as 0."""
        numbers = [index - self.downbeats[0] for index in self.downbeats] if self.has_beat else [0]
        numbers = [-BEATS_A_BAR, *numbers, numbers[-1] + BEATS_A_BAR]
        return Ruler(tuple(map(self.beat_ruler.time, numbers)), 1)

    @cached_property
    def is_steady(self) -> bool:
        if not self.has_beat:
            return False
        line = np.linspace(self.beats[0], self.beats[-1], len(self.beats))
        return bool(
            abs(line - self.beats).max() < STEADY_S and (np.diff(self.downbeats) == BEATS_A_BAR).all()
        )

    @cached_property
    def bpm(self) -> float | None:
        """Of the typical beat."""
        if self.is_steady:
            return 60 * (len(self.beats) - 1) / (self.beats[-1] - self.beats[0])
        return 60 / float(np.median(np.diff(self.beats))) if self.has_beat else None

    def seconds(self, position: Position) -> float:
        return max(self.bar_ruler.time(position.value - 1), 0) if position.unit == "bar" else position.value

    def spanning(self, duration: float) -> Grid:
        """The same grid with just the beats that fall in a track of this length written out."""
        if not self.has_beat:
            return self
        beats, bars = self.beat_ruler, self.bar_ruler
        span = -EARLY_BEATS * beats.count(0).seconds, duration
        numbers = _numbers(beats, *span)
        downbeats = (
            round(beats.count(bars.time(bar)).value) - numbers.start for bar in _numbers(bars, *span)
        )
        return Grid(tuple(map(beats.time, numbers)), tuple(downbeats))


def _numbers(ruler: Ruler, start: float, stop: float) -> range:
    return range(math.ceil(ruler.count(start).value), math.ceil(ruler.count(stop).value))
