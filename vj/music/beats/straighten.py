"""From beats as they were heard to a grid: an exact one where that fits, else one that bends."""

import numpy as np
from numpy.typing import NDArray

from vj.model.sound import Floats
from vj.music.beats.grid import EvenGrid

WINDOW_BEATS = 32
ON_GRID_S = 0.025
ON_GRID_SHARE, ON_GRID_SHARE_IN_A_WINDOW = 0.7, 0.4
"""Of the beats of a steady track. A passage heard in dotted eighths still has every other one on the grid."""
STRAY_BEATS = 4
SAG_S = 0.015
"""Beats that bow this far from the line, between its ends and its middle, have a drifting tempo."""
BEND_BEATS = 3
"""The width of the bell curve within which a bending grid is straight."""
HEARD_WEIGHT = 0.1


def window_sums(weights: Floats) -> Floats:
    return np.convolve(weights, np.ones(min(WINDOW_BEATS, len(weights))), "valid")


def exact_grid(times: Floats, weights: Floats) -> EvenGrid | None:
    """The one grid that explains all these beats, if any. Passages heard on the off-beat do not spoil it."""
    first = int(window_sums(weights).argmax())
    seed = slice(first, first + WINDOW_BEATS)
    grid = EvenGrid.fit(np.arange(len(times), dtype=np.float64)[seed], times[seed], weights[seed])
    # Each fit is good enough to number the beats a little further out.
    reach = WINDOW_BEATS / 2
    while reach < 2 * len(times):
        reach *= 1.5
        numbers, on_grid = _half_beats(grid, times)
        near = on_grid & (np.abs(np.arange(len(times)) - first - WINDOW_BEATS / 2) < reach)
        if len(np.unique(numbers[near])) < 2:
            return None
        grid = EvenGrid.fit(numbers[near], times[near], weights[near])

    numbers, on_grid = _half_beats(grid, times)
    explained = weights * on_grid
    strays = window_sums(weights - explained / ON_GRID_SHARE_IN_A_WINDOW)
    if strays.max() > STRAY_BEATS or explained.sum() < ON_GRID_SHARE * weights.sum():
        return None
    if abs(_sag(times - grid.times(numbers), explained)) > SAG_S:
        return None
    off_beat = explained @ (numbers % 1 != 0) > explained.sum() / 2
    return EvenGrid(grid.origin + off_beat * grid.period / 2, grid.period)


def _sag(misses: Floats, weights: Floats) -> float:
    powers = np.vander(np.linspace(-1, 1, len(misses)), 3)
    return float(np.linalg.lstsq(powers * weights[:, None], misses * weights)[0][0])


def _half_beats(grid: EvenGrid, times: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    numbers = np.rint(2 * (times - grid.origin) / grid.period) / 2
    return numbers, np.abs(times - grid.times(numbers)) < ON_GRID_S


def bent_grid(times: Floats, weights: Floats, start: float, stop: float) -> Floats:
    """One run of beats smoothed, carried evenly through its gaps, and continued to `start` and `stop`."""
    numbers = np.arange(len(times), dtype=np.float64)
    heard = np.flatnonzero(weights >= min(HEARD_WEIGHT, np.sort(weights)[-2]))
    lines = [_line_around(index, numbers, times, weights) for index in heard.tolist()]
    smooth = [line.times(float(index)) for line, index in zip(lines, heard, strict=True)]
    before, after = (
        lines[0].numbers(start, smooth[0] - ON_GRID_S),
        lines[-1].numbers(smooth[-1] + ON_GRID_S, stop),
    )
    within = np.interp(np.arange(heard[0], heard[-1] + 1), heard, smooth)
    grid = np.concatenate([lines[0].times(before), within, lines[-1].times(after)])
    return grid[(grid >= start) & (grid < stop)]


def _line_around(index: int, numbers: Floats, times: Floats, weights: Floats) -> EvenGrid:
    near = slice(max(index - 3 * BEND_BEATS, 0), index + 3 * BEND_BEATS + 1)
    bell = np.exp(-0.5 * ((numbers[near] - index) / BEND_BEATS) ** 2)
    return EvenGrid.fit(numbers[near], times[near], weights[near] * bell)
