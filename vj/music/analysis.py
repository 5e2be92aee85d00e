"""The structure of a whole track."""

from vj.model.grid import Grid
from vj.model.sound import RATE, Sound
from vj.model.structure import Structure
from vj.music.beats.track import find_beats
from vj.music.sections import find_sections


def find_structure(sound: Sound) -> Structure:
    beats = find_beats(sound)
    grid = Grid(tuple(beats.times.tolist()), tuple(beats.downbeats.tolist()))
    grid = grid if grid.has_beat else Grid()
    form = find_sections(sound, beats.times[list(grid.downbeats)])
    return Structure(sound.frames / RATE, grid, form.sections, tuple(form.phrases.tolist()))
