"""The take machine: it replays one over its track, records another, and answers `take/record`."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from vj.engine.keepsakes import once
from vj.engine.track import Track
from vj.files.places import data_folder
from vj.files.playlist import is_show
from vj.files.request import Request
from vj.files.setups import flags_of
from vj.files.take import MOST_PASSES
from vj.files.take_writer import TakeWriter
from vj.model.address import CONTROLS
from vj.model.control import Action, Control
from vj.model.moment import Moment
from vj.model.problem import Failure, failure, log
from vj.model.show import Repertoire, title_of
from vj.model.take import LEAD_S, NO_TAKE, End, Pass, Rewind, Take
from vj.perform.performance import Performance
from vj.perform.recorder import Recorder
from vj.perform.score import Score
from vj.perform.take_lanes import TakeLane, TakeLanes

SLIP_S = 0.05
"""A pass that goes on from no further back than this has not gone back."""
REDRAW_S = 0.1
"""How often the lanes of a recording are made anew."""


class Deck:
    def __init__(self, track: Callable[[], Track], request: Request, take: Take = NO_TAKE) -> None:
        """`track` gives the one that is on. `take` is for the request's first entry."""
        self._track, self._take, self._entry = track, take, next(iter(request.entries), None)
        self._flags = once("flags", lambda: flags_of(request))
        self._destination: Path | None = None
        self._replaces = self._is_on = self._is_rolling = False
        self._recording: _Recording | None = None
        self._writers: list[TakeWriter] = []
        self._skew = 0.0
        """How far the hands' clock is from the elapsed time."""
        self._lanes = TakeLanes()
        self._drawn: tuple[object, Mapping[str, TakeLane]] = None, {}

    @property
    def file(self) -> Path | None:
        """The one that is being written."""
        return self._recording.writer.path if self._recording else None

    def record(self, path: Path, replaces: bool) -> None:
        """Later takes get its name with a number."""
        self._destination, self._replaces, self._is_on = path, replaces, True

    def control(self, address: str) -> Control | None:
        return CONTROLS[address]

    def value(self, address: str) -> float:
        return float(self._is_on)

    def apply(self, action: Action) -> None:
        if not isinstance(action.value, str):
            self._is_on = action.value >= 0.5
        if not self._is_on:
            self._finish()

    def touch(self) -> None:
        if self._recording and self._is_rolling:
            self._recording.touch()

    def prepare(self, repertoire: Repertoire) -> None:
        self._track().prepare(repertoire)

    def thread(self) -> bool:
        """Put the take on its track, if that has just come on. Returns whether it had."""
        track = self._track()
        if is_due := track.entry == self._entry and track.take is not self._take:
            track.replay(self._take)
        return is_due

    def advance(self, performance: Performance, moment: Moment, score: Score) -> None:
        """It records only while the position runs on, and notes how everything stands when it next does."""
        last, old_score = performance.moment, performance.score
        was_rolling = self._is_rolling
        self._is_rolling = self._is_on and moment.epoch == last.epoch and moment.position > last.position
        if self._is_on:
            with self._guard():
                self._note_hands(performance, was_rolling, moment.epoch != last.epoch)
        performance.advance(self._timed(moment, last), score)
        if self._recording:
            with self._guard():
                if self._is_rolling:
                    self._recording.note_frame(last.position, score is not old_score)
                self._recording.save()

    def lanes(self, now: float) -> Mapping[str, TakeLane]:
        take, recording = self._track().take, self._recording
        state = take, recording, now // REDRAW_S if recording else 0
        if state != self._drawn[0]:
            self._drawn = state, self._lanes.of(take.passes, recording.recorder.so_far if recording else None)
        return self._drawn[1]

    def close(self) -> None:
        """Waits until all is saved."""
        self._finish()
        for writer in self._writers:
            writer.close(wait=True)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if isinstance(error, Failure):
                error.report()
            else:
                log.exception("vj: error: a bug in vj has ended the take; the show goes on")
            self._is_on = False
            self._finish()

    def _note_hands(self, performance: Performance, was_rolling: bool, is_seeking: bool) -> None:
        track = self._track()
        if self._recording and self._recording.track is not track:
            self._finish()
        if self._is_rolling and not (was_rolling and self._recording):
            self._resume(performance, track)
        elif self._recording and was_rolling:
            self._recording.recorder.note_hands()
        if self._recording and is_seeking:
            self._recording.let_go()

    def _timed(self, moment: Moment, last: Moment) -> Moment:
        """While it records, glides and fades keep time by the position, as they will in the replay."""
        if self._is_rolling:
            self._skew = last.elapsed + moment.position - last.position - moment.elapsed
        if not (self._skew or self._is_rolling):
            return moment
        elapsed, pace = moment.elapsed + self._skew, float(self._is_rolling)

        def at(position: float) -> Moment:
            then = elapsed + pace * (position - moment.position)
            return replace(moment.at(position), elapsed=then, recall=at)

        return at(moment.position)

    def _resume(self, performance: Performance, track: Track) -> None:
        position, old = performance.moment.position, self._recording
        if not old:
            self._begin(performance, track, Pass())
        elif old.touched_at > position + SLIP_S:
            self._finish()
            self._begin(performance, track, old.recorder.so_far.before(position - LEAD_S))
        elif old.reached > position + SLIP_S:
            old.recorder.note(Rewind(max(position - LEAD_S, 0)))
        assert self._recording
        self._recording.note_all()

    def _begin(self, performance: Performance, track: Track, so_far: Pass) -> None:
        if len(track.take.passes) >= MOST_PASSES:
            raise failure(f"it has {MOST_PASSES} passes, the limit, so no more is recorded", track.take.path)
        show = track.entry.absolute() if is_show(track.entry) else None
        sound = performance.score.repertoire.show(track.entry).track
        setup = replace(self._flags, track=sound, sound=track.analysis.fingerprint, show=show)
        name = title_of(track.entry)[:50]
        path = (
            self._destination or data_folder() / "takes" / f"{name} {time.strftime('%Y-%m-%d %H.%M')}.jsonl"
        )
        passes = (*track.take.passes, so_far.before(float("inf")))
        last = self._writers[-1] if self._writers else None
        writer = TakeWriter(path, Take(path, setup, passes), self._replaces, after=last)
        self._replaces, self._writers = False, [*(each for each in self._writers if not each.is_done), writer]
        self._recording = _Recording(performance, track, Recorder(performance, so_far), writer)

    def _finish(self) -> None:
        if self._recording:
            self._recording.finish()
        self._recording = None


