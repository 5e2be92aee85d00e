"""Whole pieces, arranged in sections and mixed, with the time of every beat."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from scripts.beat_model import patterns
from scripts.beat_model.instruments import (
    SYNTH_RATE,
    clock,
    drum,
    echoed,
    mastered,
    noise,
    place,
    reverberated,
    spread,
    voice,
)
from scripts.beat_model.patterns import BAR, STYLES
from vj.model.sound import Floats, Samples

PITCHES = {"bass": 31, "chords": 53, "pad": 52, "arpeggio": 55, "lead": 62}
"""The lowest MIDI pitch that each part may take for the key's first note."""
BARE_SHARE = 0.04
"""Of songs that are nothing but a few drums."""


@dataclass(frozen=True)
class Song:
    samples: Samples
    beats: Floats
    """Seconds. The first is a downbeat, and they run past both ends of the samples."""


class Score:
    """The timing, sections and harmony that the parts of one song share."""

    def __init__(self, rng: Generator, seconds: float, bpm: float, drift: float) -> None:
        self.rng, self.length, self.step_s = rng, int(seconds * SYNTH_RATE), 15 / bpm
        lead_in = rng.uniform(1, 8 * BAR)
        self.steps = int((seconds / self.step_s * 1.15 + lead_in) // BAR + 2) * BAR
        straight = np.cumsum(self.step_s / (1 + drift * np.linspace(-0.5, 0.5, self.steps)))
        straight -= lead_in * self.step_s
        self.beats = straight[::4]
        swings = [(0, 0, 0, 0), (0, 1 / 3, 0, 1 / 3), (0, 1 / 3, 2 / 3, 1 / 3)]
        swing = np.multiply(swings[rng.choice(3, p=[0.8, 0.13, 0.07])], rng.uniform(0.4, 1))
        self.times = straight + np.resize(swing, self.steps) * self.step_s
        self.section_steps = BAR * rng.choice([2, 4, 4, 8, 8])
        self.chorus = (rng.random(self.steps // BAR) < 0.5).repeat(self.section_steps)[: self.steps]
        self.roots = self.alternated(lambda: patterns.roots(rng, self.steps))
        self.key, self.scale = rng.uniform(0, 12), rng.choice(patterns.SCALES)
        self.looseness_s = rng.choice([0, 0, 0, 0.003])

    def arranged(self, pattern: Floats, presence: float) -> Floats:
        """The pattern repeated over the song, left out of some sections and of what cannot be heard."""
        playing = (self.rng.random(self.steps // BAR) < presence).repeat(self.section_steps)[: self.steps]
        heard = (self.times > -3) & (self.times < self.length / SYNTH_RATE)
        return np.asarray(np.resize(pattern, self.steps) * playing * heard)

    def alternated(self, draw: Callable[[], Floats]) -> Floats:
        """One pattern throughout, or one for the verses and another for the choruses."""
        verse = np.resize(draw(), self.steps)
        return (
            np.where(self.chorus, np.resize(draw(), self.steps), verse) if self.rng.random() < 0.4 else verse
        )

    def time(self, step: np.integer) -> float:
        return float(self.times[step] + self.rng.normal() * self.looseness_s)

    def drum_part(self, kind: str, draw: Callable[[], Floats]) -> Samples:
        rng, track = self.rng, np.zeros(self.length, np.float32)
        sound, velocities = drum(rng, kind), self.arranged(self.alternated(draw), rng.choice([0.6, 0.85, 1]))
        for end in range(self.section_steps, self.steps, self.section_steps):
            fill = rng.choice([2, 4, 4, 8, 16])
            if kind != "crash" and rng.random() < 0.25:
                velocities[end - fill : end] = (rng.random(fill) < rng.choice([0, 0.5, 0.9])) * 0.8
        steps, choked = np.flatnonzero(velocities), rng.random() < 0.5
        for step, gap in zip(steps, np.diff(steps, append=self.steps + BAR), strict=True):
            length = int(gap * self.step_s * SYNTH_RATE) if choked else None
            place(track, sound[:length], self.time(step), velocities[step])
        return track

    def rhythm(self, kind: str, bars: int) -> Floats:
        rng = self.rng
        if kind == "pad":
            changes = np.diff(self.roots, prepend=99) != 0
            return np.asarray(
                (changes | (np.arange(self.steps) % rng.choice([16, 32, 64]) == 0)).astype(float)
            )
        free = rng.random() < {"lead": 0.75, "arpeggio": 0.1}.get(kind, 0.4)
        pattern = patterns.free_hits(rng, bars) if free else patterns.hits(rng, patterns.RHYTHMS[kind], bars)
        if rng.random() < (0.6 if kind == "lead" else 0.12):
            pattern = patterns.phrased(rng, pattern)
        return patterns.accented(rng, pattern)

    def tonal_part(self, kind: str) -> Samples:
        rng, track = self.rng, np.zeros(self.length, np.float32)
        bars, play = rng.choice([1, 2, 4] if kind == "lead" else [1, 1, 2]), voice(rng, kind)
        pattern = self.alternated(lambda: self.rhythm(kind, bars))
        follows = rng.random() < {"lead": 0.4, "arpeggio": 0.75}.get(kind, 0.9)
        degrees = self.alternated(lambda: patterns.degrees(rng, kind, bars * BAR)) + self.roots * follows
        chord = (0, 2, 4, 7)[: rng.integers(2, 5)] if kind in ("pad", "chords") else (0,)
        lowest = PITCHES[kind] + (self.key - PITCHES[kind]) % 12
        gate = 1 if kind == "pad" else rng.choice([1, rng.uniform(0.4, 1)])
        longest = 64 if kind == "pad" else rng.choice([1, 2, 4, 16, 16])
        velocities = self.arranged(pattern, rng.choice([0.5, 0.8, 1]))
        steps = np.flatnonzero(velocities)
        for step, gap in zip(steps, np.diff(steps, append=self.steps), strict=True):
            for interval in chord:
                octave, degree = divmod(int(degrees[step]) + interval, 7)
                note = play(lowest + 12 * octave + self.scale[degree], min(gap, longest) * gate * self.step_s)
                place(track, note, self.time(step), velocities[step] / len(chord) ** 0.5)
        if kind != "bass" and rng.random() < 0.35:
            return echoed(rng, track, self.step_s * rng.choice([2, 3, 3, 4, 6, rng.uniform(1, 4)]))
        return track

    def risers(self) -> Samples:
        """A reversed cymbal into each section."""
        track, sound = np.zeros(self.length, np.float32), drum(self.rng, "crash")[::-1]
        for start in self.times[:: self.section_steps]:
            place(track, sound, start - len(sound) / SYNTH_RATE)
        return track

    def ducking(self) -> Samples:
        """The gain of a compressor that the kick triggers."""
        dip = np.zeros(self.length, np.float32)
        t = clock(self.step_s * self.rng.uniform(1.5, 3.8))
        for beat in self.beats:
            place(dip, np.minimum(t / 0.005, 1) * (1 - (t / t[-1]) ** 2), beat)
        return 1 - dip * self.rng.uniform(0.4, 1)


def _drums(score: Score, style: str, bare: bool) -> Samples:
    rng, bars = score.rng, score.rng.choice([1, 1, 2, 2, 4])
    parts = [
        ("kick", lambda: patterns.hits(rng, STYLES[style].kicks, bars), 0.94, 1.2),
        ("snare", lambda: patterns.hits(rng, STYLES[style].snares, bars), 0.85, 0.8),
        ("hat", lambda: patterns.accented(rng, patterns.hits(rng, patterns.HATS, 1)), 0.8, 0.3),
        ("open", lambda: patterns.hits(rng, patterns.OPEN_HATS, 1), 0.4, 0.3),
        ("tom", lambda: patterns.accented(rng, patterns.free_hits(rng, bars)), 0.3, 0.3),
        ("tom", lambda: patterns.hits(rng, "..-- .-o- ...-..o.", bars), 0.3, 0.4),
        ("crash", lambda: np.eye(1, rng.choice([BAR, 2 * BAR, *[score.section_steps] * 4]))[0], 0.45, 0.4),
    ]
    mix = np.zeros(score.length, np.float32)
    for kind, draw, chance, gain in parts:
        if rng.random() < chance * (0.5 if bare else 1):
            mix += score.drum_part(kind, draw) * (gain * spread(rng, 0.3, 2.5))
    return mix


def _pulse(score: Score) -> Samples:
    """One drum on every beat, like a metronome."""
    track, sound = np.zeros(score.length, np.float32), drum(score.rng, score.rng.choice(["kick", "tom"]))
    for beat in score.beats:
        place(track, sound, beat)
    return track


def _texture(rng: Generator, length: int) -> Samples:
    """Sounds that keep no time: swells, stray notes, stray hits, or the syllables of a voice."""
    track, kind = np.zeros(length, np.float32), rng.choice(["swell", "pad", "lead", "tom"])
    gap_s = spread(rng, 0.08, 1.5) if kind in ("lead", "tom") else spread(rng, 1, 5)
    play, hit, at = voice(rng, kind), drum(rng, "tom"), -1.0
    while at < length / SYNTH_RATE:
        seconds = gap_s * spread(rng, 0.3, 2.5)
        if kind == "swell":
            t = clock(min(seconds, 5))
            sound = (
                noise(rng, len(t), spread(rng, 50, 3000), 8000) * np.sin(t / t[-1] * rng.uniform(1, 3)) ** 2
            )
        else:
            sound = hit if kind == "tom" else play(rng.uniform(42, 76), seconds * rng.uniform(0.5, 1.3))
        place(track, sound, at, rng.uniform(0.3, 1))
        at += seconds
    return track


def song(rng: Generator, seconds: float, style: str | None = None, drift: float = 0) -> Song:
    """A piece in one of `STYLES`, whose tempo changes by the share `drift` from start to end."""
    style = style or rng.choice(list(STYLES), p=[each.share for each in STYLES.values()])
    score = Score(rng, seconds, rng.triangular(*STYLES[style].bpm), drift)
    if rng.random() < BARE_SHARE:
        return Song(mastered(rng, _drums(score, style, bare=True) + _pulse(score)), score.beats)
    drums = _drums(score, style, bare=False) * (spread(rng, 0.35, 2) * (rng.random() < 0.9))
    bass = score.tonal_part("bass") * (spread(rng, 0.25, 1.2) * (rng.random() < 0.9))
    rest = np.zeros_like(bass)
    for kind in rng.choice(["chords", "pad", "arpeggio", "lead"], rng.integers(1, 5)):
        rest += score.tonal_part(kind) * spread(rng, 0.12, 0.8)
    if rng.random() < 0.25:
        rest += _texture(rng, score.length) * spread(rng, 0.1, 0.6)
    if rng.random() < 0.12:
        rest += score.risers() * spread(rng, 0.1, 0.8)
    if rng.random() < 0.45:
        rest = reverberated(rng, rest + 0.3 * drums)
    ducking = score.ducking() if style == "dance" and rng.random() < 0.3 else 1
    return Song(mastered(rng, drums + (bass + rest) * ducking), score.beats)


def beatless(rng: Generator, seconds: float) -> Song:
    track = np.sum([_texture(rng, int(seconds * SYNTH_RATE)) for _ in range(rng.integers(1, 4))], axis=0)
    track += noise(rng, len(track), 30, spread(rng, 200, 10_000)) * spread(rng, 0.0001, 3)
    return Song(mastered(rng, reverberated(rng, track) if rng.random() < 0.5 else track), np.zeros(0))
