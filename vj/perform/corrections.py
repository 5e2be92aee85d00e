"""One-action corrections of a track's beat grid."""

import numpy as np

from vj.model.address import CONTROLS
from vj.model.grid import Grid
from vj.model.position import BEATS_A_BAR
from vj.model.problem import warn

_BPM = CONTROLS["tempo/bpm"]


def corrected(grid: Grid, correction: str, value: float, position: float, duration: float) -> Grid:
    """`correction` is the end of a `tempo/` address. Music with no beat starts from the calm grid."""
    if not grid.has_beat:
        grid = Grid.steady(60 / grid.beat_ruler.count(0).seconds, 0)
    beats, bars = grid.beat_ruler, grid.bar_ruler
    # With a bar to spare at either end, a beat that a correction moves into the track is there to be moved.
    first, last = int(bars.count(0).value) - 2, int(bars.count(duration).value) + 2
    downbeats = np.array([round(beats.count(bars.time(bar)).value) for bar in range(first, last + 1)], float)
    numbers = np.arange(downbeats[0], downbeats[-1] + 1, dtype=float)
    bpm, step, shift, anchor = grid.bpm or 0, 1.0, 0.0, None
    match correction:
        case "bpm":
            return steady(_BPM.fit(value), bars.nearest(position), duration)
        case "double" if 2 * bpm <= _BPM.high:
            step, anchor = 0.5, round(beats.count(bars.nearest(position)).value)
        case "halve" if bpm / 2 >= _BPM.low:
            step, anchor = 2, round(beats.count(bars.nearest(position)).value)
        case "double" | "halve":
            warn(f"a tempo stays between {_BPM.low:g} and {_BPM.high:g} BPM")
        case "downbeat":
            anchor = round(beats.count(position).value)
        case "shift":
            numbers, downbeats = numbers + 0.5, downbeats + 0.5
        case "nudge":
            shift = value
    if anchor is not None:
        steps = np.arange((numbers[0] - anchor) // step - 8, (numbers[-1] - anchor) // step + 8)
        numbers = anchor + steps * step
        downbeats = numbers[steps % BEATS_A_BAR == 0]
    times = np.array([beats.time(number) for number in numbers]) + shift
    moved = Grid(tuple(times.tolist()), tuple(np.searchsorted(numbers, downbeats).tolist()))
    return _within(moved, duration)


def steady(bpm: float, downbeat: float, duration: float) -> Grid:
    return _within(Grid.steady(bpm, downbeat), duration)


def _within(grid: Grid, duration: float) -> Grid:
    """Written out over the track, so that bar 1 is its first downbeat. A very short one gets two bars."""
    return grid.spanning(max(duration, 2 * grid.bar_ruler.count(0).seconds))
