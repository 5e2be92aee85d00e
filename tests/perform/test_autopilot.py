from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shows import Rehearsal
from vj.model.grid import Grid
from vj.model.scene import Scene
from vj.model.section import Section
from vj.model.structure import Structure
from vj.perform.autopilot import direct
from vj.perform.live_pilot import LivePilot

ENERGIES = (0.05, 0.15, 0.2, 0.4, 0.5, 0.6, 0.7, 0.85, 0.9, 1)
POOL = [Scene(Path(f"{energy}"), energy=energy) for energy in ENERGIES]
FADES = [Path("fade"), Path("iris")]
KINDS = ("intro", "build", "drop", "breakdown", "build", "drop", "outro")
# The breakdown opens with an insert of two bars.
TRACK = Structure(
    180,
    Grid.steady(120, 0),
    tuple(map(Section, (0, 32, 48, 80, 100, 116, 148), KINDS, strict=True)),
    (0, 16, 32, 48, 64, 80, 84, 100, 116, 132, 148, 164),
)
seeds = st.integers(0, 2**64)


def by_time(cues):
    return {TRACK.grid.seconds(cue.at): cue for cue in cues}


@given(seeds)
def test_a_set_changes_on_phrases_and_cuts_to_intense_scenes_on_drops(seed):
    cues = by_time(direct(TRACK, POOL, FADES, seed))
    assert list(cues) == [0, 16, 32, 48, 64, 80, 100, 116, 132, 148, 164]
    assert all(float(cues[drop].scene.name) > 0.7 and not cues[drop].transition for drop in (48, 116))
    assert float(cues[80].scene.name) < 0.3
    assert cues[80].transition.shader == Path("fade")


@given(seeds)
def test_no_scene_comes_back_early(seed):
    scenes = [cue.scene for cue in direct(TRACK, POOL, FADES, seed)]
    assert all(scene not in scenes[max(index - 3, 0) : index] for index, scene in enumerate(scenes))


def test_a_track_gets_the_same_set_each_time_and_another_track_another():
    assert direct(TRACK, POOL, FADES, 1) == direct(TRACK, POOL, FADES, 1) != direct(TRACK, POOL, FADES, 2)


@given(seeds)
def test_tags_steer_it(seed):
    pool = [replace(scene, energy=0.5) for scene in POOL]
    pool[3], pool[4] = replace(pool[3], tags=("drop",), energy=0.6), replace(pool[4], tags=("manual",))
    cues = by_time(direct(TRACK, pool, FADES, seed))
    assert pool[3].path in (cues[32].scene, cues[48].scene)
    assert pool[4].path not in [cue.scene for cue in cues.values()]


class Night:
    def __init__(self):
        self._show, self.pilot, self.cues = Rehearsal(), LivePilot(1), []

    def hear(self, seconds, section="intro", level=0.5, drop=0.0):
        for _ in range(round(seconds * 10)):
            moment = self._show.seek(round(self._show.position + 0.1, 6)).performance.moment
            moment = replace(moment, section=section, values={"level": level, "drop": drop}, recall=None)
            if self.pilot.listen(moment, POOL, FADES):
                self.cues.append(self.pilot.cues[-1])
        return self

    @property
    def energy(self):
        return float(self.cues[-1].scene.name)


def test_live_it_calms_down_on_a_bar_line_and_cuts_on_the_drop():
    night = Night().hear(21).hear(10, "breakdown")
    assert [cue.at.value for cue in night.cues] == [0, 16, 22]
    assert night.energy < 0.3
    night.hear(0.1, "drop", drop=1)
    assert (night.cues[-1].at.value, night.cues[-1].transition) == (pytest.approx(31.1), None)
    assert night.energy > 0.7


def test_live_it_idles_gently_in_silence():
    night = Night().hear(10).hear(200, level=0)
    idling = night.cues[1:]
    assert all(float(cue.scene.name) < 0.3 and cue.transition.length >= 4 for cue in idling)
    assert [round(later.at.value - cue.at.value) for cue, later in pairwise(idling)] == [60] * 3


def test_live_it_yields_at_a_touch():
    night = Night().hear(10)
    night.pilot.touch(10)
    assert len(night.hear(25, "drop", drop=1).cues) == 1
    assert len(night.hear(20, "drop", drop=1).cues) > 1
