"""A slow, bare pulse, such as a metronome's. The tracker hears too little in one, or fills in its gaps."""

import numpy as np

from vj.model.features import ROWS_A_SECOND, Features
from vj.model.grid import Grid
from vj.model.moment import FEATURES
from vj.music.features import PLATEAU_ROWS

PERIODS_S = (0.6, 1.02)
FEWEST_ONSETS, ON_TIME_S, ON_TIME_SHARE = 8, 0.015, 0.95
RISE = 0.1


def bare_pulse(features: Features) -> Grid | None:
    """If nearly every onset of the track lies on one slow, even grid, and nearly every beat has one."""
    hits = np.diff(features.totals[:, FEATURES.index("level_hit")], prepend=0)
    onsets = (np.flatnonzero(np.diff(hits) > RISE) - PLATEAU_ROWS.start) / ROWS_A_SECOND
    if len(onsets) < FEWEST_ONSETS or not PERIODS_S[0] < (gap := np.median(np.diff(onsets))) < PERIODS_S[1]:
        return None
    numbers = np.r_[0, np.rint(np.diff(onsets) / gap).cumsum()]
    period, first = np.polyfit(numbers, onsets, 1)
    on_time = abs(onsets - first - period * numbers) < ON_TIME_S
    if on_time.sum() < ON_TIME_SHARE * max(len(onsets), numbers[-1]):
        return None
    return Grid.steady(60 / float(period), float(first))
