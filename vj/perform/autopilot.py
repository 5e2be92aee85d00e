"""A directed set for a track: a pure function from its structure to ordinary cues."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from pathlib import Path

from vj.model.position import Position
from vj.model.scene import Scene
from vj.model.show import Cue
from vj.model.structure import Structure
from vj.perform.casting import Casting

FEWEST_BARS = 4
"""No scene comes on for less than this, except to meet a new section."""
GROOVE_ENERGY = 0.65
"""For music with a beat that goes on without ever dropping."""
INTRO_PHRASES = 2


def direct(structure: Structure, pool: Sequence[Scene], fades: Sequence[Path], seed: int) -> list[Cue]:
    if not pool:
        return []
    casting, bars = Casting(seed), structure.grid.bar_ruler
    cues = [Cue(Position(0), scene=casting.scene(pool, "intro").path)]
    for number, bar in enumerate(_changes(structure), 1):
        kind = structure.section_at(bars.time(bar + 0.5)).kind
        grooving = kind == "intro" and number >= INTRO_PHRASES and structure.grid.has_beat
        scene = casting.scene(pool, kind, GROOVE_ENERGY if grooving else None).path
        if scene != cues[-1].scene:
            cues.append(
                Cue(Position(bar + 1, "bar"), scene=scene, transition=casting.transition(fades, kind))
            )
    return cues


def _changes(structure: Structure) -> Iterator[int]:
    """The bars, from 0, at which the scene changes: every section, and every phrase that leaves room."""
    bars = structure.grid.bar_ruler
    sections = {round(bars.count(section.start).value) for section in structure.sections[1:]}
    starts = takewhile(lambda time: time < structure.duration, map(structure.phrase_ruler.time, count()))
    phrases = {round(bars.count(time).value) for time in starts}
    fixed = {0, *sections, round(bars.count(structure.duration).value)}
    for bar in sorted(sections | phrases):
        if bar > 0 and (bar in sections or fixed.isdisjoint(range(bar - FEWEST_BARS + 1, bar + FEWEST_BARS))):
            fixed.add(bar)
            yield bar
