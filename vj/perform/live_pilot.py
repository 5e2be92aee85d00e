"""The autopilot behind a DJ: it writes each cue as its moment comes."""

import math
from collections.abc import Sequence
from pathlib import Path

from vj.model.moment import Moment
from vj.model.position import Position
from vj.model.scene import Scene
from vj.model.section import SectionKind
from vj.model.show import Cue, Transition
from vj.perform.autopilot import FEWEST_BARS, GROOVE_ENERGY
from vj.perform.casting import Casting

YIELD_S = 30.0
"""How long a touch of a knob keeps the scene on."""
SILENT_S, IDLE_S, IDLE_FADE_S = 4.0, 60.0, 4.0
"""After this much silence it idles: a calm scene, another each minute, and slow fades."""


class LivePilot:
    def __init__(self, seed: int) -> None:
        self.cues: tuple[Cue, ...] = ()
        """The last two, which is all that a transition needs."""
        self._casting = Casting(seed)
        self._last: Moment | None = None
        self._kind: SectionKind | None = None
        """What the scene on now was picked for. None while idling."""
        self._changed = self._heard = self._touched = -math.inf

    def touch(self, position: float) -> None:
        self._touched = position

    def listen(self, moment: Moment, pool: Sequence[Scene], fades: Sequence[Path]) -> bool:
        """Returns whether it wrote a cue."""
        last, self._last = self._last or moment, moment
        if moment.values["level"] > 0:
            self._heard = moment.position
        kind = moment.section if moment.position - self._heard < SILENT_S else None
        if not pool or (self.cues and not self._due(kind, last, moment)):
            return False
        grooving = kind == "intro" and moment.has_beat
        scene = self._casting.scene(pool, kind or "breakdown", GROOVE_ENERGY if grooving else None).path
        self._kind, self._changed = kind, moment.position
        if not self.cues:
            self.cues = (Cue(Position(0), scene=scene),)
        elif scene != self.cues[-1].scene:
            idle_fade = Transition(fades[0], IDLE_FADE_S) if fades else None
            transition = self._casting.transition(fades, kind) if kind else idle_fade
            if transition and transition.in_beats:
                transition = Transition(transition.shader, transition.length * moment.beat.seconds)
            self.cues = (self.cues[-1], Cue(Position(moment.position), scene=scene, transition=transition))
        return True

    def _due(self, kind: SectionKind | None, last: Moment, moment: Moment) -> bool:
        age = moment.position - self._changed
        if moment.position - self._touched < YIELD_S:
            return False
        if kind is None:
            return self._kind is not None or age > IDLE_S
        if moment.values["drop"] > last.values["drop"]:
            return True
        if kind != self._kind and age > moment.bar.seconds:
            return math.floor(moment.bar.value) != math.floor(last.bar.value)
        new_phrase = math.floor(moment.phrase.value) != math.floor(last.phrase.value)
        return new_phrase and age > FEWEST_BARS * moment.bar.seconds
