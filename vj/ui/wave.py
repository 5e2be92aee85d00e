"""A track's waveform as pixels: bass, mids and highs over each other."""

import numpy as np

from vj.model.features import Features
from vj.model.sound import Floats

Rgba = tuple[int, int, int, int]
BAND_COLOURS = ((44, 104, 222, 255), (236, 162, 62, 255), (240, 238, 232, 255))
BAND_HEIGHTS = (0.92, 0.6, 0.3)


def band_heights(features: Features, start: float, duration: float, columns: int) -> Floats:
    """For each column and band, from 0 to 1."""
    return features.overview(duration, columns, start)[:, 1:] * BAND_HEIGHTS


def paint_wave(heights: Floats, rows: int, background: Rgba) -> bytes:
    colours = np.array([background, *BAND_COLOURS], np.uint8).view(np.uint32)[:, 0]
    distance = abs(np.linspace(-1, 1, rows, dtype=np.float32))[: (rows + 1) // 2, None]
    half = np.full((len(distance), len(heights)), colours[0])
    for band, colour in zip(heights.T.astype(np.float32), colours[1:], strict=True):
        np.copyto(half, colour, where=distance < band)
    return half.tobytes() + half[: rows // 2][::-1].tobytes()
