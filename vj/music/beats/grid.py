"""Equally spaced beats, and how to fit them to the beats that were heard."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from vj.model.sound import Floats

STRAY_S = 0.01
"""A beat this far off the line counts half."""
REFITS = 3


@dataclass(frozen=True)
class EvenGrid:
    origin: float
    """The time of beat 0."""
    period: float

    @classmethod
    def fit(cls, numbers: Floats, times: Floats, weights: Floats) -> Self:
        """The line through numbered beats, little moved by strays. Needs two different numbers."""
        trust = weights = weights + 1e-9
        for _ in range(REFITS):
            shares = trust / trust.sum()
            spread, centre = numbers - shares @ numbers, shares @ times
            period = (shares * spread) @ (times - centre) / (shares @ spread**2)
            trust = weights / (1 + ((times - centre - period * spread) / STRAY_S) ** 2)
        return cls(float(centre - period * (shares @ numbers)), float(period))

    def count(self, time: float) -> float:
        return (time - self.origin) / self.period

    def numbers(self, start: float, stop: float) -> Floats:
        """Of the beats from `start` up to `stop`."""
        return np.arange(np.ceil(self.count(start)), np.ceil(self.count(stop)), dtype=np.float64)

    def times[Numbers: (float, Floats)](self, numbers: Numbers) -> Numbers:
        return self.origin + numbers * self.period
