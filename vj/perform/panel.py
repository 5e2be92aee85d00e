"""A group of controls: what the score says of each, and what hands have done to it."""

from collections.abc import KeysView, Mapping
from dataclasses import dataclass, replace
from typing import Any

from vj.model.control import Control
from vj.model.moment import Moment
from vj.model.shader import tick_at
from vj.perform.lane import TOUCH_S, Course, Key, glided

PULSE_S = 1 / 60 - 1e-6
"""How long a cue holds a trigger."""


@dataclass(frozen=True)
class _Hand:
    value: float
    cue: Key[float]
    """The hand lasts while this is in force."""
    start: float
    since: float
    """It glides from `start`, which it left at this elapsed time."""


class Panel:
    def __init__(self) -> None:
        self.controls: Mapping[str, Control] = {}
        self.curves: Mapping[str, Course] = {}
        self.changed: set[str] = set()
        """The keys that hands, or the lack of them, may have changed. A recorder empties it."""
        self.resting: Mapping[str, float] = {}
        """The values that neither the score nor a hand moves."""
        self.memo: dict[str, Any] = {}
        """For what others work out from those. It is emptied when they change."""
        self._hands: dict[str, _Hand] = {}
        self._offsets: dict[str, float] = {}
        self._held: dict[str, tuple[Key[float], float]] | None = None
        """The written cues that were in force when the layer was held, and how far each had ramped."""
        self._fired: dict[str, int] = {}
        self._last_position = 0.0

    def load(self, controls: Mapping[str, Control], curves: Mapping[str, Course]) -> None:
        self.controls, self.curves, self.changed = controls, curves, set(controls)
        self._hands = {key: hand for key, hand in self._hands.items() if key in controls}
        self._find_resting()

    def target(self, key: str, moment: Moment) -> float:
        """The value at the end of a hand's glide."""
        hand = self._hand(key, moment)
        return hand.value if hand else self._cued(key, moment)

    def value(self, key: str, moment: Moment) -> float:
        if key in self.resting:
            return self.resting[key]
        if hand := self._hand(key, moment):
            return glided(hand.start, hand.value, moment.elapsed - hand.since)
        if (
            self.controls[key].kind == "trigger"
            and moment.position - self.cue(key, moment).position >= PULSE_S
        ):
            return 0
        return self._cued(key, moment)

    def integral(self, key: str, moment: Moment) -> float:
        return self._swept(key, self._hand(key, moment), moment) + self._offsets.get(key, 0)

    def cue(self, key: str, moment: Moment) -> Key[float]:
        if self._held is None:
            return self.curves[key].at(moment.position)
        return self._held[key][0] if key in self._held else Key(0, None, self.controls[key].default)

    def is_free(self, key: str, moment: Moment) -> bool:
        """Whether it does just what the score says."""
        is_kept = self._held is not None and not self.curves[key].is_flat
        return not (is_kept or self._hand(key, moment))

    def touched(self) -> KeysView[str]:
        return self._hands.keys()

    def is_touched(self, key: str, moment: Moment) -> bool:
        return self._hand(key, moment) is not None

    def move(self, key: str, value: float, moment: Moment) -> None:
        control, phase = self.controls[key], self.integral(key, moment)
        self._fired.pop(key, None)
        value, last = control.fit(value), self._hand(key, moment)
        # Many moves within one frame glide as one.
        start = last.start if last and last.since == moment.elapsed else self.value(key, moment)
        start = start if control.kind == "number" else value
        self._hands[key] = _Hand(value, self.cue(key, moment), start, moment.elapsed)
        if key in self.resting:
            self._find_resting()
        self._anchor(key, phase, moment)

    def hold(self, position: float | None, moment: Moment) -> None:
        """Keep to the cues in force at this position. None follows the score again."""
        phases = {key: self.integral(key, moment) for key in self.controls}
        self._held = None
        if position is not None:
            cues = {key: (curve.at(position), curve.value(position)) for key, curve in self.curves.items()}
            self._held = {key: cue for key, cue in cues.items() if cue[0].written}
        self._find_resting()
        self.expire(moment, seeked=True)
        for key, phase in phases.items():
            self._anchor(key, phase, moment)

    def expire(self, moment: Moment, seeked: bool) -> None:
        """Forget each hand whose cue has changed, and each trigger that has had its frame."""
        last, self._last_position = self._last_position, moment.position
        for key, hand in self._hands.copy().items():
            if self.controls[key].kind == "trigger" and self._is_spent(key, moment):
                del self._hands[key], self._fired[key]
                self.changed.add(key)
            elif (cue := self.cue(key, moment)) != hand.cue:
                if (cue.is_taken or hand.cue.is_taken) and moment.elapsed - hand.since < TOUCH_S:
                    self._hands[key] = replace(hand, cue=cue)
                    continue
                del self._hands[key]
                self.changed.add(key)
                if not seeked:
                    then = replace(moment, position=overtaken_at(cue.position, last, moment.position))
                    self._anchor(key, hand.value * then.position + self._offsets.get(key, 0), then)

    def reset(self) -> None:
        self.changed |= self._offsets.keys() & self.controls.keys()
        self._hands.clear()
        self._offsets.clear()
        self._find_resting()

    def _find_resting(self) -> None:
        self.memo = {}
        self.resting = {
            key: curve.value(0)
            for key, curve in self.curves.items()
            if curve.is_flat and self._held is None and key not in self._hands
            if self.controls[key].kind != "trigger"
        }

    def _is_spent(self, key: str, moment: Moment) -> bool:
        """A trigger lasts out its tick, or feedback would lose it on a screen faster than the ticks."""
        tick = tick_at(moment.position)
        if key in self._fired and (self._fired[key] != tick or not moment.playing):
            return True
        self._fired[key] = tick
        return False

    def _cued(self, key: str, moment: Moment) -> float:
        if self._held is None:
            return self.curves[key].value(moment.position)
        return self._held[key][1] if key in self._held else self.controls[key].default

    def _hand(self, key: str, moment: Moment) -> _Hand | None:
        if not (hand := self._hands.get(key)):
            return None
        cue = self.cue(key, moment)
        # Feedback asks about the last tick, at which a take's newest move may not have been made yet.
        is_just_before = (
            cue.is_taken or hand.cue.is_taken
        ) and 0 < self._last_position - moment.position < 0.1
        return hand if hand.cue == cue or is_just_before else None

    def _swept(self, key: str, hand: _Hand | None, moment: Moment) -> float:
        if hand or self._held is not None:
            return (hand.value if hand else self._cued(key, moment)) * moment.position
        return self.curves[key].integral(moment.position)

    def _anchor(self, key: str, phase: float, moment: Moment) -> None:
        """Choose the offset that leaves the integral where it was."""
        self._offsets[key] = phase - self._swept(key, self._hand(key, moment), moment)
        self.changed.add(key)


def overtaken_at(cued: float, last: float, position: float) -> float:
    """Where between two frames a change came: at its cue, if that lies between them."""
    return cued if last < cued < position else position