class _Recording:
    """One file's pass."""

    def __init__(
        self, performance: Performance, track: Track, recorder: Recorder, writer: TakeWriter
    ) -> None:
        self.track, self.recorder, self.writer, self._performance = track, recorder, writer, performance
        self.reached = self.touched_at = 0.0
        """Where the pass has got to, and where a hand last played in it."""
        self._sound, self._has_let_go = track.analysis.fingerprint, False

    def touch(self) -> None:
        self.touched_at = self.reached

    def note_all(self) -> None:
        self.reached, self._has_let_go = self._performance.moment.position, False
        self.recorder.note_all(self.track.structure_at(self.reached).grid)

    def note_frame(self, last: float, is_rescored: bool) -> None:
        self.reached = self._performance.moment.position
        if is_rescored:
            self.recorder.note_score(self.track.structure_at(self.reached).grid)
        self.recorder.note_frame(last)

    def let_go(self) -> None:
        if not self._has_let_go:
            self._has_let_go = True
            self.recorder.let_go(self.reached)

    def save(self) -> None:
        if self._sound != self.track.analysis.fingerprint:
            self._sound = self.track.analysis.fingerprint
            self.writer.name_sound(self._sound)
        self.writer.write(self.recorder.collect())

    def finish(self) -> None:
        self.recorder.note(End(self.reached))
        self.save()
        self.writer.close()
