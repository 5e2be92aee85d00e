import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.running import write
from tests.servers import wait_for
from tests.shows import SHADER, Rehearsal, cue
from tests.sounds import ArraySound, groove
from vj.model.grid import Grid
from vj.model.plan import Mix
from vj.music.features import measure_features

FADE = "{ name = 'fade', beats = 4 }"


@pytest.fixture(scope="module")
def features():
    return measure_features(ArraySound(groove(120, 12)))


def modulated(params):
    write("a.frag", SHADER)
    write("m.toml", f"shader = 'a'\n[params]\n{params}")


def test_plans_reached_by_playing_and_by_random_seeks_are_equal(features):
    modulated("size = { by = 'bass_hit', amount = 3 }\nspeed = { by = 'bass', amount = 2 }")
    show = (
        cue(0, "m")
        + cue("bar 2", "b", transition=FADE, set="{ speed = -3 }")
        + cue(3, "m", transition="'iris'")
        + cue(5, "c", layer=2, transition=FADE, set="{ 'layer/2/opacity' = 0.5 }")
        + cue(8, set="{ speed = 'default', tint = '#00ff00', 'master/brightness' = 0.5 }")
    )
    played, plans = Rehearsal(show, features=features), {}
    for _ in range(600):
        plans[played.position] = played.play(1 / 60).plan
    assert sum(isinstance(plan.layers[0].picture, Mix) for plan in plans.values()) > 100
    sought = Rehearsal(show, features=features)
    for position in random.Random(1).sample(sorted(plans), len(plans)):
        assert sought.seek(position).plan == plans[position]


@given(st.lists(st.tuples(st.integers(0, 40), st.floats(-8, 8)), max_size=8), st.floats(0, 50))
def test_a_phase_is_the_integral_of_the_cued_speeds(changes, position):
    show = cue(0, "a") + "".join(cue(at, set=f"{{ speed = {speed:f} }}") for at, speed in changes)
    speeds = np.ones(51)
    for at, speed in sorted(changes, key=lambda change: change[0]):
        speeds[at:] = speed
    expected = np.interp(position, range(52), np.r_[0, speeds.cumsum()])
    assert Rehearsal(show).seek(position)["phase"] == pytest.approx(expected, abs=1e-3)


def test_a_seek_into_a_transition_shows_it_part_way():
    picture = Rehearsal(cue(0, "a") + cue("bar 3", "b", transition=FADE)).seek(4.5).picture
    assert (picture.outgoing.scene.stem, picture.incoming.scene.stem) == ("a", "b")
    assert picture.transition.uniforms["progress"] == (0.25,)


def test_a_transition_ends_by_the_next_cue():
    show = Rehearsal(cue(0, "a") + cue(4, "b", transition=FADE) + cue(5, "c"))
    assert show.seek(4.5).picture.transition.uniforms["progress"] == (0.5,)
    assert show.seek(5).picture.scene.stem == "c"


def test_a_long_shows_cues_follow_a_corrected_grid():
    show = Rehearsal("".join(cue(f"bar {bar}", "ab"[bar % 2]) for bar in range(1, 600))).seek(3)
    assert show.scene == "a"
    show.track.correct(Grid.steady(60, 0))
    assert wait_for(lambda: show.seek(3).scene == "b")


def test_cues_need_not_be_written_in_order():
    show = Rehearsal(cue(8, "c") + cue(0, "a") + cue("bar 3", "b"))
    assert [show.seek(position).scene for position in (0, 3.99, 4, 8, 200)] == list("aabcc")


def test_default_then_scene_file_then_set_then_cue_then_hand_then_modulation_then_the_range():
    modulated("size = { value = 3, by = 'saw', amount = 4 }")
    assert Rehearsal(scenes=["a"])["size"] == 2
    assert Rehearsal(scenes=["m"])["size"] == 3
    show = Rehearsal(cue(10, set="{ size = 5 }"), scenes=["m"], settings=["size=4"])
    assert show["size"] == 4
    assert show.seek(10)["size"] == 5
    assert show.do("layer/1/param/size", 7).play(1)["size"] == pytest.approx(7 + 4 * 0.5)
    assert show.play(0.9)["size"] == 10


@pytest.mark.parametrize(
    "source", ["sine", "triangle", "saw", "square", "beat_phase", "bar_phase", "bpm", "bass"]
)
def test_a_modulated_speed_moves_by_the_integral_of_its_source(source, features):
    setting = f"{{ value = 0, by = '{source}', amount = 0.05 }}"
    modulated(f"size = {setting}\nspeed = {setting}")
    show = Rehearsal(scenes=["m"], features=features)
    rows = np.array([(show.seek(time)["size"], show["phase"]) for time in np.arange(0.001, 3, 0.002)])
    assert (rows[:, 0].cumsum() - rows[:, 0] / 2) * 0.002 == pytest.approx(rows[:, 1], abs=2e-4)
    assert rows[-1, 1] > 0.02


def test_an_lfo_is_locked_to_the_beat():
    modulated("size = { value = 0, by = 'sine', amount = 1, beats = 2 }")
    show = Rehearsal(scenes=["m"])
    assert [show.seek(time)["size"] for time in (100, 100.25, 100.5, 101)] == pytest.approx([1, 0.5, 0, 1])


def test_with_no_cues_it_moves_through_the_whole_pool_on_phrases():
    show = Rehearsal()
    scenes = [show.seek(16 * phrase + 15.9).scene for phrase in range(6)]
    assert sorted(scenes[:3]) == list("abc")
    assert scenes[3:] == scenes[:3]


def test_a_layer_under_an_opaque_one_is_not_drawn():
    show = Rehearsal(cue(0, "a") + cue(4, "b", layer=2, transition=FADE))
    assert [(layer.number, layer.opacity) for layer in show.seek(5).plan.layers] == [(1, 1), (2, 0.5)]
    assert [layer.number for layer in show.seek(7).plan.layers] == [2]


def test_the_opening_cue_with_its_settings_covers_the_pick_up_and_outranks_set():
    text = "grid = { bpm = 120, first_downbeat = 1 }\n" + cue("bar 1", "b", set="{ size = 7 }")
    show = Rehearsal(text, settings=["layer/1/knob/1=4"])
    assert (show.scene, show["size"]) == ("b", 7)


def test_a_logo_on_a_layer_above_is_not_in_the_pool():
    pool = Rehearsal(cue(0, "b", layer=2), scenes=()).performance.score.pool
    assert {scene.name for scene in pool} & {"b", "quasicrystal"} == {"quasicrystal"}
