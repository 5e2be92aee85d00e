"""The render scale, against a machine whose cost is so much a frame and so much a pixel."""

from hypothesis import given
from hypothesis import strategies as st

from vj.ui.governor import Governor

PIXELS = 1920 * 1080


def play(governor, scene, load, frames, fixed=0.0):
    """`load` is the cost at full size, in budgets. Returns each frame's scale."""
    scales = []
    for _ in range(frames):
        scales.append(scale := governor.scale((scene,), PIXELS))
        governor.drew(fixed + load * scale**2, 1)
    return scales


@given(st.floats(0.01, 10), st.floats(0, 0.3))
def test_it_settles_within_the_budget_and_no_lower_than_it_must(load, fixed):
    scales = play(Governor(0.25), "a", load, 400, fixed)
    assert len(set(scales[20:])) <= 2
    assert len(set(scales[200:])) == 1
    assert fixed + load * scales[-1] ** 2 <= 1
    assert scales[-1] == 1 or fixed + load * scales[-1] ** 2 > 0.55


def test_a_hiccup_changes_nothing_and_a_heavy_scene_comes_back_at_its_scale():
    governor = Governor(0.25)
    assert set(play(governor, "light", 50, 2) + play(governor, "light", 0.2, 9)) == {1}
    heavy = play(governor, "heavy", 3, 9)[-1]
    assert heavy < 0.6
    assert play(governor, "light", 0.2, 1) + play(governor, "heavy", 3, 1) == [1, heavy]


def test_the_config_sets_the_floor():
    assert set(play(Governor(1), "a", 9, 20)) == {1}
    assert min(play(Governor(0.5), "a", 99, 20)) == 0.5


def test_a_scene_that_is_heavy_on_each_downbeat_does_not_change_size_in_each_bar():
    governor = Governor(0.25)
    bars = [play(governor, "a", 3, 20) + play(governor, "a", 0.3, 100) for _ in range(12)]
    assert len({scale for bar in bars[4:] for scale in bar}) == 1
    assert play(governor, "a", 0.3, 300)[-1] == 1


@given(st.floats(0.01, 10))
def test_once_one_scene_has_been_too_heavy_a_new_one_finds_its_size_from_one_small_frame(load):
    governor = Governor(0.25)
    play(governor, "heavy", 3, 9), play(governor, "light", 0.1, 60)
    gauge, *scales = play(governor, "new", load, 60)
    assert (gauge, len(set(scales))) == (0.25, 1)
    assert load * scales[0] ** 2 <= 1
    assert scales[0] == 1 or load * scales[0] ** 2 > 0.55


def test_a_machine_that_keeps_up_never_draws_small():
    governor = Governor(0.25)
    assert {scale for scene in "abc" for scale in play(governor, scene, 0.9, 40)} == {1}
