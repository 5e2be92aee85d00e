"""One frame, the same for playing, live input and stills."""

from collections.abc import Hashable
from typing import Protocol

from vj.files.config import Config
from vj.model.address import KNOB, PARAM, parse_address
from vj.model.control import Action, Control, Controls, Standing, Value
from vj.model.moment import Moment
from vj.model.plan import FramePlan
from vj.model.show import Repertoire
from vj.perform.performance import Performance
from vj.perform.score import Score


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
    ) -> None:
        self.repertoire = repertoire
        """Any thread may replace it."""
        self._music, self._transport = music, transport
        moment, score = music.listen(now, repertoire)
        self.performance = Performance(
            score, moment, config.launch.transition.transition(), config.launch.wait
        )

    def step(self, now: float) -> FramePlan:
        moment, score = self._music.listen(now, self.repertoire)
        self.performance.advance(moment, score)
        return self.performance.plan(moment)

    def control(self, address: str) -> Control | None:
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
        self._desk(action.address).apply(action)

    def _desk(self, address: str) -> Controls:
        timing = address.startswith(("transport/", "tempo/"))
        return self._transport if timing and self._transport else self.performance
