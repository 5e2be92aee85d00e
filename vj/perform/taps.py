"""A tempo and a beat from taps."""

import statistics

from vj.model.tempo import Tempo

LONGEST_GAP_S = 2.0
SHORTEST_GAP_S = 0.15
"""Anything quicker is a pad's bounce."""
FEWEST, MOST = 3, 16


class Taps:
    def __init__(self) -> None:
        self._times: list[float] = []

    def tap(self, time: float) -> Tempo | None:
        """From the third tap of a run on, the line through them, with beat 0 at the newest."""
        gap = time - self._times[-1] if self._times else -1
        if 0 <= gap < SHORTEST_GAP_S:
            return None
        self._times = [*self._times[1 - MOST :], time] if 0 < gap < LONGEST_GAP_S else [time]
        if len(self._times) < FEWEST:
            return None
        period, newest = statistics.linear_regression(range(1 - len(self._times), 1), self._times)
        return Tempo(0, newest, 60 / period)
