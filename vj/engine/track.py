"""One track's music as a function of the position, and the score that stands on its grid."""

import heapq
import math
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from vj.audio.tape import Tape
from vj.files.cache import Analysis
from vj.files.grid import load_correction
from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.moment import FEATURES, Moment
from vj.model.problem import reporting
from vj.model.show import Cue, Repertoire, Show
from vj.model.sound import RATE, Samples
from vj.model.structure import Structure
from vj.model.take import NO_TAKE, Regrid, Take, in_force
from vj.perform.autopilot import direct
from vj.perform.replay import flown
from vj.perform.score import Score, Sheet, compile_score, compile_sheet

FADE_IN_S = 1.0
"""Features that arrive while the track plays fade in over this long."""
MANY_CUES, OPENING_CUES = 500, 100
"""More than a frame has time to compile, and enough to play until another thread has."""
_COMPILER = ThreadPoolExecutor(1)


class Track:
    def __init__(self, entry: Path, tape: Tape | None, analysis: Analysis, waits: bool = True) -> None:
        """`entry` is the track's file, or its show's. Unless it `waits`, no frame compiles a long show."""
        self._waits = waits
        self.entry, self.features, self.analysis, self._tape = entry, analysis.features, analysis, tape
        self.structure = analysis.structure
        """On the first grid of these: a new correction, the take's, the show's, a saved one, the analysed."""
        self.take = NO_TAKE
        self._sheet: tuple[object, Sheet] | None = None
        """With what it was compiled from."""
        self._saved = _correction(analysis)
        self._pinned: Grid | None = None
        self._by_hand: Grid | None = None
        self._fading: tuple[Features, float] | None = None
        self._arriving: tuple[Analysis, Grid | None, Grid, int | None] | None = None
        self._score: Score | None = None
        self._compiling: Future[None] | None = None
        self._regrid()

    @property
    def is_pinned(self) -> bool:
        return self._pinned is not None

    def replay(self, take: Take) -> None:
        self.take = take
        self._regrid()

    def structure_at(self, position: float) -> Structure:
        """A take keeps each grid for the stretch in which it stood."""
        return (
            self._structures[max(in_force(self._grids, position), 0)]
            if self._structures[1:]
            else self.structure
        )

    def hear(self, features: Features, elapsed: float) -> None:
        self._fading, self.features = (self.features, elapsed), features

    def receive(self, analysis: Analysis, position: float | None, elapsed: float) -> None:
        """The features fade in, and the grid takes over at its next bar line, or at once with no position."""
        self.hear(analysis.features, elapsed)
        saved = _correction(analysis)
        grid = self._pinned or saved or analysis.structure.grid
        bar = None if position is None else math.floor(grid.bar_ruler.count(position).value)
        self._arriving = analysis, saved, grid, bar

    def correct(self, grid: Grid | None) -> None:
        """None goes back to the show's grid, or the analysed one."""
        self._by_hand, self._saved = grid, self._saved if self._pinned else grid
        self._regrid()

    def listen(
        self,
        repertoire: Repertoire,
        position: float,
        elapsed: float = 0,
        epoch: int = 0,
        playing: bool = False,
    ) -> tuple[Moment, Score]:
        if self._arriving:
            analysis, saved, grid, bar = self._arriving
            if not playing or math.floor(grid.bar_ruler.count(position).value) != bar:
                self.analysis, self._saved, self._arriving = analysis, saved, None
                self._regrid()
        if self._compiling and self._compiling.done():
            compiled, self._score, self._compiling = self._compiling, None, None
            compiled.result()
        if not self._score or self._score.repertoire is not repertoire:
            self._score = self._compile(repertoire, repertoire.show(self.entry), playing)
        return self._moment(position, elapsed, epoch, playing), self._score

    def prepare(self, repertoire: Repertoire) -> None:
        """From any thread, compile the cues that `listen` is about to be given."""
        show = repertoire.show(self.entry)
        self._sheet_of(repertoire, show).warm(repertoire.scenes.values(), repertoire.effects(show))

    def autopilot(self, repertoire: Repertoire, show: Show) -> list[Cue]:
        seed = int(self.analysis.fingerprint or "0", 16)
        return direct(self.structure, repertoire.pool(show), repertoire.fades, seed)

    def close(self) -> None:
        if self._tape:
            self._tape.close()

    def _regrid(self) -> None:
        found = self.analysis.structure
        taken = [] if self._by_hand else self.take.grids
        self._grids = taken or [Regrid(0, self._by_hand or self._pinned or self._saved or found.grid)]
        self._structures = [found.on(each.grid) for each in self._grids]
        self.structure, self._score = self._structures[-1], None

    def _compile(self, repertoire: Repertoire, show: Show, playing: bool) -> Score:
        if show.grid != self._pinned:
            self._pinned, self._by_hand = show.grid, None
            self._regrid()
        sheet, pilot = self._stand_in(repertoire, show, playing) or self._sheet_of(repertoire, show), []
        if sheet.first > 0:
            pilot = flown(self.take.flights) if self.take.flights else self.autopilot(repertoire, show)
        return compile_score(repertoire, show, self.structure.grid, pilot, self.take, sheet)

    def _stand_in(self, repertoire: Repertoire, show: Show, playing: bool) -> Sheet | None:
        """While another thread compiles a long show: its cues as they last stood, or else its first ones.

        A track that comes on while the music plays starts at its beginning. Any other is waited for.
        """
        known = self._sheet
        if self._waits or len(show.cues) <= MANY_CUES or not (known or playing):
            return None
        if known and known[0] == self._source(repertoire, show):
            return known[1]
        self._compiling = _COMPILER.submit(self.prepare, repertoire)
        return known[1] if known else compile_sheet((*repertoire.presets, *_opening(show.cues)), self._grids)

    def _sheet_of(self, repertoire: Repertoire, show: Show) -> Sheet:
        source, known = self._source(repertoire, show), self._sheet
        sheet = known[1] if known and known[0] == source else compile_sheet(*source)
        self._sheet = source, sheet
        return sheet

    def _source(self, repertoire: Repertoire, show: Show) -> tuple[Sequence[Cue], Sequence[Regrid]]:
        return (*repertoire.presets, *show.cues), self._grids

    def _moment(self, position: float, elapsed: float, epoch: int, playing: bool) -> Moment:
        values, totals = self.features.at(position)
        if self._fading and (share := (elapsed - self._fading[1]) / FADE_IN_S) < 1:
            values, totals = (
                [old + (new - old) * max(share, 0) for old, new in zip(before, after, strict=True)]
                for before, after in zip(self._fading[0].at(position), (values, totals), strict=True)
            )
        structure = self.structure_at(position)
        coming = structure.anticipation(position)
        return Moment(
            position,
            elapsed,
            epoch,
            playing,
            dict(zip(FEATURES, values, strict=True), build=coming.build, drop=coming.drop),
            dict(zip(FEATURES, totals, strict=True), build=coming.build_total, drop=coming.drop_total),
            structure.grid.beat_ruler.count(position),
            structure.grid.bar_ruler.count(position),
            structure.phrase_ruler.count(position),
            structure.grid.has_beat,
            structure.section_at(position).kind,
            self.features.spectrum(position),
            partial(self._samples, round(position * RATE)),
            lambda other: self._moment(other, elapsed, epoch, playing),
        )

    def _samples(self, frame: int, start: int, stop: int) -> Samples:
        return (
            self._tape.mono(frame + start, frame + stop) if self._tape else np.zeros(stop - start, np.float32)
        )


def unheard(duration: float) -> Analysis:
    """Stands in for a track that is not analysed yet, or for none: silence, on the calm grid."""
    return Analysis(Features.silent(), Structure(duration))


def _opening(cues: Sequence[Cue]) -> Iterator[Cue]:
    """They can be written in any order."""
    for unit in ("seconds", "bar"):
        alike = (cue for cue in cues if cue.at.unit == unit)
        yield from heapq.nsmallest(OPENING_CUES, alike, key=lambda cue: cue.at.value)


def _correction(analysis: Analysis) -> Grid | None:
    with reporting():
        return load_correction(analysis.fingerprint) if analysis.fingerprint else None
    return None
