from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.running import write
from tests.shows import SHADER, Rehearsal, cue
from vj.model.grid import Grid
from vj.model.plan import Mix, Still

SCENE, SIZE = "layer/1/scene", "layer/1/param/size"


def test_a_knob_shows_on_the_next_frame_and_its_steps_are_smoothed_even_when_paused():
    show = Rehearsal(scenes=["a"])
    show.playing = False
    show.do("layer/1/knob/1", 10)
    sizes = [show.play(1 / 60)["size"] for _ in range(8)]
    assert 5 < sizes[0] < 9
    assert sizes == sorted(sizes)
    assert sizes[-1] == pytest.approx(10, abs=0.05)


def test_a_choice_does_not_glide_through_the_others():
    assert (
        Rehearsal(scenes=["a"], settings=["mode=bars"]).do("layer/1/param/mode", "rings").play(1 / 60)["mode"]
        == 2
    )


moves = st.one_of(
    st.tuples(st.just("layer/1/param/speed"), st.floats(-8, 8)),
    st.tuples(st.just("layer/1/hold"), st.sampled_from([0, 1])),
    st.tuples(st.just("layer/1/resume"), st.just(1)),
)


@settings(max_examples=25)
@given(st.lists(moves, max_size=12))
def test_no_move_of_a_speed_knob_makes_the_picture_jump(played):
    show = Rehearsal(cue(200.4, set="{ speed = -8 }") + cue(201, set="{ speed = 5 }"), scenes=["a"]).seek(200)
    phases = [show["phase"]]
    for move in played:
        show.do(*move)
        phases += [show.play(1 / 60)["phase"] for _ in range(10)]
    assert all(abs(after - before) < 8.001 / 60 for before, after in pairwise(phases))


def test_scrubbing_after_a_speed_move_comes_back_to_the_same_picture():
    show = Rehearsal(scenes=["a"]).seek(100).do("layer/1/param/speed", 4).play(1)
    assert show["phase"] == pytest.approx(104)
    assert show.seek(30).seek(101)["phase"] == pytest.approx(104)
    assert show.do("layer/1/reset")["phase"] == pytest.approx(101)


def test_a_hand_lasts_until_its_cue_changes_by_playing_or_by_seeking():
    show = Rehearsal(cue(10, set="{ size = 5 }") + cue(20, set="{ size = 6 }"), scenes=["a"])
    assert show.seek(11).do(SIZE, 9).play(1).seek(19)["size"] == 9
    assert show.play(1.5)["size"] == 6
    assert show.seek(19)["size"] == 5
    assert show.do(SIZE, 9).seek(2).seek(19)["size"] == 5


def test_with_no_cue_a_tweak_survives_every_seek_and_is_kept_for_its_scene():
    show = Rehearsal().do(SCENE, "a").do(SIZE, 9).play(1).seek(250)
    assert (show.scene, show["size"]) == ("a", 9)
    assert show.do(SCENE, "b")["size"] == 2
    assert show.do(SCENE, "a")["size"] == 9


def test_a_tweak_survives_a_reload_unless_the_edit_is_to_that_value():
    show = Rehearsal(scenes=["a"]).do(SIZE, 9).do("layer/1/param/mode", 0).play(1)
    write("a.frag", SHADER.replace("= dots", "= rings"))
    assert show.library.refresh() or show.library.refresh()
    show.repertoire = show.library.repertoire()
    assert (show.play(1)["size"], show["mode"]) == (9, 2)


def test_a_launch_turns_the_autopilot_off_until_resume():
    flown = Rehearsal().seek(100).scene
    other = "a" if flown != "a" else "b"
    show = Rehearsal().do(SCENE, other)
    assert {show.seek(position).scene for position in range(0, 101, 5)} == {other}
    assert show.do("layer/1/resume").scene == flown


def test_the_next_cue_takes_the_layer_back_and_fades_from_the_hands_scene():
    show = Rehearsal(cue(0, "a") + cue(4, "b", transition="'fade'")).seek(3).do(SCENE, "c").play(1.5)
    assert (show.picture.outgoing.scene.stem, show.scene) == ("c", "b")


def test_hold_ignores_cues():
    show = Rehearsal(cue(0, "a") + cue(4, "b", set="{ size = 7 }")).seek(3).do("layer/1/hold").play(2)
    assert (show.scene, show["size"]) == ("a", 2)
    assert (show.do("layer/1/hold", 0).scene, show["size"]) == ("b", 7)


def test_next_and_previous_go_round_the_pool():
    show = Rehearsal().do(SCENE, 1)
    assert [show.do("layer/selected/next").scene for _ in range(3)] == list("bca")
    assert [show.do("layer/selected/previous").scene for _ in range(3)] == list("cba")
    assert show.do(SCENE, 9).scene == "a"


@pytest.mark.parametrize(("wait", "fires_at"), [("beat", 3.5), ("bar", 4), ("phrase", 16)])
def test_a_launch_waits_and_the_newest_wins(wait, fires_at):
    show = Rehearsal(cue(0, "a"), settings=[f"launch/wait={wait}"]).seek(3.2).do(SCENE, "c").do(SCENE, "b")
    assert show.play(fires_at - 3.2 - 1 / 60).scene == "a"
    assert show.play(2 / 60).scene == "b"


def test_a_press_just_late_or_while_paused_fires_at_once():
    show = Rehearsal(cue(0, "a"), settings=["launch/wait=bar"])
    assert show.seek(4.05).do(SCENE, "b").scene == "b"
    show.playing = False
    assert show.seek(5).do(SCENE, "c").scene == "c"


def test_a_launch_fades_while_paused_and_from_a_still_if_one_is_under_way():
    show = Rehearsal(cue(0, "a"), fade=1)
    show.playing = False
    assert show.do(SCENE, "b").play(0.5).picture.transition.uniforms["progress"] == pytest.approx((0.5,))
    assert isinstance(show.do(SCENE, "c").picture.outgoing, Still)
    assert not isinstance(show.play(1.1).picture, Mix)
    assert show.scene == "c"


def test_a_held_scene_stays_whatever_becomes_of_the_score():
    show = Rehearsal(cue(0, "a") + cue("bar 3", "b", set="{ size = 7 }")).seek(5).do("layer/1/hold")
    show.track.correct(Grid.steady(60, 0))
    assert (show.play(1).scene, show["size"]) == ("b", 7)
    assert (show.do("layer/1/hold", 0).scene, show["size"]) == ("a", 2)


def test_a_waiting_launch_fires_when_a_loop_goes_round():
    show = Rehearsal(cue(0, "a"), settings=["launch/wait=phrase"]).seek(3).do(SCENE, "b").play(0.9)
    assert (show.scene, show.seek(2).scene) == ("a", "b")
