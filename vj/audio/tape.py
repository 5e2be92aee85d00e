"""A decoded track on disk: 16-bit stereo, which can be read while it is still being written."""

import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np

from vj.model.sound import RATE, Samples

FRAME_BYTES = 4


@dataclass(frozen=True)
class Label:
    """Written when the tape is complete."""

    frames: int
    fingerprint: str
    """Of the sound alone, so that it survives a rename and new tags."""
    damaged: bool


@dataclass(frozen=True)
class Reel:
    """Where one track's tapes are, at any rate."""

    stem: Path

    def samples_path(self, rate: int) -> Path:
        return self.stem.with_suffix(f".{rate}.pcm")

    def label_path(self, rate: int) -> Path:
        return self.stem.with_suffix(f".{rate}.json")

    def label(self, rate: int = RATE) -> Label | None:
        """None unless the tape is whole."""
        try:
            label = Label(**json.loads(self.label_path(rate).read_bytes()))
            is_whole = self.samples_path(rate).stat().st_size == label.frames * FRAME_BYTES
            return label if is_whole and re.fullmatch("[0-9a-f]{32}", label.fingerprint) else None
        except OSError, ValueError, TypeError:
            return None


class Tape:
    def __init__(self, reel: Reel, rate: int = RATE) -> None:
        self._reel, self._rate = reel, rate
        self._file: BinaryIO | None = None
        self._label: Label | None = None

    @property
    def frames(self) -> int:
        """As many as are there so far."""
        return self._file.seek(0, 2) // FRAME_BYTES if self._open() and self._file else 0

    def is_over(self, frame: int) -> bool:
        """Whether the track ends by here, and does not just wait for the decoder."""
        self._label = self._label or self._reel.label(self._rate)
        if not self._label and self._file and not self._reel.samples_path(self._rate).exists():
            # It was removed from the cache while it played, so no more will come.
            return frame >= self.frames
        return self._label is not None and frame >= self._label.frames

    def read(self, start: int, count: int) -> Samples:
        """Shaped (frames, 2), and short where the tape is."""
        data = b""
        if self._open() and self._file:
            self._file.seek(start * FRAME_BYTES)
            data = self._file.read(count * FRAME_BYTES)
        whole = np.frombuffer(data, "<i2", len(data) // FRAME_BYTES * 2).reshape(-1, 2)
        return np.asarray(whole * np.float32(2**-15))

    def stereo(self, start: int, stop: int) -> Samples:
        """With zeros outside the track."""
        samples, early = np.zeros((stop - start, 2), np.float32), max(-start, 0)
        found = self.read(start + early, max(stop - start - early, 0))
        samples[early : early + len(found)] = found
        return samples

    def mono(self, start: int, stop: int) -> Samples:
        left, right = self.stereo(start, stop).T
        return np.asarray((left + right) / 2)

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _open(self) -> bool:
        if not self._file:
            with contextlib.suppress(OSError):
                self._file = self._reel.samples_path(self._rate).open("rb", buffering=0)
        return self._file is not None
