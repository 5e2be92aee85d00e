"""How full the music is: the measure that tells a drop from a breakdown, for tracks and for live input."""

from functools import cache

import numpy as np

from vj.model.sound import Floats, Samples
from vj.music.spectra import band_matrix

WINDOW = 2048
"""Samples in a spectrum: the fewest that keep the bass apart from the chords."""
EDGES_HZ = (35, 120, 400, 3000, 16_000)
BASS, LOW_MID, MID, HIGH = range(4)
WEIGHTS = (0.4, 0.2, 0.2, 0.2)
"""What each band counts for. The bass is what makes a drop."""
RANGE_DB = 30
"""A band this far under the loudest is absent, and it does not matter by how much."""
BASS_SHARE_DB = -9
"""The bass of a drop is at most this far under the loudest band."""
SILENCE_DB = -120


@cache
def _bands() -> Samples:
    bands = band_matrix(WINDOW, np.array(EDGES_HZ, float))
    bands[:2] = 0  # The window spreads a DC offset over these bins.
    return bands


def band_powers(spectra: Samples) -> Samples:
    """The power in each band, for each row of magnitudes."""
    return np.square(spectra) @ _bands()


def decibels(powers: Floats) -> Floats:
    """The level of each band, along the last axis."""
    levels = 10 * np.log10(np.maximum(powers, 10 ** (SILENCE_DB / 10)))
    return np.asarray(np.maximum(levels, levels.max(axis=-1, keepdims=True) - RANGE_DB))


def fullness(levels: Floats) -> Floats:
    """In dB. As a mean of logarithms it is high only when every band is filled."""
    return levels @ np.array(WEIGHTS)


def is_bass_heavy(levels: Floats) -> bool:
    return bool(levels[BASS] - levels.max() >= BASS_SHARE_DB)
