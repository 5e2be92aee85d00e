"""The levels, hits, energy and spectrum of a live input, under automatic gain."""

from collections import deque

import numpy as np

from vj.model.features import ROWS_A_SECOND
from vj.model.moment import BANDS, FEATURES
from vj.model.sound import RATE, Floats, Samples
from vj.music import bands
from vj.music.spectra import StreamSpectra, magnitudes

FORGET_DB_PER_S = 0.4
"""How fast the gain comes back up: slowly enough that a breakdown still looks quieter than its drop."""
HEADROOM = 0.85
"""The share of the highest recent peak that counts as full scale."""
ENERGY_S = 2.0
FULL_ENERGY = 0.55
"""The mean level of a full mix."""
DC_S = 0.5

SURELY_MUSIC, SURELY_NOT = 10 ** (-36 / 20), 10 ** (-72 / 20)
"""Between these amplitudes, sound is music only if it moves."""
SWINGS = np.array([4, 12, 2, 2])
"""How far each band must rise and fall. Noise wanders by itself in the few bins of the bass."""
SLICE_ROWS, SLICES = 8, 50
"""A swing is looked for over 50 slices of 40 ms: a beat at any tempo."""


class Gate:
    """Tells a quiet feed from hiss and hum. They are steady, or step as a cable goes in. Music swings."""

    def __init__(self) -> None:
        self.loudest = np.zeros(len(BANDS))
        self._slices: deque[Floats] = deque(maxlen=SLICES)
        self._rows: list[Samples] = []
        self._quietest, self._swings = np.inf, False

    def is_open(self, amplitudes: Samples, usual_peak: float) -> bool:
        self._rows.append(amplitudes)
        if len(self._rows) == SLICE_ROWS:
            self._slices.append(np.mean(self._rows, axis=0))
            self._rows.clear()
            slices = np.array(self._slices)
            valleys = np.maximum(np.minimum.accumulate(slices), np.minimum.accumulate(slices[::-1])[::-1])
            self._swings = bool((slices > SWINGS * valleys)[slices[:, 0] > SURELY_NOT].any())
            self.loudest, self._quietest = slices.max(axis=0), slices[:, 0].min()
        resumes = 0 < usual_peak < 2 * amplitudes[0] and amplitudes[0] > SWINGS[0] * self._quietest
        return bool(self._swings or resumes or amplitudes[0] > SURELY_MUSIC)


class Ear:
    def __init__(self) -> None:
        self.values, self.totals = np.zeros(len(FEATURES)), np.zeros(len(FEATURES))
        self.is_open = False
        """Whether there is music, and not just the noise of the line."""
        self._spectra, self._meter, self._gate = (
            StreamSpectra(bands.WINDOW, bands.HOP),
            bands.BandMeter(),
            Gate(),
        )
        self._peaks = np.zeros((2, len(BANDS)))
        self._loudness, self._dc, self._dc_samples = 1.0, 0.0, 0.0
        self._recent: Samples = np.zeros(bands.SPECTRUM_WINDOW, np.float32)

    def feed(self, block: Samples) -> None:
        self._dc_samples = min(self._dc_samples, DC_S * RATE) + len(block)
        self._dc += (float(block.mean()) - self._dc) * len(block) / self._dc_samples
        block = block - np.float32(self._dc)
        self._recent = np.concatenate([self._recent, block])[-bands.SPECTRUM_WINDOW :]
        for amplitudes, rises in zip(*self._meter.measure(self._spectra.feed(block)), strict=True):
            self._hear(amplitudes, rises)

    def spectrum(self) -> Samples:
        rows = magnitudes(self._recent, bands.SPECTRUM_WINDOW, bands.SPECTRUM_WINDOW)
        return np.asarray(bands.spectrum(rows, self._loudness)[0] * self.is_open, np.float32)

    def levelled(self, count: int) -> Samples:
        """The newest samples, after the gain."""
        return np.asarray(self._recent[-count:] * (self.is_open * 0.7 / self._loudness)).clip(-1, 1)

    def _hear(self, amplitudes: Samples, rises: Samples) -> None:
        self.is_open = self._gate.is_open(amplitudes, self._peaks[0, 0])
        levels, hits = np.zeros((2, 1, len(BANDS)))
        if self.is_open:
            forgotten = self._peaks * 10 ** (-FORGET_DB_PER_S / 20 / ROWS_A_SECOND)
            self._peaks = np.maximum(forgotten, np.array([np.maximum(amplitudes, self._gate.loudest), rises]))
            loudest, sharpest = bands.full_scale(*(HEADROOM * self._peaks))
            levels[0], hits[0] = (amplitudes / loudest).clip(0, 1), bands.hit_strength(rises / sharpest)
            self._loudness = loudest[0]
        level_values, hit_values = self.values[:-1].reshape(2, -1)
        level_values[:] = bands.released(levels, bands.RELEASE_S, level_values)
        hit_values[:] = bands.released(hits, bands.HIT_DECAY_S, hit_values)
        energy = self.values[-1] + (level_values.mean() / FULL_ENERGY - self.values[-1]) / (
            ENERGY_S * ROWS_A_SECOND
        )
        self.values[-1] = min(energy, 1) if self.is_open or energy > 0.01 else 0
        self.totals += self.values / ROWS_A_SECOND
