"""The beat of a live input, predicted from what has been heard so far."""

import math
import statistics
from dataclasses import dataclass

import numpy as np

from vj.model.grid import CALM_BPM
from vj.model.position import BEATS_A_BAR
from vj.model.sound import RATE, Samples
from vj.music.beats.changes import CONTEXT_BEATS
from vj.music.beats.cues import COLOURS, TICK_S, TICKS_A_FRAME
from vj.music.beats.grid import EvenGrid
from vj.music.beats.history import History
from vj.music.beats.lattice import STEP, STEP_FRAMES, STEP_TICKS, Lattice
from vj.music.beats.odds import COLOUR_FRAMES, DELAY_S, REACH_TICKS, Listener, Odds

STEP_S = STEP / RATE
MEMORY_STEPS = 80
PAUSE = 2048
"""Samples between listening to a step and acting on it, so that no one small block pays for both."""
FORGET_S = (6.0, 3.0, 1.2)
"""A beat this old counts 1/e in the fit. The first is the steadiest; the last follows a pitch fader."""
LAG_S = 0.006
"""A line that runs this far to one side of the recent beats has too long a memory."""
FEWEST_BEATS, RECENT_BEATS = 4, 6
TRUSTED, TRUSTED_AGAIN = 0.3, 0.65
"""Below the first confidence the grid coasts, and it takes the second to end that."""
SURE = 0.5
"""Only beats this sure show that the tempo is moving. The network also imagines some as the music stops."""
SLEW_BEATS = 0.6
"""The time constant of a correction. Above a half, the count can never run backwards."""
NEW_GRID_BEATS, NEW_TEMPO = 0.2, 0.03
"""A correction of phase or tempo beyond these voids the votes on the downbeat."""
BAR_MEMORY_S = 30.0
BAR_MARGIN = 2.0
"""The lead in votes that it takes to move the downbeat."""


@dataclass(frozen=True)
class Pulse:
    beat: float
    """A continuous count at the end of the block, whole on each beat. It never jumps or runs backwards."""
    bpm: float
    confidence: float
    """From 0 to 1: how clearly the last few beats were heard."""
    downbeat: int
    """The beats whose number leaves this remainder by 4 are the downbeats."""


class BeatFollower:
    def __init__(self) -> None:
        # The first transform loads code and makes plans, which must not hold up a frame of the show.
        Listener().feed(np.zeros(STEP, np.float32))
        self._listener, self._lattice = Listener(), Lattice(MEMORY_STEPS)
        self._chances = History(MEMORY_STEPS * STEP_TICKS)
        self._places = History(MEMORY_STEPS * STEP_FRAMES, BEATS_A_BAR)
        self._colours = History(MEMORY_STEPS * STEP_FRAMES // COLOUR_FRAMES, COLOURS)
        self._odds: Odds | None = None
        self._waiting: Samples = np.zeros(STEP, np.float32)
        self._samples = 0
        self._grid = EvenGrid(0, 60 / CALM_BPM)
        self._lead_beats, self._lead_time = 0.0, 0.0
        self._confidence, self._coasting = 0.0, True
        self._votes, self._downbeat = np.zeros(BEATS_A_BAR), 0

    def feed(self, block: Samples) -> Pulse:
        """Take in mono samples at `RATE`. The result is the same however the input is cut into blocks."""
        while len(block):
            filled = self._samples % STEP
            room = (PAUSE if filled < PAUSE else STEP) - filled
            part, block = block[:room], block[room:]
            self._waiting[filled : filled + len(part)] = part
            self._samples += len(part)
            if self._samples % STEP == 0:
                self._odds = self._listen(self._samples / RATE)
            elif self._samples % STEP == PAUSE and self._odds:
                self._act(self._odds, self._samples / RATE)
        return Pulse(
            self._count(self._samples / RATE), 60 / self._grid.period, self._confidence, self._downbeat
        )

    def _count(self, now: float) -> float:
        fading = math.exp((self._lead_time - now) / (SLEW_BEATS * self._grid.period))
        return self._grid.count(now) + self._lead_beats * fading

    def _listen(self, now: float) -> Odds:
        chances, places, colours = self._listener.feed(self._waiting)
        chances, places = self._chances.before(chances), self._places.before(places)
        return Odds(now - DELAY_S - len(chances) * TICK_S, chances, places, self._colours.before(colours))

    def _act(self, odds: Odds, now: float) -> None:
        self._lattice.step(odds.chances[-STEP_TICKS:])
        # The newest ticks may hold only the first half of a beat's peak.
        heard_until = odds.start_s + (len(odds.chances) - REACH_TICKS - TICKS_A_FRAME) * TICK_S
        if grid := self._fit(odds, heard_until):
            self._steer(grid, now)
        self._vote(odds, heard_until)

    def _fit(self, odds: Odds, until: float) -> EvenGrid | None:
        """The line through the current run of beats, if they are clear enough. Sets the confidence."""
        beats = self._lattice.beats()
        start = max((index for index, beat in enumerate(beats) if beat.fresh), default=0)
        times, sureness = odds.locate(np.array([beat.time for beat in beats[start:] if beat.time < until]))
        clarity = statistics.median(sureness[-RECENT_BEATS:].tolist()) if len(times) >= FEWEST_BEATS else 0.0
        self._confidence = min(max((clarity - 0.1) / 0.6, 0.0), 1.0)
        self._coasting = self._confidence < (TRUSTED_AGAIN if self._coasting else TRUSTED)
        if self._coasting:
            return None
        numbers = np.arange(len(times), dtype=np.float64)
        for forget_s in FORGET_S:
            grid = EvenGrid.fit(numbers, times, sureness**2 * np.exp((times - until) / forget_s))
            misses = (times - grid.times(numbers))[-3:]
            if sureness[-3:].min() < SURE or (misses.min() < LAG_S and misses.max() > -LAG_S):
                break
        return grid

    def _steer(self, grid: EvenGrid, now: float) -> None:
        """Take on a grid, numbered so that the count has the least way to go."""
        count = self._count(now)
        renumbering = round(count - grid.count(now))
        grid = EvenGrid(grid.origin - renumbering * grid.period, grid.period)
        moved_beats = abs(grid.count(now) - self._grid.count(now))
        if moved_beats > NEW_GRID_BEATS or abs(grid.period / self._grid.period - 1) > NEW_TEMPO:
            self._votes[:] = 0
        self._grid, self._lead_beats, self._lead_time = grid, count - grid.count(now), now

    def _vote(self, odds: Odds, until: float) -> None:
        numbers = self._grid.numbers(until - STEP_S, until)
        self._votes *= math.exp(-STEP_S / BAR_MEMORY_S)
        for number in numbers:
            past = number + np.arange(-2 * CONTEXT_BEATS, 1.0)
            times, whole = self._grid.times(past), past.astype(np.int64)
            self._votes += odds.bar_votes(times[-1:], whole[-1:])[0]
            self._votes += self._confidence * odds.change_votes(times, whole)[CONTEXT_BEATS]
        if self._votes.max() > self._votes[self._downbeat] + BAR_MARGIN:
            self._downbeat = int(self._votes.argmax())
