"""Sound whose content is known."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

RATE = 48_000


@dataclass(frozen=True)
class ArraySound:
    samples: np.ndarray

    @property
    def frames(self):
        return len(self.samples)

    def mono(self, start, stop):
        out = np.zeros(stop - start, np.float32)
        part = self.samples[max(start, 0) : max(stop, 0)]
        out[max(-start, 0) :][: len(part)] = part
        return out


def save(name, samples, rate=RATE):
    """Mono is saved as two equal channels."""
    samples = np.asarray(samples)
    soundfile.write(name, np.c_[samples, samples] if samples.ndim == 1 else samples, rate)
    return Path(name).absolute()


def tone(hertz, seconds, gain=0.5, rate=RATE):
    return gain * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def noise(seconds, gain=0.25, seed=0):
    return np.random.default_rng(seed).uniform(-gain, gain, round(seconds * RATE))


def kick():
    time = np.arange(RATE // 4) / RATE
    return 0.8 * np.sin(2 * np.pi * (50 * time + 4 * (1 - np.exp(-time / 0.02)))) * np.exp(-time / 0.07)


def hat():
    return np.diff(noise(0.05, 0.15), 2) * np.exp(-np.arange(RATE // 20 - 2) / 500)


def placed(sound, times, seconds):
    out = np.zeros(round(seconds * RATE))
    for time in times:
        stretch = out[round(time * RATE) :][: len(sound)]
        stretch += sound[: len(stretch)]
    return out


def groove(bpm, seconds, first=0.0):
    """Kicks on the beat, and hats between them."""
    beats = np.arange(first, seconds, 60 / bpm)
    return placed(kick(), beats, seconds) + placed(hat(), beats + 30 / bpm, seconds)


def largest_step(samples):
    """A click is a step that the sound itself could not make."""
    return abs(np.diff(samples, axis=0)).max()
