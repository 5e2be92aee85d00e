"""Tells which knob or button a hand means."""

from dataclasses import dataclass, field

from vj.control.layout import decode
from vj.model.midi import Source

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
