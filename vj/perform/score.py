"""Cues, compiled to one sorted lane for each address, and the take that lies over them."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path

from vj.model.address import CONTROLS, LAYERS, param_address, parse_address
from vj.model.control import RELEASE, Control, Value
from vj.model.grid import Grid
from vj.model.position import Position
from vj.model.ramp import EASES
from vj.model.scene import Scene
from vj.model.show import Cue, Repertoire, Show
from vj.model.take import NO_TAKE, Dial, Regrid, Take
from vj.perform.lane import ON_TIME_S, Course, Curve, Key, Lane, Slope
from vj.perform.replay import Launched, Moved
from vj.perform.showing import Cued, Entrance, Programme, in_seconds, later


@dataclass(frozen=True, eq=False)
class Sheet:
    """The written cues on their grid. It outlives a reload that leaves them alone, as it can be large."""

    entrances: Mapping[int, Lane[Entrance]]
    settings: Mapping[str, Sequence[tuple[int, Key[Value]]]]
    """By address, each with its number in the order written. A ramp's key is at its start."""
    first: float
    """Where the cues take layer 1 from the autopilot."""
    _curves: dict[tuple[tuple[str, ...], Control], Curve] = field(default_factory=dict)

    def curve(self, addresses: Sequence[str], control: Control) -> Curve:
        # "default" for a whole colour or vector, such as `tint`, reaches each component, such as `tint/x`.
        whole = addresses[0].rpartition("/")[0] if addresses else ""
        cued = tuple(address for address in (*addresses, whole) if address in self.settings)
        if (cued, control) not in self._curves:
            numbered = sorted(
                (number, key)
                for address in cued
                for number, key in self.settings[address]
                if address != whole or key.value == RELEASE
            )
            self._curves[cued, control] = _curve([key for _, key in numbered], control)
        return self._curves[cued, control]

    def warm(self, scenes: Iterable[Scene], master: Scene) -> None:
        """Compile the curves that these may come to need, which a frame would otherwise wait for."""
        for address in self.settings.keys() & CONTROLS.keys():
            self.curve([address], CONTROLS[address])
        for key, control in master.controls.items():
            self.curve([f"master/{key}"], control)
        layers = {parse_address(address).layer for address in self.settings}
        for layer, scene in product(filter(None, layers), scenes):
            self.curve([f"layer/{layer}/opacity"], CONTROLS["layer/N/opacity"])
            for key, control in scene.controls.items():
                self.curve(addresses_of(layer, scene, key), control)


@dataclass(frozen=True, eq=False)
class Score:
    repertoire: Repertoire
    pool: tuple[Scene, ...]
    master: Scene
    grid: Grid
    entrances: Mapping[int, Lane[Entrance]]
    """By layer, of the cues and the autopilot."""
    sheet: Sheet
    take: Take = NO_TAKE

    def curve(self, addresses: Sequence[str], control: Control, scene: Path | None = None) -> Course:
        """The course of a control that goes by these addresses. A take knows it by the first."""
        course: Course = self.sheet.curve(addresses, control)
        for each in self.take.passes:
            if moves := each.moves.get(Dial(addresses[0], scene)):
                course = Moved(course, moves, control, each.end)
        return course

    @cached_property
    def programmes(self) -> Mapping[int, Programme]:
        programmes: dict[int, Programme] = {n: Cued(lane, self.grid) for n, lane in self.entrances.items()}
        for each in self.take.passes:
            for layer, launches in each.launches.items():
                programmes[layer] = Launched(programmes[layer], launches, each.end)
        return programmes


def addresses_of(layer: int, scene: Scene, key: str) -> list[str]:
    """All that reach one of a scene's controls: its own, and then its knobs'."""
    knobs = (f"layer/{layer}/knob/{number}" for number, knob in enumerate(scene.knobs, 1) if knob == key)
    return [param_address(layer, key), *knobs]


