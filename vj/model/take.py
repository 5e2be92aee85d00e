"""A performance as it was played: what the hands held, against the position in the track."""

import math
from array import array
from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from vj.model.grid import Grid
from vj.model.show import Cue

FREE = math.nan
"""As a move's value: the hand lets go, and what lies underneath plays again."""
LAG_S = 1e-6
"""An event shows just after its position, as a hand's move shows on the frame after the one that it saw."""
LEAD_S = 3e-6
"""So what must show at a position is written this much before it."""
_AT = attrgetter("at")


class On(NamedTuple):
    scene: Path
    since: float
    """The position at which it came on."""


class Dial(NamedTuple):
    """A control. A layer keeps its parameters apart for each scene."""

    address: str
    scene: Path | None = None


class Move(NamedTuple):
    at: float
    dial: Dial
    value: float
    start: float = math.nan
    """What it glides from, if it glides."""
    phase: float = math.nan
    """For a speed, its integral here."""


class Fade(NamedTuple):
    shader: Path
    start: float
    seconds: float
    outgoing: On | float | None
    """A number is the position of a still of the layer."""


class Launch(NamedTuple):
    at: float
    layer: int
    is_free: bool
    """The layer follows what lies underneath."""
    on: On | None = None
    fade: Fade | None = None
    handover: On | None = None
    """The scene that the transition underneath fades from, in place of its own."""


class Regrid(NamedTuple):
    at: float
    grid: Grid


class Flight(NamedTuple):
    """The autopilot's whole set, in seconds, as it stood from here on."""

    at: float
    cues: tuple[Cue, ...]


class Rewind(NamedTuple):
    """The pass goes on from here, and forgets what it had from here on."""

    at: float


class End(NamedTuple):
    at: float


type Event = Move | Launch | Regrid | Flight | Rewind | End


def seen(position: float) -> float:
    """The latest position whose events show at this one."""
    return max(position - LAG_S, 0)


def in_force(events: Sequence[Launch | Regrid | Flight], position: float) -> int:
    """An index, or -1 before the first."""
    return bisect_right(events, seen(position), key=_AT) - 1


class Moves:
    """One dial's moves, as columns: a million take 32 MB, and give the garbage collector nothing to do."""

    def __init__(self, columns: Sequence[Sequence[float]] = ((),) * 4) -> None:
        self.columns = [array("d", column) for column in columns]
        self.at, self.value, self.start, self.phase = self.columns

    def index(self, position: float) -> int:
        """Of the move in force, or -1 before the first."""
        return bisect_right(self.at, seen(position)) - 1

    def add(self, at: float, value: float, start: float, phase: float) -> None:
        index = bisect_right(self.at, at) if self.at and at < self.at[-1] else len(self.at)
        self.at.insert(index, at)
        self.value.insert(index, value)
        self.start.insert(index, start)
        self.phase.insert(index, phase)

    def before(self, position: float) -> Moves:
        count = bisect_left(self.at, position)
        return Moves([column[:count] for column in self.columns])


@dataclass(eq=False)
class Pass:
    """One run through the track. It grows while it is recorded or read, and never changes after."""

    moves: dict[Dial, Moves] = field(default_factory=dict)
    launches: dict[int, list[Launch]] = field(default_factory=dict)
    grids: list[Regrid] = field(default_factory=list)
    flights: list[Flight] = field(default_factory=list)
    end: float = 0

    def add(self, event: Event) -> None:
        self.end = max(self.end, event.at)
        if isinstance(event, Move):
            moves = self.moves.get(event.dial) or self.moves.setdefault(event.dial, Moves())
            moves.add(event.at, event.value, event.start, event.phase)
        elif isinstance(event, Launch):
            insort(self.launches.setdefault(event.layer, []), event, key=_AT)
        elif isinstance(event, Regrid):
            insort(self.grids, event, key=_AT)
        elif isinstance(event, Flight):
            insort(self.flights, event, key=_AT)
        elif isinstance(event, Rewind):
            vars(self).update(vars(self.before(event.at)))

    def before(self, position: float) -> Pass:
        """A copy of what comes before this position."""
        moves = {dial: lane.before(position) for dial, lane in self.moves.items()}
        launches = {n: [each for each in lane if each.at < position] for n, lane in self.launches.items()}
        return Pass(
            {dial: lane for dial, lane in moves.items() if lane.at},
            {layer: lane for layer, lane in launches.items() if lane},
            [each for each in self.grids if each.at < position],
            [each for each in self.flights if each.at < position],
            min(self.end, position),
        )


@dataclass(frozen=True)
class Setup:
    """What was loaded, as the command line would say it from any folder."""

    track: Path | None = None
    sound: str = ""
    """The track's fingerprint."""
    show: Path | None = None
    scenes: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Take:
    path: Path = Path()
    setup: Setup = Setup()
    passes: tuple[Pass, ...] = ()
    """Each lies over the one before, and the first over the cues and the autopilot."""

    @property
    def grids(self) -> list[Regrid]:
        """The first also holds before its position."""
        grids: list[Regrid] = []
        for each in (each.grids for each in self.passes if each.grids):
            grids = [old for old in grids if old.at < each[0].at] + each
        return grids

    @property
    def flights(self) -> list[Flight]:
        return next((each.flights for each in self.passes if each.flights), [])

    @property
    def scenes(self) -> list[Path]:
        """Those that it can show."""
        launches = self._launches()
        sides = [each.on for each in launches] + [each.fade.outgoing for each in launches if each.fade]
        sides += [each.handover for each in launches]
        flown = (cue.scene for flight in self.flights for cue in flight.cues if cue.scene)
        return list(dict.fromkeys([*flown, *(side.scene for side in sides if isinstance(side, On))]))

    @property
    def transitions(self) -> list[Path]:
        flown = (cue.transition.shader for flight in self.flights for cue in flight.cues if cue.transition)
        return list(dict.fromkeys([*flown, *(each.fade.shader for each in self._launches() if each.fade)]))

    def _launches(self) -> list[Launch]:
        return [launch for each in self.passes for lane in each.launches.values() for launch in lane]


NO_TAKE = Take()
