"""A track's measured features, as tables that are looked up by position."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from vj.model.moment import BANDS, FEATURES, SPECTRUM_BANDS
from vj.model.sound import Floats

ROWS_A_SECOND, SPECTRA_A_SECOND = 200, 50


@dataclass(frozen=True, eq=False)
class Features:
    totals: Floats
    """A column for each of `FEATURES`: its sum before each row. A row is centred on its time."""
    spectra: NDArray[np.uint8]

    @classmethod
    def silent(cls) -> Self:
        return cls(np.zeros((2, len(FEATURES))), np.zeros((2, SPECTRUM_BANDS), np.uint8))

    def at(self, position: float) -> tuple[list[float], list[float]]:
        """The values and their integrals. Past the end there is silence."""
        row, part = divmod(max(position, 0) * ROWS_A_SECOND + 0.5, 1)
        if row >= len(self.totals) - 1:
            return [0.0] * len(FEATURES), (self.totals[-1] / ROWS_A_SECOND).tolist()
        before, after = self.totals[int(row) : int(row) + 2].tolist()
        values = [min(round(high - low, 6), 1.0) for low, high in zip(before, after, strict=True)]
        return values, [
            (low + part * value) / ROWS_A_SECOND for low, value in zip(before, values, strict=True)
        ]

    def spectrum(self, position: float) -> bytes:
        row, part = divmod(max(position, 0) * SPECTRA_A_SECOND, 1)
        if row >= len(self.spectra) - 1:
            return bytes(SPECTRUM_BANDS)
        between = np.array([1 - part, part]) @ self.spectra[int(row) : int(row) + 2]
        return np.asarray(between + 0.5, np.uint8).tobytes()

    def overview(self, duration: float, columns: int, start: float = 0) -> Floats:
        """The mean of each of `BANDS` over each of some equal stretches."""
        edges = (np.linspace(start, start + duration, columns + 1) * ROWS_A_SECOND + 0.5).astype(int)
        starts, stops = edges[:-1], np.maximum(edges[1:], edges[:-1] + 1)
        last, bands = len(self.totals) - 1, self.totals[:, : len(BANDS)]
        return np.asarray(
            (bands[stops.clip(0, last)] - bands[starts.clip(0, last)]) / (stops - starts)[:, None]
        )
