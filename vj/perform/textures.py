"""The sound as textures, each a function of the moment alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vj.model.media import Pixels
from vj.model.moment import SPECTRUM_BANDS, WAVEFORM_SAMPLES, Moment
from vj.model.shader import TICKS_A_SECOND
from vj.model.sound import RATE, Samples

WINDOW = 2048
SITE_BINS, SITE_SMOOTHING, SITE_DB = 512, 0.8, (-100, -30)
"""Shadertoy's, which are those of a browser's analyser."""
SITE_FRAMES = 44
"""Smoothing takes the loudest bin off the scale in this many frames."""

_BLACKMAN = np.blackman(WINDOW + 1)[:-1].astype(np.float32)
_FADING = ((1 - SITE_SMOOTHING) * SITE_SMOOTHING ** np.arange(SITE_FRAMES)[::-1]).astype(np.float32)


def sound_texture(name: str, moment: Moment) -> Pixels:
    kind, _, count = name.partition(":")
    if kind == "spectrum":
        return Pixels((SPECTRUM_BANDS, 1), "levels", moment.spectrum)
    if kind == "shadertoy":
        return _shadertoy(moment)
    width = int(count or WAVEFORM_SAMPLES)
    if kind == "fft":
        row = _bins(moment, width)
    else:
        row = moment.samples(-(width // 2), width - width // 2)
        row = np.asarray((row + 1) / 2) if kind == "wave" else row
    return Pixels((width, 1), "samples", row.astype(np.float32).tobytes(), grey=kind != "waveform")


def _magnitudes(windows: Samples) -> Samples:
    return np.abs(np.fft.rfft(windows * _BLACKMAN, norm="forward"))


def _shadertoy(moment: Moment) -> Pixels:
    """The site smooths from frame to frame. Here those frames are looked up, so a seek gives the same."""
    hop = RATE // TICKS_A_SECOND
    windows = sliding_window_view(moment.samples(-WINDOW - (SITE_FRAMES - 1) * hop, 0), WINDOW)[::hop]
    decibels = 20 * np.log10(_FADING @ _magnitudes(windows)[:, :SITE_BINS] + 1e-10)
    rows = [255 * (decibels - SITE_DB[0]) / (SITE_DB[1] - SITE_DB[0]), 128 * (1 + windows[-1, :SITE_BINS])]
    return Pixels((SITE_BINS, 2), "levels", np.clip(rows, 0, 255).astype(np.uint8).tobytes())


def _bins(moment: Moment, count: int) -> Samples:
    """Evenly up to half the rate. The root of the amplitude, so that the highs can be seen at all."""
    amplitudes = _magnitudes(moment.samples(-WINDOW // 2, WINDOW // 2))[:-1] * 2 / _BLACKMAN.mean()
    peaks = np.maximum.reduceat(amplitudes, np.arange(count) * len(amplitudes) // count)
    return np.asarray(np.sqrt(peaks).clip(0, 1))
