"""When to draw the next frame, and when it will be seen."""

import statistics
from collections import deque

USUAL_RATE = 60
AHEAD_OF_SCREEN = 1.01
"""The limiter runs a little fast, so that where the screen sets the pace it never holds a frame back."""


class Pacing:
    def __init__(self, screen_rate: float | None) -> None:
        self._interval = 1 / ((screen_rate or USUAL_RATE) * AHEAD_OF_SCREEN)
        self._delays: deque[float] = deque([0.0], maxlen=15)
        self._due = 0.0

    def appears(self, started: float) -> float:
        """When a frame that is started now will be on the screen, going by the last few."""
        return started + statistics.median(self._delays)

    def shown(self, started: float, now: float) -> float:
        """Returns how long to wait before the next frame."""
        self._delays.append(now - started)
        self._due = max(self._due + self._interval, started + self._interval / 2)
        return max(self._due - now, 0)
