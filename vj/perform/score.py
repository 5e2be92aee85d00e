"""Cues, compiled to one sorted lane for each address."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from vj.model.address import LAYERS
from vj.model.control import RELEASE, Control, Value
from vj.model.grid import Grid
from vj.model.scene import Scene
from vj.model.show import Cue, Repertoire, Show, Transition
from vj.perform.lane import Curve, Key, Lane


@dataclass(frozen=True)
class Entrance:
    scene: Path | None
    transition: Transition | None = None


@dataclass(frozen=True, eq=False)
class Score:
    repertoire: Repertoire
    pool: tuple[Scene, ...]
    master: Scene
    grid: Grid
    entrances: Mapping[int, Lane[Entrance]]
    """By layer."""
    settings: Mapping[str, Sequence[tuple[int, Key[Value]]]]
    """By address, each with its number in the order written."""

    def curve(self, addresses: Iterable[str], control: Control) -> Curve:
        """The course of a control that goes by these addresses. A value it cannot take is passed over."""
        keys = [Key(0.0, None, control.default)]
        for _, key in sorted(each for address in addresses for each in self.settings.get(address, ())):
            with contextlib.suppress(ValueError):
                released = key.value == RELEASE and RELEASE not in control.choices
                keys.append(
                    Key(
                        key.position, key.written, control.default if released else control.written(key.value)
                    )
                )
        return Curve(keys)

    def transition_end(self, layer: int, index: int) -> float:
        """A transition that would outlast its cue is shortened, so that no more than two scenes ever mix."""
        keys = self.entrances[layer].keys
        start, transition = keys[index].position, keys[index].value.transition
        if not transition:
            return start
        beats = self.grid.beat_ruler
        end = beats.time(beats.count(start).value + transition.length) if transition.in_beats else None
        end = start + transition.length if end is None else end
        return min(end, keys[index + 1].position) if index + 1 < len(keys) else end


def compile_score(repertoire: Repertoire, show: Show, grid: Grid, pilot: Iterable[Cue]) -> Score:
    """The autopilot's cues play on layer 1, until the first cue that someone wrote for it."""
    entrances: dict[int, list[Key[Entrance]]] = {layer: [] for layer in range(1, LAYERS + 1)}
    settings: list[tuple[str, Key[Value]]] = []
    for cue in (*repertoire.presets, *show.cues):
        position = grid.seconds(cue.at)
        if cue.scene:
            entrances[cue.layer].append(Key(position, cue.at, Entrance(cue.scene, cue.transition)))
        settings += [(address, Key(position, cue.at, value)) for address, value in cue.settings]

    first = min((key.position for key in entrances[1]), default=float("inf"))
    if first <= grid.bar_ruler.time(0):
        # The pick-up before bar 1 belongs to the opening scene.
        opening = [key for key in entrances[1] if key.position == first][-1]
        entrances[1] = [key for key in entrances[1] if key.position != first]
        entrances[1].append(replace(opening, position=0.0))
        settings = [
            (text, replace(key, position=0.0) if key.position <= first else key) for text, key in settings
        ]
    else:
        flown = (Key(grid.seconds(cue.at), None, Entrance(cue.scene, cue.transition)) for cue in pilot)
        entrances[1][:0] = [key for key in flown if key.position < first]
    lanes = {layer: Lane([Key(0.0, None, Entrance(None)), *keys]) for layer, keys in entrances.items()}
    by_address = defaultdict(list)
    for number, (address, key) in enumerate(settings):
        by_address[address].append((number, key))
    return Score(repertoire, repertoire.pool(show), repertoire.effects(show), grid, lanes, by_address)
