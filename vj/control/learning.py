"""Tells which knob or button a hand means."""

from dataclasses import dataclass, field
from typing import Any

from vj.control.layout import decode
from vj.model.midi import Source, plain

SETTLE_S = 0.3
MOST_AT_ONCE = 4
"""More controls than this at once are no hand, but a controller sending all that it has."""


@dataclass
class Gesture:
    port: str
    source: Source
    amounts: list[int] = field(default_factory=list)

    @property
    def is_knob(self) -> bool:
        return self.source.kind != "note" and not set(self.amounts) <= {0, 127}

    def map_to(self, target: dict[str, Any]) -> dict[str, Any]:
        """The table of a map from this control. `target` has `to`, and perhaps `value` or `relative`."""
        kind, channel, number = self.source
        found = {"device": plain(self.port), "channel": channel, kind: True if kind == "bend" else number}
        is_absolute = self.is_knob and target.keys() == {"to"}
        return found | target | ({"mode": "absolute", "pickup": True} if is_absolute else {})


class Learner:
    def __init__(self) -> None:
        self._gestures: dict[tuple[str, Source], Gesture] = {}
        self._newest = 0.0
        """When a control last joined in."""

    def hear(self, port: str, data: list[int], now: float) -> None:
        if decoded := decode(data):
            source, amount = decoded
            if (port, source) not in self._gestures:
                self._gestures[port, source], self._newest = Gesture(port, source), now
            self._gestures[port, source].amounts.append(amount)

    def gesture(self, now: float) -> Gesture | None:
        """The busiest control, once no other has joined in for a moment."""
        if now - self._newest < SETTLE_S:
            return None
        gestures, self._gestures = list(self._gestures.values()), {}
        # A release alone is the end of a press from before.
        meant = [each for each in gestures if any(each.amounts) and len(gestures) <= MOST_AT_ONCE]
        return max(meant, key=lambda each: len(each.amounts), default=None)
