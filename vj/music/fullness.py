"""How full the music is: the measure that tells a drop from a breakdown, for tracks and for live input."""

from functools import cache

import numpy as np

from vj.model.sound import Floats, Samples
from vj.music.spectra import band_matrix

WINDOW = 2048
"""Samples in a spectrum: the fewest that keep the bass apart from the chords."""
HOP = WINDOW // 2
BANDS = 4
EDGES_HZ = (35, 120, 400, 3000, 16_000)
BASS, MID, HIGH = 0, 2, 3
WEIGHTS = np.array([0.4, 0.2, 0.2, 0.2])
"""What each band counts for. The bass is what makes a drop."""
RANGE_DB = 30
"""A band this far under the loudest is absent, and it does not matter by how much."""
BASS_SHARE_DB = -9
"""The bass of a drop is at most this far under the loudest band."""
SILENCE_DB = -120
TILT_DB = 1.5
"""In a drop the bass gains this much more than some other band, or it is only a fader that moved."""
FALL_DB = 2.5
"""The least loss of fullness that is a breakdown."""


@cache
def _bands() -> Samples:
    bands = band_matrix(WINDOW, np.array(EDGES_HZ, float))
    bands[:2] = 0  # The window spreads a DC offset over these bins.
    return bands


def band_amplitudes(spectra: Samples) -> Samples:
    """One row for each row of magnitudes. Average these and not powers, so that a lone kick is not full."""
    # One broken sample of a float input would otherwise spoil every level that follows.
    return np.asarray(np.nan_to_num(np.sqrt(np.square(spectra) @ _bands()), posinf=0))


def decibels(amplitudes: Floats) -> Floats:
    """The level of each band, along the last axis."""
    levels = 20 * np.log10(np.maximum(amplitudes, 10 ** (SILENCE_DB / 20)))
    return np.asarray(np.maximum(levels, levels.max(axis=-1, keepdims=True) - RANGE_DB))


def fullness(levels: Floats) -> Floats:
    """In dB. As a mean of logarithms it is high only when every band is filled."""
    return np.asarray(levels @ WEIGHTS)


def bass_arrives(before: Floats, after: Floats) -> bool:
    """Whether a change of levels has the shape of a drop, however small."""
    gain = after - before
    return bool(gain[BASS] >= gain.min() + TILT_DB and after[BASS] >= after.max() + BASS_SHARE_DB)
