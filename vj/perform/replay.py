"""A take's lanes, laid over the score. Each answer is a binary search, and nothing is compiled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from vj.model.control import Control
from vj.model.position import Position
from vj.model.show import Cue
from vj.model.take import LEAD_S, Flight, Launch, Moves, On, in_force
from vj.perform.lane import ON_TIME_S, Course, Key, glided
from vj.perform.showing import Entrance, Passage, Programme, Recalled, Showing, handed_over


class Moved:
    """A control's course with one pass's moves over it."""

    is_flat = False

    def __init__(self, under: Course, moves: Moves, control: Control, end: float) -> None:
        """Past the pass's `end`, its last value lasts until the next cue, as a hand's would."""
        self._under, self._moves, self._control = under, moves, control
        self._stop = under.next_change(end)

    def at(self, position: float) -> Key[float]:
        if (index := self._held(position)) is None:
            return self._under.at(position)
        at = self._moves.at[index]
        return Key(at, Position(at), self._control.fit(self._moves.value[index]), is_taken=True)

    def value(self, position: float) -> float:
        if (index := self._held(position)) is None:
            return self._under.value(position)
        moves = self._moves
        value, start = moves.value[index], moves.start[index]
        return self._control.fit(
            value if math.isnan(start) else glided(start, value, position - moves.at[index])
        )

    def integral(self, position: float) -> float:
        moves, under = self._moves, self._under.integral
        if (index := moves.index(position)) < 0:
            return under(position)
        at, value, phase = moves.at[index], moves.value[index], moves.phase[index]
        phase = under(at) if math.isnan(phase) else phase
        if math.isnan(value):
            return phase + under(position) - under(at)
        held = min(position, self._stop)
        phase += self._control.fit(value) * (held - at)
        return phase if held == position else phase + under(position) - under(held)

    def next_change(self, position: float) -> float:
        index = self._moves.index(position) + 1
        own = self._moves.at[index] if index < len(self._moves.at) else math.inf
        return min(own, self._under.next_change(position) if self._held(position) is None else self._stop)

    def _held(self, position: float) -> int | None:
        index = self._moves.index(position)
        is_free = index < 0 or math.isnan(self._moves.value[index]) or position + ON_TIME_S >= self._stop
        return None if is_free else index


@dataclass(frozen=True)
class Launched:
    """A layer's programme with one pass's launches over it."""

    under: Programme
    launches: Sequence[Launch]
    end: float

    def key(self, position: float) -> Key[Entrance]:
        index = self._index(position)
        if index < 0 or (launch := self.launches[index]).is_free:
            return self.under.key(position)
        scene, since = launch.on or (None, launch.at)
        return Key(since, Position(since), Entrance(scene), is_taken=True)

    def showing(self, position: float) -> Showing:
        if (index := self._index(position)) < 0:
            return self.under.showing(position)
        launch = self.launches[index]
        showing = self.under.showing(position) if launch.is_free else launch.on
        if launch.handover and self.under.key(position) == self.under.key(launch.at + 2 * LEAD_S):
            showing = handed_over(showing, launch.handover)
        if (fade := launch.fade) and (progress := (position - fade.start) / fade.seconds) < 1:
            side = fade.outgoing
            outgoing = side if side is None or isinstance(side, On) else Recalled(side)
            return Passage(outgoing, showing, fade.shader, max(progress, 0))
        return showing

    def _index(self, position: float) -> int:
        """Past the end, the last launch lasts until the next written cue."""
        if position > self.end and (key := self.under.key(position)).written and key.position > self.end:
            return -1
        return in_force(self.launches, position)


def flown(flights: Sequence[Flight]) -> list[Cue]:
    """The autopilot's set as it was seen: each version of it, for the stretch in which it stood."""
    cues = list(flights[0].cues)
    for at, new in flights[1:]:
        cues = [cue for cue in cues if cue.at.value <= at]
        passed = [cue for cue in new if cue.at.value <= at]
        if passed and (not cues or cues[-1].scene != passed[-1].scene):
            cues.append(replace(passed[-1], at=Position(at), transition=None))
        cues += new[len(passed) :]
    return cues
