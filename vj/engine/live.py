"""The music behind a DJ: the newest state of the input, on a beat that is predicted."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from vj.engine.hearing import KINDS, Heard
from vj.engine.microphone import Microphone
from vj.model.address import CONTROLS
from vj.model.control import Action, Control
from vj.model.grid import Grid
from vj.model.moment import FEATURES, Moment
from vj.model.position import Position
from vj.model.show import Cue, Repertoire, Show
from vj.model.structure import DROP_DECAY_S
from vj.model.tempo import Tempo
from vj.perform.live_pilot import LivePilot
from vj.perform.metronome import Metronome
from vj.perform.score import Score, compile_score

NO_SHOW = Path("live")
LONGEST_GUESS_S = 0.1
"""The totals are run on from the newest block to the frame, so that the band clocks move evenly."""


class Live:
    def __init__(
        self,
        microphone: Microphone,
        show: Path | None,
        beat: Callable[[float], Tempo | None] | None,
        offset_s: float,
    ) -> None:
        """`beat` gives the tempo at a time. Without it, the beat is the one that is heard."""
        self.microphone, self.entry, self._beat, self.offset_s = microphone, show or NO_SHOW, beat, offset_s
        self._started = time.perf_counter()
        self.metronome, self.heard = Metronome(self._started), microphone.newest()
        self._pilot = LivePilot(secrets.randbits(64))
        self._score: Score | None = None
        self._position, self._dropped_at = 0.0, -math.inf
        self._totals = dict.fromkeys((*FEATURES, "build", "drop"), 0.0)

    def listen(self, now: float, repertoire: Repertoire) -> tuple[Moment, Score]:
        moment = self._moment(now)
        stale = not self._score or self._score.repertoire is not repertoire
        if stale:
            show = repertoire.show(self.entry)
            self._uncued = Show(pool=show.own_pool, master=show.master)
            self._pool = repertoire.pool(show)
        if self._pilot.listen(moment, self._pool, repertoire.fades) or stale or not self._score:
            self._score = compile_score(repertoire, self._uncued, Grid(), self._pilot.cues)
        return moment, self._score

    def open(self, entries: Sequence[Path]) -> None:
        """Use this show's scenes."""
        self.entry, self._score = entries[0], None

    def carry_on(self, scene: Path) -> None:
        """Have the autopilot start from this scene, and keep it for a while."""
        self._pilot.cues, self._score = (Cue(Position(0), scene=scene),), None
        self.touch()

    def control(self, address: str) -> Control | None:
        return CONTROLS[address] if address.startswith("tempo/") and address != "tempo/click" else None

    def value(self, address: str) -> float:
        return self.metronome.tempo.bpm if address == "tempo/bpm" else 0

    def apply(self, action: Action) -> None:
        if action.address.startswith("tempo/") and not isinstance(action.value, str):
            self.metronome.correct(action.address.removeprefix("tempo/"), action.value, time.perf_counter())

    def touch(self) -> None:
        self._pilot.touch(self._position)

    def _moment(self, now: float) -> Moment:
        last, heard = self.heard, self.microphone.newest()
        self.heard, position = heard, max(now - self._started, self._position)
        passed, self._position = position - self._position, position
        self.metronome.advance(now + self.offset_s, self._beat(now) if self._beat else _tempo(heard))
        if heard.slow.drops > last.slow.drops:
            self._dropped_at = position
            self.metronome.start_phrase()
        coming = {"build": heard.slow.build, "drop": math.exp((self._dropped_at - position) / DROP_DECAY_S)}
        totals = heard.totals + heard.values * min(max(now - heard.time, 0), LONGEST_GUESS_S)
        self._totals = {
            name: max(total, self._totals[name])
            for name, total in zip(FEATURES, totals.tolist(), strict=True)
        } | {name: self._totals[name] + value * passed for name, value in coming.items()}
        return Moment(
            position,
            now,
            0,
            True,
            dict(zip(FEATURES, heard.values.tolist(), strict=True)) | coming,
            self._totals,
            *self.metronome.counts(),
            self.metronome.has_beat,
            KINDS[int(heard.slow.kind)],
            heard.spectrum,
            self.microphone.samples,
        )


def _tempo(heard: Heard) -> Tempo | None:
    slow = heard.slow
    return Tempo(slow.beat, slow.time, slow.bpm, slow.confidence, int(slow.downbeat)) if slow.time else None