def compile_score(
    repertoire: Repertoire,
    show: Show,
    grid: Grid,
    pilot: Iterable[Cue],
    take: Take = NO_TAKE,
    sheet: Sheet | None = None,
) -> Score:
    """The autopilot's cues play on layer 1, until the first cue that someone wrote for it."""
    sheet = sheet or compile_sheet((*repertoire.presets, *show.cues), [Regrid(0, grid)])
    flown = (Key(grid.seconds(cue.at), None, Entrance(cue.scene, cue.transition)) for cue in pilot)
    lanes = dict(sheet.entrances)
    if early := [key for key in flown if key.position < sheet.first]:
        nothing, *written = lanes[1].keys
        lanes[1] = Lane([nothing, *early, *written])
    return Score(repertoire, repertoire.pool(show), repertoire.effects(show), grid, lanes, sheet, take)


def compile_sheet(cues: Iterable[Cue], grids: Sequence[Regrid]) -> Sheet:
    """There are several grids only in a take, where each cue stands on the one that it met."""
    entrances: dict[int, list[Key[Entrance]]] = {layer: [] for layer in range(1, LAYERS + 1)}
    settings: list[tuple[str, Key[Value]]] = []
    for cue in cues:
        position, grid = _placed(cue.at, grids)
        if cue.scene:
            transition = cue.transition if len(grids) == 1 else in_seconds(cue.transition, grid, position)
            entrances[cue.layer].append(Key(position, cue.at, Entrance(cue.scene, transition)))
        start, slope = sloped(cue, position, grid)
        settings += [(address, Key(start, cue.at, value, slope)) for address, value in cue.settings]

    first = min((key.position for key in entrances[1]), default=math.inf)
    if first <= grids[0].grid.bar_ruler.time(0):
        # The pick-up before bar 1 belongs to the opening scene.
        opening = [key for key in entrances[1] if key.position == first][-1]
        entrances[1] = [key for key in entrances[1] if key.position != first]
        entrances[1].append(replace(opening, position=0.0))
        settings = [
            (text, replace(key, position=0.0) if key.position <= first and not key.slope else key)
            for text, key in settings
        ]
        first = 0
    by_address = defaultdict(list)
    for number, (address, key) in enumerate(settings):
        by_address[address].append((number, key))
    lanes = {layer: Lane([Key(0.0, None, Entrance(None)), *keys]) for layer, keys in entrances.items()}
    return Sheet(lanes, dict(by_address), first)


def _placed(at: Position, grids: Sequence[Regrid]) -> tuple[float, Grid]:
    position, grid = grids[0].grid.seconds(at), grids[0].grid
    for regrid in grids[1:]:
        if position > regrid.at:
            position, grid = max(regrid.grid.seconds(at), regrid.at), regrid.grid
    return position, grid


def sloped(cue: Cue, position: float, grid: Grid) -> tuple[float, Slope | None]:
    """Where the cue's values start to change, and how."""
    if not (ramp := cue.ramp):
        return position, None
    if ramp.ends_here:
        start, end = max(later(grid, position, -ramp.length, ramp.in_beats), 0), position
    else:
        start = position
        end = grid.seconds(ramp.until) if ramp.until else later(grid, position, ramp.length, ramp.in_beats)
    return (start, Slope(end, EASES[ramp.ease], ramp.ends_here)) if end > start else (position, None)


def _curve(written: Iterable[Key[Value]], control: Control) -> Curve:
    """A value that the control cannot take is passed over."""
    keys = [Key(0.0, None, control.default)]
    has_between = control.kind == "number" or (control.kind == "whole" and not control.choices)
    for key in written:
        try:
            released = key.value == RELEASE and RELEASE not in control.choices
            value = control.default if released else control.written(key.value)
        except ValueError:
            continue
        if key.slope and not has_between:
            keys.append(Key(key.slope.end, key.written, value))
        else:
            keys.append(Key(key.position, key.written, value, key.slope))
    # Any cue on the way would cut a ramp short. One that must arrive starts from the last such cue.
    cued = sorted(key.slope.end if key.slope and key.slope.must_arrive else key.position for key in keys)
    for index, key in enumerate(keys):
        if key.slope and key.slope.must_arrive:
            before = cued[max(bisect_left(cued, key.slope.end - ON_TIME_S) - 1, 0)]
            keys[index] = replace(key, position=before) if before > key.position else key
    return Curve(keys)
