"""Random drums, synthesisers and studio effects. Every call draws a new one."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import Generator

from vj.model.sound import RATE, Floats, Samples
from vj.music.beats.cues import DECIMATION

SYNTH_RATE = RATE // DECIMATION
TABLE = 1024
"""Samples in one cycle of an oscillator."""

Voice = Callable[[float, float], Samples]
"""From a MIDI pitch and a length in seconds to a note."""


def spread(rng: Generator, low: float, high: float) -> float:
    """A draw that is uniform on a logarithmic scale."""
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def clock(seconds: float) -> Samples:
    return np.asarray(np.arange(max(8, int(seconds * SYNTH_RATE)), dtype=np.float32) / SYNTH_RATE)


def normalised(sound: Samples | Floats) -> Samples:
    return np.asarray(sound / (np.abs(sound).max() + 1e-9), np.float32)


def noise(rng: Generator, length: int, low_hz: float, high_hz: float) -> Samples:
    size = 1 << (length - 1).bit_length()
    hz = np.fft.rfftfreq(size, 1 / SYNTH_RATE).astype(np.float32) + 1
    shape = 1 / np.sqrt((1 + (low_hz / hz) ** 4) * (1 + (hz / high_hz) ** 4)) * hz ** -rng.uniform(0, 0.5)
    return normalised(np.fft.irfft(np.fft.rfft(rng.standard_normal(size, np.float32)) * shape)[:length])


def _thump(rng: Generator, t: Samples, hz: float, sweep: float, decay_s: float) -> Samples:
    pitch = hz * (1 + sweep * np.exp(-t / spread(rng, 0.005, 0.05)))
    return np.asarray(
        np.sin(2 * np.pi * np.cumsum(pitch) / SYNTH_RATE) * np.exp(-((t / decay_s) ** rng.uniform(1, 2.5)))
    )


def drum(rng: Generator, kind: str) -> Samples:
    t = clock(2.5 if kind == "crash" else 0.6)

    def hiss(low_hz: float, high_hz: float, shortest_s: float, longest_s: float) -> Samples:
        burst = noise(rng, len(t), low_hz * spread(rng, 0.5, 2), high_hz * spread(rng, 0.5, 2))
        return np.asarray(burst * np.exp(-t / spread(rng, shortest_s, longest_s)))

    if kind == "kick":
        sound = _thump(rng, t, spread(rng, 38, 85), spread(rng, 0.4, 9), spread(rng, 0.035, 0.3))
        sound += hiss(200, 3000, 0.002, 0.04) * spread(rng, 0.02, 1)
    elif kind == "snare" and rng.random() < 0.35:
        sound = hiss(700, 4000, 0.02, 0.15)
        slap = int(rng.uniform(0.006, 0.012) * SYNTH_RATE)
        sound[: 3 * slap] *= np.tile(np.exp(-np.arange(slap) * 3 / slap), 3)
    elif kind == "snare":
        sound = _thump(rng, t, spread(rng, 130, 300), spread(rng, 0.1, 2), spread(rng, 0.02, 0.1))
        sound = sound * spread(rng, 0.1, 1.3) + hiss(400, 6000, 0.03, 0.2)
    elif kind == "hat":
        sound = hiss(5000, 12000, 0.006, 0.05) * (1 - np.exp(-t / spread(rng, 1e-4, 0.008)))
    elif kind == "open":
        sound = hiss(spread(rng, 1200, 7000), 12000, 0.04, 0.22)
    elif kind == "crash":
        sound = hiss(2000, 9000, 0.2, 0.9)
    else:
        sound = _thump(rng, t, spread(rng, 80, 1500), spread(rng, 0.02, 2), spread(rng, 0.01, 0.15))
        sound += hiss(1000, 4000, 0.003, 0.06) * spread(rng, 0.05, 2)
    if rng.random() < 0.5:
        sound = coloured(rng, sound.astype(np.float32))
    if rng.random() < 0.2:
        sound += hiss(150, 4000, 0.05, 0.3) * np.abs(sound).max() * spread(rng, 0.03, 0.4)
    return normalised(np.tanh(normalised(sound) * spread(rng, 0.4, 4)) * (1 - t / t[-1]))


def _cycles(rng: Generator, harmonics: int) -> tuple[Samples, Samples]:
    """One cycle of a bright wave, and of the same wave with its filter closed."""
    order = np.arange(1, harmonics + 1)
    partials = order ** -rng.uniform(0.5, 1.8) * np.exp(rng.normal(0, rng.uniform(0, 1), harmonics))
    partials[1::2] *= rng.choice([1, 1, 0.3, 0])
    partials = partials * np.exp(2j * np.pi * rng.random(harmonics) * rng.integers(2))
    closed = partials / (1 + (order / spread(rng, 1, 12)) ** 3)
    bright, dull = (normalised(np.fft.irfft(np.append(0, each), TABLE)) for each in (partials, closed))
    return bright, dull


def voice(rng: Generator, kind: str) -> Voice:
    bright, dull = _cycles(rng, int(spread(rng, 3, 100 if kind == "bass" else 30)))
    slow = rng.random() < (0.75 if kind == "pad" else 0.12)
    attack_s = spread(rng, 0.02, 0.6 if kind == "pad" else 0.1) if slow else spread(rng, 0.0005, 0.008)
    decay_s, filter_s = spread(rng, 0.04, 1.5), spread(rng, 0.02, 2)
    sustain = rng.uniform(0.6, 1) if kind == "pad" else rng.choice([0, rng.random(), 1])
    release_s = spread(rng, 0.03, 0.4) if kind == "pad" else spread(rng, 0.003, 0.12)
    detunes = [1.0] if rng.random() < 0.55 else 1 + rng.normal(0, 0.004, rng.integers(2, 4))
    vibrato, vibrato_hz = rng.choice([0, 0, spread(rng, 0.002, 0.025)]), rng.uniform(4, 7)
    # Chip music fakes a chord by racing through its notes.
    trill = 2 ** (np.array([0, rng.choice([3, 4, 5, 12]), 7], np.float32) / 12)
    trill_hz = spread(rng, 15, 60) * (kind != "bass" and rng.random() < 0.1)
    clang_ratio, clang = rng.uniform(1.3, 7), spread(rng, 0.05, 0.6) * (rng.random() < 0.2)
    pluck = noise(rng, 512, 300, 5000) * np.linspace(1, 0, 512) * rng.choice([0, 0, rng.random()])

    @cache
    def note(pitch: float, seconds: float) -> Samples:
        t = clock(seconds + 3 * release_s)
        wobble = np.sin(t * (2 * np.pi * vibrato_hz)) * float(vibrato / (2 * np.pi * vibrato_hz))
        bent = np.cumsum(trill[(t * trill_hz).astype(np.int32) % 3]) / SYNTH_RATE if trill_hz else t + wobble
        turns = bent * float(TABLE * 440 * 2 ** ((pitch - 69) / 12))
        opening, sound = np.exp(-t / filter_s), np.zeros_like(t)
        if clang:
            turns += np.sin(turns * (2 * np.pi * clang_ratio / TABLE)) * opening * (clang * TABLE)
        for detune in detunes:
            index = (turns * float(detune) + int(rng.integers(TABLE))).astype(np.int32) & (TABLE - 1)
            sound += bright.take(index) * opening + dull.take(index) * (1 - opening)
        sound[:512] += pluck[: len(sound)]
        body = float(sustain) + float(1 - sustain) * np.exp(-t / decay_s)
        edges = np.minimum(t / attack_s, 1) * np.exp(np.minimum(seconds - t, 0) / release_s)
        return np.asarray(sound * body * edges / len(detunes) ** 0.5)

    return note


def place(track: Samples, sound: Samples, seconds: float, gain: float = 1) -> None:
    start = round(seconds * SYNTH_RATE)
    first, last = max(start, 0), min(start + len(sound), len(track))
    if first < last:
        track[first:last] += sound[first - start : last - start] * float(gain)


def coloured(rng: Generator, sound: Samples) -> Samples:
    """Through a random equaliser, as if sampled from some record."""
    size = 1 << len(sound).bit_length()
    knots = np.geomspace(1, size / 2, 12)
    gains = np.exp(np.interp(np.arange(size // 2 + 1), knots, rng.normal(0, 0.9, 12))).astype(np.float32)
    return normalised(np.fft.irfft(np.fft.rfft(sound, size, norm="ortho") * gains)[: len(sound)])


def echoed(rng: Generator, track: Samples, delay_s: float) -> Samples:
    wet, feedback = track.copy(), rng.uniform(0.2, 0.55)
    for repeat in (1, 2, 3):
        place(wet, track, repeat * delay_s, feedback**repeat)
    return wet


def reverberated(rng: Generator, track: Samples) -> Samples:
    t = clock(1.5)
    tail = noise(rng, len(t), 150, spread(rng, 2000, 9000)) * np.exp(-t / spread(rng, 0.06, 0.6))
    tail *= spread(rng, 0.1, 0.9) / np.linalg.norm(tail)
    size = -(-(len(track) + len(t)) // 65536) * 65536
    wet = np.fft.irfft(np.fft.rfft(track, size, norm="ortho") * np.fft.rfft(tail, size), norm="ortho")
    return np.asarray(track + wet[: len(track)])


def mastered(rng: Generator, track: Samples) -> Samples:
    """Tilted, clipped and given some hiss, at the rate of the analysis."""
    if rng.random() < 0.3:
        width = int(spread(rng, 2, 12))
        track = np.convolve(track, np.hanning(width + 2)[1:-1].astype(np.float32), "same")
    elif rng.random() < 0.2:
        track = track - rng.uniform(0.7, 1) * np.roll(track, 1)
    track = np.tanh(normalised(track) * spread(rng, 0.3, 4))
    track += rng.standard_normal(len(track), np.float32) * spread(rng, 1e-5, 3e-3)
    return np.asarray(track.repeat(DECIMATION))
