"""The levels, hits, energy and spectrum of a whole track."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vj.model.features import ROWS_A_SECOND, SPECTRA_A_SECOND, Features
from vj.model.moment import BANDS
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
    survey = Survey(sound)
    return Features(np.column_stack(list(survey.totals())), np.concatenate(list(survey.spectra())))


class Survey:
    """Gives the tables of `Features` piece by piece, as those of a long mix would fill the memory."""

    def __init__(self, sound: Sound) -> None:
        meter, first = bands.BandMeter(), 0
        amplitudes, rises = (
            [np.empty(sound.frames // bands.HOP + 1, np.float32) for _ in BANDS] for _ in range(2)
        )
        for rows in track_spectra(sound, bands.WINDOW, bands.HOP):
            for whole, part in zip([*amplitudes, *rises], np.hstack(meter.measure(rows)).T, strict=True):
                whole[first : first + len(rows)] = part
            first += len(rows)
        self._sound, self._amplitudes, self._rises = sound, amplitudes, rises
        self._loudest, self._sharpest = bands.full_scale(
            _usual_peak(amplitudes, amplitudes[0]), _usual_peak(rises, amplitudes[0])
        )

    def totals(self) -> Iterator[Floats]:
        """A column at a time, and only once."""
        attacks = _onsets(self._rises[0] / self._sharpest[0])[0]
        hits = [_onsets(self._rises.pop(0) / sharpest) for sharpest in self._sharpest]
        level = np.zeros(len(self._amplitudes[0]) + 1)
        for loudest in self._loudest:
            column = _total(bands.released((self._amplitudes.pop(0) / loudest).clip(0, 1), bands.RELEASE_S))
            level += column
            yield column
        for rows, strengths in hits:
            yield _total(_hits(rows, strengths, attacks, len(level) - 1))
        yield _total(_energy(level))

    def spectra(self) -> Iterator[NDArray[np.uint8]]:
        """Some rows at a time."""
        for rows in track_spectra(self._sound, bands.SPECTRUM_WINDOW, RATE // SPECTRA_A_SECOND):
            yield bands.spectrum(rows, self._loudest[0])


def _total(values: Floats) -> Floats:
    total = np.zeros(len(values) + 1)
    values.cumsum(out=total[1:])
    return total


def _usual_peak(values: list[Samples], level: Samples) -> Floats:
    """Of each band. Silent seconds do not count, so that a long silence does not turn the music up."""
    seconds = np.arange(0, len(level), ROWS_A_SECOND)
    peaks = np.column_stack([np.maximum.reduceat(band, seconds) for band in values])
    peaks = peaks[np.maximum.reduceat(level, seconds) > 0]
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


def _hits(rows: Rows, strengths: Floats, attacks: Rows, length: int) -> Floats:
    if len(attacks):
        # A kick's pitch takes a moment to fall into the bass. Its hit belongs to the click that began it.
        began = attacks[(np.searchsorted(attacks, rows, "right") - 1).clip(0)]
        rows = np.where((began <= rows) & (rows - began <= ATTACK_ROWS), began, rows)
    peaks = np.zeros(length)
    for offset in PLATEAU_ROWS:
        np.maximum.at(peaks, (rows + offset).clip(0, len(peaks) - 1), strengths)
    return bands.released(peaks, bands.HIT_DECAY_S)


def _energy(total_level: Floats) -> Floats:
    """The mean level of the last few seconds, against that of the track's fullest stretches."""
    rows, means = ENERGY_S * ROWS_A_SECOND, total_level[1:].copy()
    means[rows:] -= total_level[1:-rows]
    means /= rows
    fullest = np.percentile(means[means > 0], 95) if means.any() else 1
    return np.asarray((means / fullest).clip(0, 1))
