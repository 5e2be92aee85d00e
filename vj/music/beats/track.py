"""The beats and downbeats of a whole track."""

from dataclasses import dataclass

import numpy as np

from vj.model.position import BEATS_A_BAR
from vj.model.sound import RATE, Floats, Samples, Sound
from vj.music.beats.cues import TICK_S
from vj.music.beats.lattice import STEP, STEP_TICKS, Beat, Lattice
from vj.music.beats.odds import DELAY_S, Indexes, Listener, Odds
from vj.music.beats.straighten import bent_grid, exact_grid, window_sums

CHUNK = 12 * STEP
SETTLED_STEPS = 256
"""The search has made up its mind about whatever lies this far back, about a minute."""
CLEAR_BEATS = 4.0
"""A run is music with a beat if some eight bars of it are worth this many certain beats."""
EARLY_S = 0.02
"""A beat this little before the start of the file is the one that the file starts on."""
RESTART_COST = 120.0
"""The votes that it takes to restart the bar, as a beat-matched mix may: more than any one change gives."""
SHORTEST_BEAT_S = 0.25


@dataclass(frozen=True)
class Beats:
    times: Floats
    """Seconds, rising, from the start of the track to its end. Empty if it has no beat."""
    downbeats: Indexes
    """Indexes into `times`."""


def find_beats(sound: Sound) -> Beats:
    odds = _listen(sound)
    times, downbeats = np.zeros(0), np.zeros(0, np.int64)
    for grid in _grids(odds, sound.frames / RATE):
        downbeats = np.append(downbeats, len(times) + _downbeats(odds, grid))
        times = np.append(times, grid)
    return Beats(times, downbeats)


def _listen(sound: Sound) -> Odds:
    listener, end = Listener(), int(np.ceil((sound.frames + DELAY_S * RATE) / STEP)) * STEP
    tables: list[Samples] = []
    for start in range(0, end, CHUNK):
        stop = min(start + CHUNK, end)
        parts = listener.feed(sound.mono(start, stop))
        # Made once at their full length, as joining the parts of a long mix would take twice the memory.
        tables = tables or [
            np.empty((len(part) * end // stop, *part.shape[1:]), part.dtype) for part in parts
        ]
        for table, part in zip(tables, parts, strict=True):
            table[len(table) * start // end :][: len(part)] = part
    return Odds(-DELAY_S, *tables)


def _search(odds: Odds) -> list[Beat]:
    """The best run of beats, settled a stretch at a time to keep the memory small."""
    lattice, steps = Lattice(3 * SETTLED_STEPS), odds.chances.reshape(-1, STEP_TICKS)
    beats: list[Beat] = []
    for count, chances in enumerate(steps, 1):
        lattice.step(chances)
        if count % SETTLED_STEPS == 0 or count == len(steps):
            settled_s = (count - 2 * SETTLED_STEPS) * STEP_TICKS * TICK_S + odds.start_s
            while beats and beats[-1].time > settled_s:
                beats.pop()
            newer = lattice.beats()
            if beats:
                newer = [beat for beat in newer if beat.time > beats[-1].time + SHORTEST_BEAT_S]
            beats += newer
    return beats


def _grids(odds: Odds, duration: float) -> list[Floats]:
    """The beats of each stretch that has a grid of its own. Together they cover the track."""
    beats = _search(odds)
    times, sureness = odds.locate(np.array([beat.time for beat in beats]))
    weights = sureness**2
    runs = np.split(np.arange(len(beats)), [index for index, beat in enumerate(beats) if beat.fresh])
    runs = [run for run in runs if len(run) and window_sums(weights[run]).max() >= CLEAR_BEATS]
    if not runs:
        return []
    if exact_grid(times[everything := np.concatenate(runs)], weights[everything]):
        runs = [everything]

    grids, start = [], -EARLY_S
    for run, stop in zip(
        runs, [*(times[run[0]] - SHORTEST_BEAT_S for run in runs[1:]), duration], strict=True
    ):
        if exact := exact_grid(times[run], weights[run]):
            grids.append(exact.times(exact.numbers(start, stop)))
        else:
            grids.append(bent_grid(times[run], weights[run], start, stop))
        start = stop + SHORTEST_BEAT_S * 0.8
    return [grid for grid in grids if len(grid)]


def _downbeats(odds: Odds, times: Floats) -> Indexes:
    """A Viterbi search over the four ways to lay bars on these beats."""
    numbers = np.arange(len(times))
    totals, score = odds.bar_votes(times, numbers) + odds.change_votes(times, numbers), np.zeros(BEATS_A_BAR)
    for total in totals:
        total += np.maximum(score, score.max() - RESTART_COST)
        score = total
    remainders, remainder = np.zeros_like(numbers), score.argmax()
    for number in numbers[::-1]:
        if totals[number, remainder] < totals[number].max() - RESTART_COST:
            remainder = totals[number].argmax()
        remainders[number] = remainder
    return np.flatnonzero(numbers % BEATS_A_BAR == remainders)
