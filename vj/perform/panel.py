"""A group of controls: what the score says of each, and what hands have done to it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from vj.model.control import Control
from vj.model.moment import Moment
from vj.model.shader import tick_at
from vj.perform.lane import Curve, Key

PULSE_S = 1 / 60 - 1e-6
"""How long a cue holds a trigger."""
GLIDE_S = 0.025
"""Hides a knob's 7-bit steps. A move starts on the last frame, so shows on the next."""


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
        self._curves: Mapping[str, Curve] = {}
        self._hands: dict[str, _Hand] = {}
        self._offsets: dict[str, float] = {}
        self._held: dict[str, Key[float]] | None = None
        """The written cues that were in force when the layer was held."""
        self._fired: dict[str, int] = {}

    def load(self, controls: Mapping[str, Control], curves: Mapping[str, Curve]) -> None:
        self.controls, self._curves = controls, curves
        self._hands = {key: hand for key, hand in self._hands.items() if key in controls}

    def target(self, key: str, moment: Moment) -> float:
        """The value at the end of any glide."""
        hand = self._hand(key, moment)
        return hand.value if hand else self._cue(key, moment).value

    def value(self, key: str, moment: Moment) -> float:
        if not (hand := self._hand(key, moment)):
            cue = self._cue(key, moment)
            is_over = self.controls[key].kind == "trigger" and moment.position - cue.position >= PULSE_S
            return 0 if is_over else cue.value
        left = math.exp(min(hand.since - moment.elapsed, 0) / GLIDE_S)
        return hand.value + (hand.start - hand.value) * left if left > 1e-6 else hand.value

    def integral(self, key: str, moment: Moment) -> float:
        return self._swept(key, self._hand(key, moment), moment) + self._offsets.get(key, 0)

    def move(self, key: str, value: float, moment: Moment) -> None:
        control, phase = self.controls[key], self.integral(key, moment)
        self._fired.pop(key, None)
        value, last = control.fit(value), self._hand(key, moment)
        # Many moves within one frame glide as one.
        start = last.start if last and last.since == moment.elapsed else self.value(key, moment)
        start = start if control.kind == "number" else value
        self._hands[key] = _Hand(value, self._cue(key, moment), start, moment.elapsed)
        self._anchor(key, phase, moment)

    def hold(self, position: float | None, moment: Moment) -> None:
        """Keep to the cues in force at this position. None follows the score again."""
        phases = {key: self.integral(key, moment) for key in self.controls}
        self._held = None
        if position is not None:
            cues = {key: curve.at(position) for key, curve in self._curves.items()}
            self._held = {key: cue for key, cue in cues.items() if cue.written}
        self.expire(moment, seeked=True)
        for key, phase in phases.items():
            self._anchor(key, phase, moment)

    def expire(self, moment: Moment, seeked: bool) -> None:
        """Forget each hand whose cue has changed, and each trigger that has had its frame."""
        tick = tick_at(moment.position)
        for key in [key for key in self._hands if self.controls[key].kind == "trigger"]:
            # It lasts out its tick, or feedback would lose it on a screen that is faster than the ticks.
            if key in self._fired and (self._fired[key] != tick or not moment.playing):
                del self._hands[key], self._fired[key]
            else:
                self._fired[key] = tick
        for key in [key for key in self._hands if not self._hand(key, moment)]:
            phase = self._swept(key, self._hands.pop(key), moment) + self._offsets.get(key, 0)
            if not seeked:
                self._anchor(key, phase, moment)

    def reset(self) -> None:
        self._hands.clear()
        self._offsets.clear()

    def _cue(self, key: str, moment: Moment) -> Key[float]:
        if self._held is None:
            return self._curves[key].at(moment.position)
        return self._held.get(key) or Key(0, None, self.controls[key].default)

    def _hand(self, key: str, moment: Moment) -> _Hand | None:
        hand = self._hands.get(key)
        return hand if hand and hand.cue == self._cue(key, moment) else None

    def _swept(self, key: str, hand: _Hand | None, moment: Moment) -> float:
        if hand or self._held is not None:
            return (hand or self._cue(key, moment)).value * moment.position
        return self._curves[key].integral(moment.position)

    def _anchor(self, key: str, phase: float, moment: Moment) -> None:
        """Choose the offset that leaves the integral where it was."""
        self._offsets[key] = phase - self._swept(key, self._hand(key, moment), moment)
