"""A file, heard as if it were live."""

import math

from vj.model.grid import Grid
from vj.model.position import BEATS_A_BAR
from vj.model.section import Section
from vj.model.sound import RATE, Sound
from vj.model.structure import Structure
from vj.model.tempo import Tempo
from vj.music.beats.follow import BeatFollower
from vj.music.tension import TensionFollower
from vj.perform.metronome import Metronome

BLOCK, STRETCH = 1024, 8192
"""Beats are followed in blocks of this many samples, and sections in longer ones."""


def hear_causally(sound: Sound) -> Structure:
    """The beats are when the `beat` uniform crossed each whole number, from the first clear one on."""
    follower, tensions, metronome = BeatFollower(), TensionFollower(), Metronome(0)
    beats: list[float] = []
    downbeats: list[int] = []
    sections, before = [Section(0, "intro")], 0.0
    for start in range(0, sound.frames, STRETCH):
        stretch = sound.mono(start, start + STRETCH)
        if (kind := tensions.feed(stretch).kind) != sections[-1].kind:
            sections.append(Section((start + STRETCH) / RATE, kind))
        for offset in range(0, STRETCH, BLOCK):
            pulse, now = follower.feed(stretch[offset : offset + BLOCK]), (start + offset + BLOCK) / RATE
            metronome.advance(now, Tempo(pulse.beat, now, pulse.bpm, pulse.confidence, pulse.downbeat))
            beat, bar, _ = metronome.counts()
            if math.floor(beat.value) > math.floor(before) and metronome.has_beat:
                if bar.phase < 1 / BEATS_A_BAR:
                    downbeats.append(len(beats))
                beats.append(now - BLOCK / RATE * beat.phase / (beat.value - before))
            before = beat.value
    return Structure(sound.frames / RATE, Grid(tuple(beats), tuple(downbeats)), tuple(sections))
