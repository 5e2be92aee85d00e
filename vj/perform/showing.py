"""What a layer shows, before its scenes are looked at."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from vj.model.grid import Grid
from vj.model.plan import Still
from vj.model.show import Transition
from vj.model.take import On
from vj.perform.lane import Key, Lane


@dataclass(frozen=True)
class Entrance:
    scene: Path | None
    transition: Transition | None = None


@dataclass(frozen=True)
class Recalled:
    """A take's still: what the layer showed at this position."""

    position: float


@dataclass(frozen=True)
class Passage:
    """A transition under way."""

    outgoing: On | Still | Recalled | None
    incoming: Showing
    shader: Path
    progress: float


type Showing = On | Passage | None


class Programme(Protocol):
    """What a layer does with hands off."""

    def key(self, position: float) -> Key[Entrance]: ...

    def showing(self, position: float) -> Showing: ...


@dataclass(frozen=True)
class Cued:
    """The programme of the cues and the autopilot."""

    lane: Lane[Entrance]
    grid: Grid

    def key(self, position: float) -> Key[Entrance]:
        return self.lane.at(position)

    def showing(self, position: float) -> Showing:
        index = self.lane.index(position)
        key, end = self.lane.keys[index], self.transition_end(index)
        if not (key.value.transition and position < end):
            return entered(key)
        outgoing = entered(self.lane.keys[index - 1]) if index else None
        progress = max(position - key.position, 0) / (end - key.position)
        return Passage(outgoing, entered(key), key.value.transition.shader, progress)

    def transition_end(self, index: int) -> float:
        """A transition that would outlast its cue is shortened, so that no more than two scenes ever mix."""
        keys = self.lane.keys
        start, transition = keys[index].position, keys[index].value.transition
        if not transition:
            return start
        end = later(self.grid, start, transition.length, transition.in_beats)
        return min(end, keys[index + 1].position) if index + 1 < len(keys) else end


def later(grid: Grid, position: float, length: float, in_beats: bool) -> float:
    beats = grid.beat_ruler
    return beats.time(beats.count(position).value + length) if in_beats else position + length


def in_seconds(transition: Transition | None, grid: Grid, position: float) -> Transition | None:
    if not (transition and transition.in_beats):
        return transition
    return Transition(transition.shader, later(grid, position, transition.length, True) - position)


def entered(key: Key[Entrance]) -> On | None:
    return On(key.value.scene, key.position) if key.value.scene else None


def handed_over(showing: Showing, outgoing: On) -> Showing:
    """A cue that takes the layer from a hand fades from the hand's scene."""
    return replace(showing, outgoing=outgoing) if isinstance(showing, Passage) else showing


def scenes_of(showing: Showing | Still | Recalled) -> list[Path]:
    if isinstance(showing, Passage):
        return scenes_of(showing.outgoing) + scenes_of(showing.incoming)
    return [showing.scene] if isinstance(showing, On) else []
