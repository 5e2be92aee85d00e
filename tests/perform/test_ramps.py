import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.shows import Rehearsal, cue
from vj.model.problem import Failure


def ramp(at, values, how):
    return cue(at, set=f"{{ {values} }}", ramp=f"{{ {how} }}")


def sizes(show, *positions, name="size"):
    rehearsal = Rehearsal(cue(0, "a") + show)
    return [rehearsal.seek(position)[name] for position in positions]


@pytest.mark.parametrize(
    ("at", "how"),
    [
        ("bar 3", "beats = 8"),
        (4, "seconds = 4"),
        ("bar 3", "until = 'bar 5'"),
        ("bar 5", "beats = 8, ends_here = true"),
        (8, "seconds = 4, ends_here = true"),
    ],
)
def test_a_ramp_starts_here_or_ends_here(at, how):
    assert sizes(ramp(at, "size = 10", how), 3, 4, 5, 7, 8, 50) == pytest.approx([2, 2, 4, 8, 10, 10])


@pytest.mark.parametrize(("ease", "share"), [("in", 1 / 64), ("out", 37 / 64), ("smooth", 5 / 32)])
def test_an_easing_bends_the_way(ease, share):
    assert sizes(ramp(4, "size = 10", f"seconds = 4, ease = '{ease}'"), 5) == pytest.approx([2 + 8 * share])


def test_a_colour_ramps_and_a_choice_changes_when_the_ramp_arrives():
    show = ramp(4, "tint = '#0000ff', mode = 'rings'", "seconds = 4")
    assert sizes(show, 5, name="tint") == [(0.75, 0, 0.25)]
    assert sizes(show, 7.99, 8, name="mode") == [1, 2]


def test_a_ramp_leaves_from_a_value_set_at_its_start_and_can_go_back_to_the_default():
    assert sizes(ramp(4, "size = 'default'", "seconds = 4") + cue(4, set="{ size = 10 }"), 4, 6) == [10, 6]


def test_default_gives_a_whole_colour_back_at_once_or_by_a_ramp():
    blue = cue(1, set="{ tint = '#0000ff' }")
    assert sizes(blue + cue(4, set="{ tint = 'default' }"), 3, 4, name="tint") == [(0, 0, 1), (1, 0, 0)]
    assert sizes(blue + ramp(4, "tint = 'default'", "seconds = 4"), 5, name="tint") == [(0.25, 0, 0.75)]


def test_a_later_cue_or_ramp_takes_over_from_where_a_ramp_has_got_to():
    first = ramp(4, "size = 10", "seconds = 4")
    assert sizes(first + ramp(6, "size = 0", "seconds = 6"), 6, 9, 12) == [6, 3, 0]
    assert sizes(first + cue(6, set="{ size = 1 }"), 5, 6, 8) == [4, 1, 1]


def test_a_ramp_that_ends_here_always_arrives_and_a_cue_on_the_drop_follows_it():
    build = ramp(8, "size = 10", "seconds = 60, ends_here = true")
    assert sizes(build, 0, 4, 8) == [2, 6, 10]
    assert sizes(build + cue(6, set="{ size = 0 }"), 5, 7, 8) == [2, 5, 10]
    assert sizes(cue(8, set="{ size = 1 }") + build, 7, 8) == [9, 1]


def test_a_hand_keeps_a_value_from_a_ramp_under_way_and_hold_stops_it_where_it_is():
    show = cue(0, "a") + ramp(4, "size = 10", "seconds = 4")
    assert Rehearsal(show).seek(5).do("layer/1/param/size", 1).play(4)["size"] == 1
    assert Rehearsal(show).seek(3).do("layer/1/param/size", 1).play(2)["size"] == pytest.approx(4)
    held = Rehearsal(show).seek(5).do("layer/1/hold").play(2)
    assert (held["size"], held.do("layer/1/hold", 0)["size"]) == pytest.approx((4, 8))


ramps = st.tuples(
    st.integers(0, 10),
    st.integers(-8, 8),
    st.integers(0, 9),
    st.sampled_from(["linear", "in", "out", "smooth"]),
    st.sampled_from(["true", "false"]),
)


@settings(max_examples=30)
@given(st.lists(ramps, max_size=5))
def test_a_phase_is_the_integral_of_a_speed_through_any_ramps(written):
    show = "".join(
        ramp(at, f"speed = {speed}", f"beats = {beats}, ease = '{ease}', ends_here = {ends}")
        for at, speed, beats, ease, ends in written
    )
    rehearsal = Rehearsal(cue(0, "a") + show)
    course = rehearsal.performance.score.curve(
        ["layer/1/param/speed"], rehearsal.draw.shader.controls["speed"]
    )
    areas = np.cumsum([course.value(time) for time in np.arange(0.005, 15, 0.01)]) * 0.01
    phases = [rehearsal.seek(second)["phase"] for second in range(1, 16)]
    assert phases == pytest.approx(areas[99::100], abs=2e-3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ramp(4, "size = 1", "ease = 'in'"), "give one of beats, seconds and until"),
        (ramp(4, "size = 1", "beats = -1"), "greater than or equal to 0"),
        (ramp(4, "size = 1", "beats = 1, ease = 'fast'"), "'linear', 'in', 'out' or 'smooth'"),
        (ramp(4, "size = 1", "until = 3"), "is before the cue"),
        (ramp(4, "size = 1", "until = 8, ends_here = true"), "not until"),
        (cue(4, "a", ramp="{ beats = 4 }"), "needs values"),
    ],
)
def test_a_ramp_that_cannot_be_played_is_refused_with_its_line(text, message):
    with pytest.raises(Failure, match=f"night.show.toml:4: .*{message}"):
        Rehearsal(text)
