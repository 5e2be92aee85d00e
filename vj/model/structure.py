"""The musical layout of a track, and what can be seen coming in it."""

import math
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from vj.model.grid import Grid, Ruler
from vj.model.section import Section

PHRASE_BARS = 8
DROP_DECAY_S = 1.5


class Anticipation(NamedTuple):
    build: float
    drop: float
    build_total: float
    drop_total: float


class _Drop(NamedTuple):
    build_start: float
    time: float
    build_total: float
    drop_total: float
    """The two integrals up to `time`."""


@dataclass(frozen=True)
class Structure:
    duration: float
    grid: Grid = field(default_factory=Grid)
    sections: tuple[Section, ...] = (Section(0, "intro"),)
    phrases: tuple[float, ...] = ()
    """The downbeats that start phrases, in seconds."""

    def on(self, grid: Grid) -> Structure:
        """With another grid, and the sections and phrases moved to its nearest bar lines."""
        if grid == self.grid:
            return self
        snap = grid.bar_ruler.nearest
        kinds = {
            max(snap(section.start), 0) if section.start else 0: section.kind for section in self.sections
        }
        sections = tuple(Section(start, kind) for start, kind in sorted(kinds.items()))
        # Phrases keep their length in bars when the tempo is doubled or halved, counted from each section.
        anchors = sorted({*map(snap, self.phrases[:1]), *(section.start for section in sections[1:])})
        same_bars = math.isclose(grid.bpm or 0, self.grid.bpm or 0, rel_tol=0.01)
        phrases = set(map(snap, self.phrases)) if same_bars else _phrases(grid, anchors, self.duration)
        return Structure(self.duration, grid, sections, tuple(sorted(phrases)))

    @cached_property
    def phrase_ruler(self) -> Ruler:
        marks = self.phrases or (self.grid.bar_ruler.time(0),)
        return Ruler(
            (self._bars_on(marks[0], -PHRASE_BARS), *marks, self._bars_on(marks[-1], PHRASE_BARS)), 1
        )

    def section_at(self, position: float) -> Section:
        return self.sections[max(bisect_right(self.sections, position, key=lambda each: each.start) - 1, 0)]

    def anticipation(self, position: float) -> Anticipation:
        passed = bisect_right(self._drops, position, key=lambda drop: drop.time)
        build = drop = build_total = drop_total = 0.0
        if passed:
            last = self._drops[passed - 1]
            drop = math.exp((last.time - position) / DROP_DECAY_S)
            build_total, drop_total = last.build_total, last.drop_total + DROP_DECAY_S * (1 - drop)
        if passed < len(self._drops) and position > (coming := self._drops[passed]).build_start:
            build = (position - coming.build_start) / (coming.time - coming.build_start)
            build_total += build * (position - coming.build_start) / 2
        return Anticipation(build, drop, build_total, drop_total)

    @cached_property
    def _drops(self) -> list[_Drop]:
        drops: list[_Drop] = []
        build_total = drop_total = 0.0
        for before, section in pairwise(self.sections):
            if section.kind == "drop":
                lead = before.start if before.kind == "build" else self._bars_on(section.start, -PHRASE_BARS)
                start = max(lead, before.start)
                build_total += (section.start - start) / 2
                if drops:
                    drop_total += DROP_DECAY_S * (
                        1 - math.exp((drops[-1].time - section.start) / DROP_DECAY_S)
                    )
                drops.append(_Drop(start, section.start, build_total, drop_total))
        return drops

    def _bars_on(self, time: float, bars: float) -> float:
        return self.grid.bar_ruler.time(self.grid.bar_ruler.count(time).value + bars)


def _phrases(grid: Grid, anchors: list[float], duration: float) -> set[float]:
    bars = grid.bar_ruler
    numbers = [round(bars.count(time).value) for time in (*anchors, duration)]
    return {bars.time(bar) for start, stop in pairwise(numbers) for bar in range(start, stop, PHRASE_BARS)}
