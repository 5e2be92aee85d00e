"""One frame, the same for playing, live input and stills."""

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Protocol

from vj.engine.deck import Deck
from vj.files.config import Config
from vj.model.address import KNOB, PARAM, RECORD, parse_address
from vj.model.control import Action, Control, Controls, Standing, Value
from vj.model.moment import Moment
from vj.model.plan import FramePlan
from vj.model.show import Repertoire
from vj.perform.performance import Performance
from vj.perform.score import Score
from vj.perform.take_lanes import TakeLane


class Music(Protocol):
    def listen(self, now: float, repertoire: Repertoire) -> tuple[Moment, Score]:
        """The score is the same object for as long as it has not changed."""


class Transport(Controls, Protocol):
    """Takes the `transport/` and `tempo/` addresses."""

    def touch(self) -> None:
        """A hand has moved something else."""


class Engine:
    """Also the desk that controllers play."""

    def __init__(
        self,
        music: Music,
        repertoire: Repertoire,
        config: Config,
        now: float,
        transport: Transport | None = None,
        deck: Deck | None = None,
    ) -> None:
        self._repertoire = repertoire
        self._music, self._transport, self._deck = music, transport, deck
        moment, score = self._listen(now)
        self.repertoire = repertoire
        self.performance = Performance(
            score, moment, config.launch.transition.transition(), config.launch.wait
        )

    @property
    def repertoire(self) -> Repertoire:
        return self._repertoire

    @repertoire.setter
    def repertoire(self, repertoire: Repertoire) -> None:
        """Any thread may replace it, and that thread compiles its cues, so that no frame has to."""
        if self._deck:
            self._deck.prepare(repertoire)
        self._repertoire = repertoire

    def step(self, now: float) -> FramePlan:
        moment, score = self._listen(now)
        if self._deck:
            self._deck.advance(self.performance, moment, score)
        else:
            self.performance.advance(moment, score)
        return self.performance.plan(self.performance.moment)

    @property
    def recording(self) -> Path | None:
        """The take that is being written."""
        return self._deck.file if self._deck else None

    def lanes(self) -> Mapping[str, TakeLane]:
        """By address, of the take that is replayed and the one that is recorded."""
        return self._deck.lanes(self.performance.moment.elapsed) if self._deck else {}

    def control(self, address: str) -> Control | None:
        if address == RECORD and not self._deck:
            return None
        return self._desk(address).control(address)

    def value(self, address: str) -> float:
        return self._desk(address).value(address)

    def owner(self, address: str) -> Hashable:
        return self.performance.owner(address)

    def standing(self, address: str, scene: Value) -> Standing:
        return self.performance.standing(address, scene)

    def apply(self, action: Action) -> None:
        if self._transport and parse_address(action.address).pattern in (PARAM, KNOB):
            self._transport.touch()
        desk = self._desk(action.address)
        # A pointer that crosses the window is not worth a file of its own.
        if self._deck and desk is self.performance and not action.address.startswith("mouse/"):
            self._deck.touch()
        desk.apply(action)

    def _listen(self, now: float) -> tuple[Moment, Score]:
        heard = self._music.listen(now, self.repertoire)
        return self._music.listen(now, self.repertoire) if self._deck and self._deck.thread() else heard

    def _desk(self, address: str) -> Controls:
        if address == RECORD and self._deck:
            return self._deck
        timing = address.startswith(("transport/", "tempo/"))
        return self._transport if timing and self._transport else self.performance
