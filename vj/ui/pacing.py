"""When to draw the next frame, and when it will be seen."""

import statistics
from collections import deque

USUAL_RATE = 60
AHEAD_OF_SCREEN = 1.01
"""The limiter runs a little fast, so that where the screen sets the pace it never holds a frame back."""
LATE_INTERVALS = 1.5


class Pacing:
    def __init__(self) -> None:
        self.late = 0
        """How many frames have missed their turn."""
        self._delays: deque[float] = deque([0.0], maxlen=15)
        self._shown: deque[float] = deque(maxlen=USUAL_RATE)
        self._due = 0.0

    @property
    def rate(self) -> float:
        """Frames a second, lately."""
        return (len(self._shown) - 1) / (self._shown[-1] - self._shown[0]) if len(self._shown) > 1 else 0

    def appears(self, started: float) -> float:
        """When a frame that is started now will be on the screen, going by the last few."""
        return started + statistics.median(self._delays)

    def shown(self, started: float, now: float, screen_rate: float | None) -> float:
        """Returns when to start the next frame."""
        interval = 1 / ((screen_rate or USUAL_RATE) * AHEAD_OF_SCREEN)
        self.late += bool(self._shown) and now - self._shown[-1] > LATE_INTERVALS * interval
        self._delays.append(now - started)
        self._shown.append(now)
        self._due = max(self._due + interval, started + interval / 2)
        return self._due
