"""Loudness, onsets and the spectrum, measured the same way for tracks and for live input."""

import numpy as np
from numpy.typing import NDArray

from vj.model.features import ROWS_A_SECOND
from vj.model.moment import SPECTRUM_BANDS
from vj.model.sound import RATE, Floats, Samples
from vj.music.spectra import band_matrix

WINDOW, HOP = 1024, RATE // ROWS_A_SECOND
SPECTRUM_WINDOW = 4096

SILENCE = 1e-4
"""An amplitude of -80 dBFS."""
FAINTEST_BANDS = np.array([1, 0.1, 0.15, 0.03])
"""A band's full scale is at least this share of the whole, or leakage from another would look like music."""
RELEASE_S, HIT_DECAY_S = 0.1, 0.12
BEFORE = range(3, 9)
"""An onset is a rise above the rows this many back: before its attack, and for a whole bass wave."""
FAINTEST_HIT = 0.4
"""The rise of a full hit is at least this share of the band's loudness, or a steady sound would flicker."""
HIT_RANGE = (0.3, 0.8)
"""Of the rise of the usual strong onset: less is no hit, and more is a full one."""
SPECTRUM_DB = 60

_EDGES_HZ = np.array([25, 150, 300, 600, 1200, 3000, 6000, 10_000, 16_000], float)
_HANN_BANDWIDTH = 1.5
_PARTS = band_matrix(WINDOW, _EDGES_HZ) / _HANN_BANDWIDTH
_BANDS = np.array([[1] * 8, [1] + [0] * 7, [0] + [1] * 4 + [0] * 3, [0] * 5 + [1] * 3], np.float32).T
"""Which parts make up level, bass, mid and high."""
_SPECTRUM = band_matrix(SPECTRUM_WINDOW, np.geomspace(30, 16_000, SPECTRUM_BANDS + 1)) / _HANN_BANDWIDTH


class BandMeter:
    """Takes the rows of `WINDOW`-sample spectra in order."""

    def __init__(self) -> None:
        self._before: Samples = np.zeros((BEFORE[-1], len(_BANDS)), np.float32)

    def measure(self, rows: Samples) -> tuple[Samples, Samples]:
        """Each band's amplitude and its rise, a row for each row. Silence is exactly 0."""
        parts = np.sqrt(np.square(rows) @ _PARTS)
        both = np.concatenate([self._before, parts])
        self._before = both[len(parts) :]
        earlier = np.maximum.reduce([both[BEFORE[-1] - back :][: len(parts)] for back in BEFORE])
        amplitudes, rises = _gather(parts), _gather(np.maximum(parts - earlier, 0))
        audible = amplitudes[:, :1] > SILENCE
        return amplitudes * audible, rises * audible


def _gather(parts: Samples) -> Samples:
    return np.asarray(np.sqrt(np.square(parts) @ _BANDS))


def full_scale(amplitudes: Floats, rises: Floats) -> tuple[Floats, Floats]:
    """The amplitudes and rises that count as 1, given those of the music's usual peaks."""
    amplitudes = np.maximum(amplitudes, np.maximum(amplitudes[0] * FAINTEST_BANDS, SILENCE))
    return amplitudes, np.maximum(rises, FAINTEST_HIT * amplitudes)


def hit_strength(relative_rise: Floats) -> Floats:
    return ((relative_rise - HIT_RANGE[0]) / (HIT_RANGE[1] - HIT_RANGE[0])).clip(0, 1)


def released(values: Floats, seconds: float, before: Floats | float = 0) -> Floats:
    """Rises at once and falls with this time constant, along the first axis, and comes to rest at 0."""
    ramp = (np.arange(1, len(values) + 1) / (seconds * ROWS_A_SECOND)).reshape(-1, *[1] * (values.ndim - 1))
    with np.errstate(divide="ignore"):
        held: Floats = np.log(values) + ramp
        # In place, as a long mix has millions of rows.
        np.maximum(np.maximum.accumulate(held, out=held), np.log(before), out=held)
    held -= ramp
    np.minimum(np.exp(held, out=held), 1, out=held)
    held *= held > 1e-3
    return held


def spectrum(rows: Samples, loudness: float) -> NDArray[np.uint8]:
    """From rows of `SPECTRUM_WINDOW`-sample spectra: 255 at `loudness`, and 0 at `SPECTRUM_DB` under it."""
    powers = np.square(rows) @ _SPECTRUM
    decibels = 10 * np.log10(powers / loudness**2 + 1e-12)
    levels = (1 + decibels / SPECTRUM_DB).clip(0, 1) * (powers.sum(axis=1, keepdims=True) > SILENCE**2)
    return np.asarray(levels * 255 + 0.5, np.uint8)
