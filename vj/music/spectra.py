"""Short-time spectra: the front end of every analysis, for tracks and for live input."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vj.model.sound import RATE, Floats, Samples, Sound

CHUNK = 1 << 17
"""Samples transformed at once: enough to hide Python's overhead, few enough to stay in the CPU's cache."""


@cache
def _window(size: int) -> Samples:
    """A Hann window, scaled so that a full-scale sine has magnitude 1."""
    return np.asarray(np.sin(np.pi * np.arange(size) / size) ** 2 * 4, np.float32)


def magnitudes(samples: Samples, size: int, hop: int) -> Samples:
    """One row of `size // 2 + 1` magnitudes for each whole window in `samples`."""
    windows = sliding_window_view(samples, size)[::hop] * _window(size)
    # Without a norm, numpy transforms float32 in double precision, at five times the cost.
    return np.abs(np.fft.rfft(windows, norm="forward"))


def track_spectra(sound: Sound, size: int, hop: int) -> Iterator[Samples]:
    """The rows of a whole track, some at a time. Row n is centred on sample `n * hop`."""
    # Once it has freed a block this large, glibc reuses smaller ones, and stops mapping each afresh.
    np.empty(16 * CHUNK, np.float32)
    rows, step = sound.frames // hop + 1, CHUNK // hop
    for first in range(0, rows, step):
        start, count = first * hop - size // 2, min(step, rows - first)
        yield magnitudes(sound.mono(start, start + (count - 1) * hop + size), size, hop)


class StreamSpectra:
    """The rows of a live input. Row n ends on sample `(n + 1) * hop`, whatever the size of the blocks."""

    def __init__(self, size: int, hop: int) -> None:
        self._size, self._hop = size, hop
        self._tail: Samples = np.zeros(size - hop, np.float32)

    def feed(self, block: Samples) -> Samples:
        samples = np.concatenate([self._tail, block])
        if len(samples) < self._size:
            rows = np.zeros((0, self._size // 2 + 1), np.float32)
        else:
            rows = magnitudes(samples, self._size, self._hop)
        self._tail = samples[len(rows) * self._hop :]
        return rows


def band_matrix(size: int, edges_hz: Floats) -> Samples:
    """Multiply rows by this to sum their bins into bands. A bin on an edge is shared by overlap."""
    edges = edges_hz * size / RATE
    bins = np.arange(size // 2 + 1)[:, None]
    overlap = np.minimum(bins + 0.5, edges[1:]) - np.maximum(bins - 0.5, edges[:-1])
    return np.asarray(overlap.clip(0), np.float32)
