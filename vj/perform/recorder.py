"""Watches a performance, and notes what the hands make of it.

It notes outcomes and not gestures: the layer, scene and parameter that a knob reached, and the place at
which a waiting launch fired. So a replay needs no state, and is a look-up.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from vj.model.address import param_address
from vj.model.grid import Grid
from vj.model.moment import Moment
from vj.model.position import Position
from vj.model.scene import Scene
from vj.model.shader import TICKS_A_SECOND, tick_at
from vj.model.show import Cue
from vj.model.take import FREE, LEAD_S, Dial, Event, Flight, Launch, Move, Pass, Regrid, in_force
from vj.perform.lane import SETTLED_S
from vj.perform.layer import Layer
from vj.perform.panel import Panel, overtaken_at
from vj.perform.performance import Performance
from vj.perform.showing import in_seconds


class _Bank(NamedTuple):
    """A panel, and how its keys become dials."""

    panel: Panel
    prefix: str = ""
    scene: Scene | None = None
    layer: int | None = None

    def dial(self, key: str) -> Dial:
        if self.layer and self.scene:
            return Dial(param_address(self.layer, key), self.scene.path)
        return Dial(self.prefix + key)

    def is_speed(self, key: str) -> bool:
        stages = self.scene.stages if self.scene else ()
        inputs = ((stage, each) for stage in stages for each in stage.shader.inputs if each.integral)
        return any(stage.key(own) == key for stage, each in inputs for own in each.keys)


class Recorder:
    def __init__(self, performance: Performance, so_far: Pass) -> None:
        self.so_far, self._performance = so_far, performance
        self._fresh: list[Event] = []

    def collect(self) -> list[Event]:
        """What it has noted since it was last asked."""
        fresh, self._fresh = self._fresh, []
        return fresh

    def note(self, event: Event) -> None:
        self.so_far.add(event)
        self._fresh.append(event)

    def note_all(self, grid: Grid) -> None:
        """How everything stands, where the pass begins or goes on."""
        moment = self._performance.moment
        self.note_score(grid)
        for bank in self._banks():
            bank.panel.changed |= bank.panel.controls.keys()
        self._note_changes(moment.position - LEAD_S)

    def note_hands(self) -> None:
        """What hands have done since the frame was drawn."""
        self._note_changes(self._performance.moment.position)

    def note_frame(self, last: float) -> None:
        """What came about on the way from the last frame's position: launches fired, and hands overtaken."""
        moment = self._performance.moment
        for layer in self._performance.layers.values():
            launch = layer.sequencer.as_launch(moment, moment.position - last)
            if self._is_news(launch):
                self._note_launch(launch, max(_began(launch, layer, last) - LEAD_S, last))
            if scene := layer.scene(moment):
                layer.panel(scene, moment)
        for bank in self._banks():
            panel = bank.panel
            while panel.changed:
                key = panel.changed.pop()
                if panel.controls[key].kind == "trigger":
                    at = tick_at(moment.position) / TICKS_A_SECOND - LEAD_S
                elif panel.is_free(key, moment) and self._holds(bank.dial(key)):
                    cue = panel.cue(key, moment)
                    at = overtaken_at(cue.position, last, moment.position)
                    at = at if cue.is_taken and at == cue.position else max(at - LEAD_S, last)
                else:
                    at = moment.position - LEAD_S if panel.is_touched(key, moment) else last
                self._note_move(bank, key, moment, at)

    def note_score(self, grid: Grid) -> None:
        """The grid and the autopilot's set, unless the take underneath has them."""
        score, position = self._performance.score, self._performance.moment.position
        at, grids = max(position - LEAD_S, 0), self.so_far.grids or score.take.grids
        if not grids or grids[-1 if self.so_far.grids else max(in_force(grids, position), 0)].grid != grid:
            self.note(Regrid(at, grid))
        cues = tuple(
            Cue(
                Position(key.position),
                1,
                key.value.scene,
                in_seconds(key.value.transition, grid, key.position),
            )
            for key in score.entrances[1].keys
            if key.value.scene and not key.written
        )
        if not (score.take.flights or (self.so_far.flights and self.so_far.flights[-1].cues == cues)):
            self.note(Flight(at, cues))

    def let_go(self, position: float) -> None:
        """Before a seek, so that a stretch that is skipped stays as it was."""
        for layer, launches in self.so_far.launches.items():
            if not launches[-1].is_free:
                self.note(Launch(position, layer, is_free=True))
        for dial, moves in self.so_far.moves.items():
            if not math.isnan(value := moves.value[-1]):
                phase = moves.phase[-1] + value * (position - moves.at[-1])
                self.note(Move(max(position, moves.at[-1]), dial, FREE, phase=phase))

    def _note_changes(self, at: float) -> None:
        moment = self._performance.moment
        for layer in self._performance.layers.values():
            if self._is_news(launch := layer.sequencer.as_launch(moment)):
                self._note_launch(launch, at)
        for bank in self._banks():
            if not (panel := bank.panel).changed:
                continue
            # A trigger is noted with the tick on which it fires.
            for key in sorted(key for key in panel.changed if panel.controls[key].kind != "trigger"):
                panel.changed.remove(key)
                self._note_move(bank, key, moment, at)

    def _note_move(self, bank: _Bank, key: str, moment: Moment, at: float) -> None:
        panel, dial, is_trigger = bank.panel, bank.dial(key), bank.panel.controls[key].kind == "trigger"
        if dial.address == "launch/wait":
            return
        moves = self.so_far.moves.get(dial)
        at = max(at, moves.at[-1] if moves else 0)
        is_free = not panel.is_touched(key, moment) if is_trigger else panel.is_free(key, moment)
        value, start = (FREE, FREE) if is_free else (panel.target(key, moment), panel.value(key, moment))
        known, phase = moves.value[-1] if moves else FREE, math.nan
        is_gliding = moves and not math.isnan(moves.start[-1]) and at - moves.at[-1] < SETTLED_S
        if bank.is_speed(key):
            course, phase = panel.curves[key], panel.integral(key, moment)
            lead = phase - course.integral(moment.position)
            if is_free and not moves and course.is_flat and abs(lead) < 1e-9:
                return
            phase = course.integral(at) + lead if is_free else phase - value * (moment.position - at)
        elif (is_free and math.isnan(known)) or (value == known and not (is_trigger or is_gliding)):
            return
        self.note(Move(at, dial, value, math.nan if start == value else start, phase))

    def _holds(self, dial: Dial) -> bool:
        return dial in self.so_far.moves and not math.isnan(self.so_far.moves[dial].value[-1])

    def _is_news(self, launch: Launch) -> bool:
        launches = self.so_far.launches.get(launch.layer)
        known = launches[-1] if launches else Launch(0, launch.layer, is_free=True)
        if (launch.is_free, launch.on, launch.handover) != (known.is_free, known.on, known.handover):
            return True
        if launch.fade and known.fade:
            return abs(launch.fade.start - known.fade.start) > 1e-4
        return bool(launch.fade or (known.fade and known.fade.start + known.fade.seconds > launch.at + 1e-4))

    def _note_launch(self, launch: Launch, at: float) -> None:
        launches = self.so_far.launches.get(launch.layer)
        self.note(launch._replace(at=max(at, launches[-1].at if launches else 0)))

    def _banks(self) -> Iterator[_Bank]:
        master = self._performance.master
        yield _Bank(master.panel)
        yield _Bank(master.effects, "master/", self._performance.score.master)
        for number, layer in self._performance.layers.items():
            yield _Bank(layer.fader, f"layer/{number}/")
            yield from (_Bank(panel, "", scene, number) for scene, panel in layer.panels)


def _began(launch: Launch, layer: Layer, last: float) -> float:
    """Where, since the last frame, a layer's change came."""
    cued = layer.sequencer.programme.key(launch.at).position
    marks = [cued, *([launch.on.since] if launch.on else []), *([launch.fade.start] if launch.fade else [])]
    return min(overtaken_at(mark, last, launch.at) for mark in marks)
