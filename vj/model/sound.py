"""Sound as the analysis sees it."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

RATE = 48_000
"""Samples a second. Every track is analysed at this rate, whatever the device plays at."""

Samples = NDArray[np.float32]
Floats = NDArray[np.float64]


class Sound(Protocol):
    """A track that is read a stretch at a time, because two hours of it do not belong in memory."""

    @property
    def frames(self) -> int: ...

    def mono(self, start: int, stop: int) -> Samples:
        """The samples from `start` up to `stop`, from -1 to 1, with zeros outside the track."""
