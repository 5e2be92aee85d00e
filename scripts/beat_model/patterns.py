"""Random drum patterns, riffs and chord progressions, in steps of a sixteenth note."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vj.model.sound import Floats

BAR = 16
METRE = np.array([1, 0.12, 0.4, 0.25, 0.62, 0.14, 0.5, 0.18, 0.72, 0.14, 0.48, 0.22, 0.62, 0.16, 0.48, 0.2])
"""How readily a note falls on each step of the bar."""


@dataclass(frozen=True)
class Style:
    share: float
    bpm: tuple[float, float, float]
    """The lowest, likeliest and highest tempo."""
    kicks: str
    snares: str
    """Alternatives, parted by spaces. `x` always sounds, `o` in half the patterns and `-` in a few."""


STYLES = {
    "dance": Style(
        0.32,
        (100, 130, 178),
        "x... x... x...x...x...x.-o x...x..-x.-.x-.-",
        "....x... ....x..-.-..x.-- . ............x... ...x..x. x...",
    ),
    "pop": Style(
        0.19,
        (72, 122, 175),
        "x.......x.-..... x.-...o.x.o...-. x..o..o.o.o...-. x.....x...o..-.. x.o....ox.o....-",
        "....x... ....x..-.-..x.-- ....x.-.....x.o.",
    ),
    "breaks": Style(
        0.12,
        (88, 128, 168),
        "x.o...-...xo.... x..-..x...o..-.. x.x....-.ox..-.. x..x..x...x..o..",
        "....x..o.o..x..o ....x... ....x..o.-..o.o.",
    ),
    "drum and bass": Style(0.05, (158, 172, 198), "x.-.......x-.... x.....o...x..-..", "....x..-.-..x..-"),
    "half time": Style(
        0.06, (115, 140, 170), "x..-..-...-...-. x.....o....o..-. x.-oo.-...-.-.o.", "........x......-"
    ),
    "oom-pah": Style(0.04, (95, 120, 150), "x... x...x..- x..-x-.-", "..x. ..x...x- ..x...x...x.-oxo"),
    "hip hop": Style(0.08, (60, 90, 108), "x.--..-oo.o-..-- x..o...o.ox....-", "....x... ....x..-.-..x..-"),
    "slow pulse": Style(0.025, (57, 64, 105), "x...", ". ....x... x..."),
    "hardcore": Style(0.025, (165, 195, 206), "x... x...x...x...x.-o", ". ....x... x..."),
    "loose": Style(
        0.09, (80, 122, 165), "x.--o.o-o.o-o.-- x..-..-.-....... x..x..x.", "..--o.-- . ......o.....x..."
    ),
}
HATS = "..x. ..x. x. x. x xoxo x.xx ..xx x... xoxx .-x- o"
OPEN_HATS = "..x. ..x. ..x. ......o.......x. ..o...-. x..."
RHYTHMS = {
    "bass": "..x. ..x. x. x. x .xxx x.xx ..xx x... x..x..x. x..x..x.x.o.x.o. x..x..x..x..x.o. "
    "x.....x.-.....o. x............... x.......o.....-. x.ox.ox. x.oo",
    "chords": "..x. x. x... x..x..x. x..x..x..x..x.o. ....x... x.....x......... x............... x.xx .-xo",
    "arpeggio": "x x x. x. x.xx xxxo xoxo",
    "lead": "x..x..x. x.....x.....x... x.......o...o... x...o.o.x...o.o. x.o.",
}
SCALES = ((0, 2, 3, 5, 7, 8, 10), (0, 2, 4, 5, 7, 9, 11), (0, 2, 3, 5, 7, 9, 10), (0, 1, 3, 5, 7, 8, 10))


def hits(rng: Generator, alternatives: str, bars: int) -> Floats:
    """The velocity at each step. Later bars repeat the first, with changes towards their ends."""
    template = rng.choice(alternatives.split())
    chance = np.resize([{"x": 0.99, "o": 0.5, "-": 0.15, ".": 0.006}[sign] for sign in template], BAR)
    return np.asarray(
        _varied(rng, chance, bars) * np.resize(np.where(chance > 0.9, 1, rng.uniform(0.4, 1)), bars * BAR)
    )


def free_hits(rng: Generator, bars: int) -> Floats:
    chance = METRE ** rng.uniform(0.3, 1.6) * rng.uniform(0.5, 1.3)
    chance[0] = 0.85
    if rng.random() < 0.35:
        chance[1::2] = 0
    return _varied(rng, chance, bars)


def phrased(rng: Generator, velocities: Floats) -> Floats:
    """A tune that rests towards its end, perhaps with a pick-up into its repeat."""
    rest, pick_up = rng.integers(len(velocities) // 2, len(velocities)), rng.choice([0, 0, 2, 4, 6])
    steps = np.arange(len(velocities))
    return np.asarray(velocities * ((steps <= rest) | (steps >= len(steps) - pick_up)))


def _varied(rng: Generator, chance: Floats, bars: int) -> Floats:
    sounding = np.tile(rng.random(BAR) < chance, (bars, 1))
    for bar in sounding[1:]:
        start = rng.choice([0, 8, 12, BAR])
        bar[start:] = (rng.random(BAR) < chance)[start:]
    return sounding.ravel().astype(float)


def accented(rng: Generator, velocities: Floats) -> Floats:
    accents = [np.ones(1), METRE**0.4, rng.uniform(0.4, 1, 4), rng.uniform(0.5, 1, BAR)]
    return velocities * np.resize(accents[rng.choice(4, p=[0.45, 0.2, 0.2, 0.15])], len(velocities))


def degrees(rng: Generator, kind: str, steps: int) -> Floats:
    """The note at each step, in degrees of the scale above the chord's root."""
    if kind == "lead":
        return np.cumsum(rng.choice([-3, -2, -1, -1, 0, 1, 1, 2, 3], steps)).clip(-5, 9)
    if kind == "arpeggio":
        figure = rng.choice([0, 2, 4, 7, 9, 11], rng.choice([3, 4, 6, 8, 16]))
        figure[0] *= rng.random() < 0.4
        return np.resize(np.resize(figure, BAR * rng.integers(1, 3)), steps)
    if kind != "bass" or rng.random() < 0.3:
        return np.zeros(steps)
    if rng.random() < 0.2:
        return np.resize([0, 0, 7, 7], steps)
    wander = np.resize(np.linspace(0.6, 1.3, BAR), steps) * rng.uniform(0.15, 0.8)
    wander[::BAR] *= 0.3
    return np.asarray(rng.choice([-3, -1, 1, 2, 3, 4, 6, 7, 7], steps) * (rng.random(steps) < wander))


def roots(rng: Generator, steps: int) -> Floats:
    """The chord at each step, as a degree of the scale."""
    spans = [[16], [32], [64], [8], [16, 8, 8], [32, 16, 16], [12, 4], [24, 8], [6, 10], [14, 18], [999]]
    lengths = spans[rng.choice(len(spans), p=np.array([36, 20, 6, 5, 5, 6, 2, 4, 2, 3, 11]) / 100)]
    chords = rng.choice([0, 0, -2, -1, 3, 4, 2, -3, 1], 4 * len(lengths))
    chords[0] = 0
    return np.resize(chords.repeat(np.tile(lengths, 4)), steps)
