"""How often the console is drawn. Where that is slow, the audience's picture comes first."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

SHORTEST_S, LONGEST_S = 0.028, 0.2
"""From one turn to the next. The shortest is every other frame at 60 Hz."""
SHARE = 1 / 8
"""Of the time, while no hand is on it."""
LEEWAY_S = 0.004
"""The picture makes up for so short a delay within a frame."""


class Turns:
    def __init__(self) -> None:
        self._last = 0.0
        self._costs = deque([0.0] * 5, maxlen=5)

    def is_due(self, now: float, in_hand: bool) -> bool:
        fair_s = 0 if in_hand else median(self._costs) / SHARE
        return now - self._last >= min(max(fair_s, SHORTEST_S), LONGEST_S)

    @contextmanager
    def take(self, now: float, due: float) -> Iterator[float]:
        """Gives the time since the last. One that ends by when the next picture is `due` is free."""
        began, passed, self._last = time.perf_counter(), now - self._last, now
        yield min(passed, LONGEST_S)
        ended = time.perf_counter()
        self._costs.append((ended - began) * (ended > due + LEEWAY_S))
