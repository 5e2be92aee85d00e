"""Dance tracks of a known form, made of other sounds than the demo's."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from tests.sounds import ArraySound
from vj.model.sound import RATE, Floats, Samples

GROOVE = "kick hats"
FULL = "kick bass hats pad"
THIN = "pad"
RISING = "pad riser"
CLUB_TRACK = ((8, GROOVE), (8, RISING), (16, FULL), (8, THIN), (8, RISING), (16, FULL), (8, GROOVE))
"""Bars of each part, and what plays in them."""
ODD_SOUNDS = {
    "nothing": lambda: hiss(0),
    "10 ms": lambda: hiss(RATE // 100),
    "silence": lambda: np.zeros(40 * RATE, np.float32),
    "DC": lambda: np.full(40 * RATE, 0.5, np.float32),
    "hiss": lambda: 0.001 * hiss(40 * RATE),
    "clipping": lambda: np.sign(hiss(40 * RATE)),
}


@dataclass(frozen=True)
class Track(ArraySound):
    downbeats: Floats


def track(*parts: tuple[int, str], bpm: float = 128, gain: float = 1, seed: int = 0) -> Track:
    layers = _layers(bpm, seed)
    bars = []
    for count, names in parts:
        steady = sum((layers[name] for name in names.split() if name != "riser"), 0 * layers["pad"])
        swell = np.geomspace(0.05, 1, count) * ("riser" in names)
        bars += [gain * (steady + float(level) * layers["riser"]) for level in swell]
    return Track(np.concatenate(bars), np.arange(len(bars)) * len(bars[0]) / RATE)


def mix(*tracks: Track) -> Track:
    starts = np.cumsum([0] + [one.frames for one in tracks[:-1]]) / RATE
    downbeats = [one.downbeats + start for one, start in zip(tracks, starts, strict=True)]
    return Track(np.concatenate([one.samples for one in tracks]), np.concatenate(downbeats))


def random_form(seed: int) -> tuple[Track, Floats]:
    """A track with two drops, and their times. Its tempo, gain and thin parts are drawn by lot."""
    random = np.random.default_rng(seed)
    parts, drops = [], []
    # A track does not open on the bare pad: live, a drone that never moves is taken for hum.
    for thin in (["pad hats", RISING], ["pad hats", RISING, THIN]):
        parts.append((8, random.choice(thin)))
        parts.append((random.choice([0, 4, 8]), random.choice([RISING, "hats riser"])))
        drops.append(sum(count for count, _ in parts))
        parts.append((random.choice([8, 16]), FULL))
    music = track(*parts, bpm=random.uniform(100, 175), gain=10 ** random.uniform(-3, 0), seed=seed)
    return music, music.downbeats[drops]


def hiss(frames: int) -> Samples:
    return np.random.default_rng(0).standard_normal(frames, np.float32)


@cache
def _layers(bpm: float, seed: int) -> dict[str, Samples]:
    """A bar of each instrument. The seed picks the key, the rhythm of the kick and the balance."""
    random = np.random.default_rng(seed)
    beat = 60 / bpm
    t = np.arange(round(4 * beat * RATE)) / RATE
    root = round(random.uniform(42, 70) * 4 * beat) / (4 * beat)
    hits = beat * np.array([(0, 1, 2, 3), (0, 1, 2, 3), (0, 1.5, 2.5), (0, 2)][seed % 4])
    since = t - hits[np.searchsorted(hits, t, side="right") - 1]
    noise = np.diff(random.normal(size=len(t) + 1))
    chord = sum(np.sin(2 * np.pi * root * k * t + k * k) / k for k in (4, 5, 6, 8, 10, 12, 15, 18, 24, 30))
    layers = {
        "kick": 0.4 * np.sin(2 * np.pi * (50 * since - 3 * np.expm1(-since / 0.02))) * np.exp(-since / 0.1),
        "bass": 0.2 * (np.sin(2 * np.pi * root * t) + np.sin(4 * np.pi * root * t) / 2) * np.tanh(since * 15),
        "hats": 0.08 * noise * np.exp(-(t % (beat / 2)) / 0.03),
        "pad": 0.22 * chord,
        "riser": 0.07 * noise,
    }
    return {name: (wave * random.uniform(0.7, 1.3)).astype(np.float32) for name, wave in layers.items()}
