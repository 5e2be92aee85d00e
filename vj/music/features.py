"""The levels, hits, energy and spectrum of a whole track."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vj.model.features import ROWS_A_SECOND, SPECTRA_A_SECOND, Features
from vj.model.moment import BANDS, FEATURES
from vj.model.sound import RATE, Floats, Samples, Sound
from vj.music import bands
from vj.music.spectra import track_spectra

USUAL_PEAK = 85
"""The percentile of each second's peak that counts as full scale."""
APART_ROWS, ATTACK_ROWS = 8, 5
"""An onset is the largest rise within 40 ms, and its attack began at most 25 ms before."""
PLATEAU_ROWS = range(-1, 3)
"""A hit stays at its peak for these rows about its onset: long enough for a frame at 60 Hz to land on it."""
ENERGY_S = 4

Rows = NDArray[np.intp]


def measure_features(sound: Sound) -> Features:
    meter = bands.BandMeter()
    chunks = [meter.measure(rows) for rows in track_spectra(sound, bands.WINDOW, bands.HOP)]
    amplitudes, rises = (np.concatenate(part) for part in zip(*chunks, strict=True))
    del chunks
    loudest, sharpest = bands.full_scale(_usual_peak(amplitudes, amplitudes), _usual_peak(rises, amplitudes))

    totals = np.zeros((len(amplitudes) + 1, len(FEATURES)))
    attacks = _onsets(rises[:, 0] / sharpest[0])[0]
    for band in range(len(BANDS)):
        levels = bands.released((amplitudes[:, band] / loudest[band]).clip(0, 1), bands.RELEASE_S)
        totals[1:, band] = levels.cumsum()
        totals[1:, len(BANDS) + band] = _hits(rises[:, band] / sharpest[band], attacks).cumsum()
    totals[1:, -1] = _energy(totals[:, : len(BANDS)].sum(axis=1)).cumsum()

    spectra = track_spectra(sound, bands.SPECTRUM_WINDOW, RATE // SPECTRA_A_SECOND)
    return Features(totals, np.concatenate([bands.spectrum(rows, loudest[0]) for rows in spectra]))


def _usual_peak(values: Samples, amplitudes: Samples) -> Floats:
    """Silent seconds do not count, so that a long silence does not turn the music up."""
    seconds = np.arange(0, len(values), ROWS_A_SECOND)
    peaks = np.maximum.reduceat(values, seconds)[np.maximum.reduceat(amplitudes[:, 0], seconds) > 0]
    return np.percentile(peaks, USUAL_PEAK, axis=0).astype(float) if len(peaks) else np.zeros(len(BANDS))


def _onsets(rises: Floats) -> tuple[Rows, Floats]:
    """The row at which each onset is half way up, and its strength."""
    padded = np.pad(rises, APART_ROWS)
    peaks = np.flatnonzero(rises > bands.HIT_RANGE[0])
    peaks = peaks[sliding_window_view(padded, 2 * APART_ROWS + 1)[peaks].argmax(axis=1) == APART_ROWS]
    attack = sliding_window_view(padded, ATTACK_ROWS + 1)[peaks + APART_ROWS - ATTACK_ROWS]
    return peaks - ATTACK_ROWS + (attack >= attack[:, -1:] / 2).argmax(axis=1), bands.hit_strength(
        rises[peaks]
    )


def _hits(rises: Floats, attacks: Rows) -> Floats:
    rows, strengths = _onsets(rises)
    if len(attacks):
        # A kick's pitch takes a moment to fall into the bass. Its hit belongs to the click that began it.
        began = attacks[(np.searchsorted(attacks, rows, "right") - 1).clip(0)]
        rows = np.where((began <= rows) & (rows - began <= ATTACK_ROWS), began, rows)
    peaks = np.zeros(len(rises))
    for offset in PLATEAU_ROWS:
        np.maximum.at(peaks, (rows + offset).clip(0, len(peaks) - 1), strengths)
    return bands.released(peaks, bands.HIT_DECAY_S)


def _energy(total_level: Floats) -> Floats:
    """The mean level of the last few seconds, against that of the track's fullest stretches."""
    rows = np.arange(1, len(total_level))
    earlier = (rows - ENERGY_S * ROWS_A_SECOND).clip(0)
    means = (total_level[rows] - total_level[earlier]) / (ENERGY_S * ROWS_A_SECOND)
    fullest = np.percentile(means[means > 0], 95) if means.any() else 1
    return np.asarray((means / fullest).clip(0, 1))
