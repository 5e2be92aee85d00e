"""The structure of a whole track."""

import math

import numpy as np

from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.sound import RATE, Sound
from vj.model.structure import Structure
from vj.music.beats.track import find_beats
from vj.music.pulse import bare_pulse
from vj.music.sections import find_sections


def find_structure(sound: Sound, features: Features) -> Structure:
    beats, duration = find_beats(sound), sound.frames / RATE
    grid = Grid(tuple(beats.times.tolist()), tuple(beats.downbeats.tolist()))
    if (pulse := bare_pulse(features)) and not math.isclose(pulse.bpm or 0, grid.bpm or 0, rel_tol=0.01):
        grid = pulse.spanning(duration)
    grid = grid if grid.has_beat else Grid()
    form = find_sections(sound, np.array([grid.beats[index] for index in grid.downbeats]).clip(0))
    return Structure(duration, grid, form.sections, tuple(map(grid.bar_ruler.nearest, form.phrases.tolist())))
