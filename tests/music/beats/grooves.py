"""Music with known beats, made of other sounds and patterns than those the network was trained on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from tests.sounds import ArraySound
from vj.model.sound import RATE, Floats, Samples

GROOVES = {
    "house": {"kick": "x...", "snare": "....x...", "hat": "..x.", "bass": "x..x..x."},
    "off-beat bass": {"kick": "x...", "hat": "..x.", "bass": "..x."},
    "breakbeat": {"kick": "x.x.......xx....", "snare": "....x..x.x..x..x", "hat": "x.", "bass": "x.....x."},
    "two-step": {"kick": "x.........x.....", "snare": "....x...", "hat": "x.", "bass": "x.........x....."},
    "half time": {"kick": "x.....x.........", "snare": "........x.......", "hat": "x.", "bass": "x..x...."},
    "rock": {"kick": "x.......x.x.....", "snare": "....x...", "hat": "x.", "bass": "x."},
    "metronome": {"click": "x..."},
}
"""The sixteenth notes on which each instrument plays."""
STYLES = (
    ("house", 124, 0),
    ("house", 131.7, 0.3),
    ("off-beat bass", 142, 0),
    ("breakbeat", 101, 0),
    ("breakbeat", 136, 0.2),
    ("two-step", 174, 0),
    ("half time", 140, 0),
    ("rock", 112, 0),
)
"""A groove, its tempo and its swing."""
ROOTS_HZ = (55.0, 43.65, 65.41, 49.0)
"""One for each bar."""
WINDOW_S = 0.07
SETTLING_S = 5.0


@dataclass(frozen=True)
class Clip(ArraySound):
    beats: Floats
    downbeats: Floats

    def replaced(self, start_s: float, sound: Floats) -> Clip:
        samples = self.samples.copy()
        samples[round(start_s * RATE) :][: len(sound)] = sound
        return Clip(samples, self.beats, self.downbeats)

    def __add__(self, other: Clip) -> Clip:
        seconds = self.frames / RATE
        return Clip(
            np.append(self.samples, other.samples),
            np.append(self.beats, other.beats + seconds),
            np.append(self.downbeats, other.downbeats + seconds),
        )


def beatless(samples: Floats | Samples) -> Clip:
    return Clip(samples.astype(np.float32), np.zeros(0), np.zeros(0))


def clock(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def hiss(seconds: float) -> Floats:
    return np.random.default_rng(1).normal(0, 0.1, round(seconds * RATE))


@cache
def drone(seconds: float) -> Floats:
    phases = 2 * np.pi * np.outer([55, 82.5, 110.2, 164.8, 277.2], clock(seconds))
    return np.asarray(np.sin(phases).sum(axis=0) / 8)


BEATLESS = {
    "nothing": lambda: beatless(np.zeros(0)),
    "10 ms": lambda: beatless(hiss(0.01)),
    "silence": lambda: beatless(np.zeros(10 * RATE)),
    "DC": lambda: beatless(np.ones(10 * RATE)),
    "hiss": lambda: beatless(hiss(20)),
    "drone": lambda: beatless(drone(20)),
    "mains buzz": lambda: beatless(np.sign(np.sin(2 * np.pi * 50 * clock(20)))),
}
BROKEN: dict[str, Callable[[Samples], Floats | Samples]] = {
    "clipped": lambda samples: (30 * samples).clip(-1, 1),
    "on DC": lambda samples: samples / 2 + 0.4,
    "in hiss": lambda samples: samples + hiss(len(samples) / RATE) / 2,
    "not numbers": lambda samples: np.concatenate([[np.nan, np.inf, -np.inf, 3e38, 3e38], samples[5:]]),
}


@cache
def _hit(instrument: str, root_hz: float) -> Floats:
    t, noise = clock(0.2), 10 * hiss(0.2)
    sound = {
        "kick": np.sin(2 * np.pi * (48 * t + 3 * (1 - np.exp(-t / 0.02)))) * np.exp(-t / 0.1),
        "snare": (0.3 * noise + 0.4 * np.sin(2 * np.pi * 190 * t)) * np.exp(-t / 0.05),
        "hat": 0.07 * np.diff(noise, prepend=0) * np.exp(-t / 0.02),
        "bass": 0.5 * np.tanh(3 * np.sin(2 * np.pi * root_hz * t)) * np.exp(-t / 0.15),
        "click": np.sin(2 * np.pi * 1000 * t) * np.exp(-t / 0.01),
    }[instrument]
    return np.asarray(sound * (1 - t / 0.2))


def _chord(root_hz: float, seconds: float) -> Floats:
    t = clock(seconds).astype(np.float32)
    notes = sum(np.sin(2 * np.pi * root_hz * harmonic * t) for harmonic in (4, 6, 8, 9, 12))
    return np.asarray(0.04 * notes * np.minimum(np.minimum(t, seconds - t) / 0.02, 1))


@cache
def groove(
    name: str,
    bpm: float,
    seconds: float = 20,
    *,
    swing: float = 0,
    end_bpm: float = 0,
    start_beat: float = 1.4,
) -> Clip:
    """`swing` delays every other sixteenth by that share of one. The clip starts within its first bar."""
    dense = np.linspace(-5, seconds + 10, 10_000)
    counts = start_beat + (bpm * dense + ((end_bpm or bpm) - bpm) * dense**2 / (2 * seconds)) / 60
    steps = np.interp(np.arange(int(4 * counts[-1])) / 4, counts, dense)
    samples = np.zeros(round((seconds + 20) * RATE), np.float32)

    def play(sound: Floats, time: float) -> None:
        samples[round((time + 5) * RATE) :][: len(sound)] += sound

    for step, time in enumerate(steps[steps < seconds]):
        root_hz = ROOTS_HZ[step // 16 % 4]
        for instrument, pattern in GROOVES[name].items():
            if pattern[step % len(pattern)] == "x":
                play(_hit(instrument, root_hz), time + step % 2 * swing * 15 / bpm)
        if step % 16 == 0 and "bass" in GROOVES[name]:
            play(_chord(root_hz, steps[step + 16] - time), time)
    beats, downbeats = (times[(times >= 0) & (times < seconds)] for times in (steps[::4], steps[::16]))
    samples /= 2
    return Clip(samples[5 * RATE :][: round(seconds * RATE)], beats, downbeats)


def errors(found: Floats, truth: Floats) -> Floats:
    """For each true time, how late the nearest found one is."""
    apart = np.append(found, np.inf)[:, None] - truth
    return np.asarray(apart[np.abs(apart).argmin(axis=0), np.arange(len(truth))])


def f_measure(found: Floats, truth: Floats, start: float = SETTLING_S, stop: float = np.inf) -> float:
    found, truth = (times[(times > start) & (times < stop)] for times in (found, truth))
    return 2 * float((np.abs(errors(found, truth)) < WINDOW_S).sum()) / (len(found) + len(truth))
