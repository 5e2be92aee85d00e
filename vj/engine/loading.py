"""A track that can be played at once, while other processes decode and analyse it."""

import math
from pathlib import Path

from vj.audio.tape import Tape
from vj.child import Child, Gone
from vj.engine.prepare import Progress, cached, prepare_in_background, reel_of
from vj.engine.track import Track, unheard
from vj.model.problem import Failure, failure
from vj.model.sound import RATE


class Loading:
    def __init__(self, entry: Path, sound: Path, limit_gb: float, spare: list[Path]) -> None:
        """`spare` are the tapes that the cache must keep."""
        self.sound, self.reel = sound, reel_of(sound)
        analysis = cached(sound)
        self.track = Track(entry, Tape(self.reel), analysis or unheard(0), waits=False)
        self.duration = self.track.structure.duration
        self.is_playable = analysis is not None
        self.fault: Failure | None = None
        self._job = limit_gb, [*spare, self.reel.stem]
        self._workers: dict[int, Child] = {}
        self._rates = {RATE} if analysis else set()
        self.decode_at(RATE)

    @property
    def is_busy(self) -> bool:
        return bool(self._workers)

    @property
    def is_lost(self) -> bool:
        return not (self.is_busy or self.fault or self.reel.label())

    def decode_at(self, rate: int) -> None:
        if rate not in self._rates:
            self._rates.add(rate)
            if rate == RATE or not self.reel.label(rate):
                self._workers[rate] = Child(prepare_in_background, self.sound, rate, *self._job)

    def poll(self, position: float | None, elapsed: float, wait_s: float = 0) -> None:
        """`position` is None while the track is not on."""
        elapsed = -math.inf if position is None else elapsed
        for rate, worker in list(self._workers.items()):
            for message in worker.messages(wait_s):
                if isinstance(message, Progress):
                    self.is_playable = True
                    self.duration = message.duration
                    if message.features:
                        self.track.hear(message.features, elapsed)
                elif isinstance(message, Failure):
                    self.fault = message
                elif isinstance(message, Gone):
                    del self._workers[rate]
                    self._finish(rate, position, elapsed)

    def close(self) -> None:
        self.track.close()
        for worker in self._workers.values():
            worker.stop()

    def _finish(self, rate: int, position: float | None, elapsed: float) -> None:
        if rate == RATE and (analysis := cached(self.sound)):
            self.track.receive(analysis, position, elapsed)
        elif rate == RATE or not self.reel.label(rate):
            self.fault = self.fault or failure("its decoding or analysis was cut short", self.sound)
        if self.fault and self.reel.label(rate):
            # The sound is whole, so it plays on, with what features it has.
            self.fault.report()
            self.fault = None
