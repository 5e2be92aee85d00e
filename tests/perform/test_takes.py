import json
import math
import random
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from tests.perform.passes import WITH_MOUSE, Booth, as_shown, assert_alike, assert_replays
from tests.running import write
from tests.shows import cue
from vj.model.grid import Grid
from vj.model.plan import Mix

SCENE, SIZE, SPEED, RECORD = "layer/1/scene", "layer/1/param/size", "layer/1/param/speed", "take/record"
FADE = "{ name = 'fade', beats = 2 }"
CUED = (
    "effects = [{ shader = 'kaleidoscope', mix = 0.5 }]\n"
    + cue(0, "a")
    + cue("bar 2", "b", transition=FADE, set="{ speed = -3, 'layer/1/opacity' = 0.9 }")
    + cue(3, set="{ size = 9, speed = 6 }", ramp="{ seconds = 2, ease = 'in' }")
    + cue(4, "c", layer=2, transition=FADE, set="{ 'layer/2/opacity' = 0.5 }")
    + cue(6, "c", set="{ size = 1, 'master/brightness' = 0.7 }")
)
GESTURES = {
    "layer/selected/knob/1": lambda dice: dice.uniform(0, 10),
    "layer/selected/knob/2": lambda dice: dice.uniform(-8, 8),
    SPEED: lambda dice: dice.uniform(-8, 8),
    "layer/1/param/mode": lambda dice: dice.randrange(3),
    "layer/1/param/tint/y": lambda dice: dice.random(),
    "layer/selected/scene": lambda dice: dice.randint(1, 3),
    "layer/selected/next": lambda dice: 1,
    "layer/selected/hold": lambda dice: dice.randrange(2),
    "layer/selected/resume": lambda dice: 1,
    "layer/selected/reset": lambda dice: 1,
    "layer/1/select": lambda dice: 1,
    "layer/2/select": lambda dice: 1,
    "layer/2/opacity": lambda dice: dice.uniform(0.1, 0.9),
    "layer/2/blend": lambda dice: dice.randrange(8),
    "launch/wait": lambda dice: dice.choice([0, 0, 1, 2]),
    "master/blackout": lambda dice: dice.randrange(2),
    "master/brightness": lambda dice: dice.random(),
    "master/palette": lambda dice: dice.randrange(8),
    "master/effect/kaleidoscope/mix": lambda dice: dice.uniform(0.1, 1),
    "mouse/x": lambda dice: dice.random(),
}


def improvise(booth, seed, gestures, freezes=True):
    dice = random.Random(seed)
    for _ in range(gestures):
        address = dice.choice(list(GESTURES))
        booth.do(address, GESTURES[address](dice)).play(dice.choice([0, 1, 1, 5, 20]) / 60)
        if freezes and dice.random() < 0.04:
            booth.play(1 / 60).do("master/freeze").play(0.1).do("master/freeze", 0)
    return booth.play(0.1)


def lines(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_played_replays_as_the_same_plans(seed):
    booth = improvise(Booth(CUED if seed % 2 else "", "take.jsonl", position=12 * (1 - seed % 2)), seed, 90)
    assert_replays(booth.close().seen, "take.jsonl")


@pytest.mark.parametrize("seed", [0, 3])
def test_feedback_replays_each_tick_as_it_was_first_drawn(seed):
    """A second frame within a tick draws it again with the newest moves. A replay keeps them for the next."""
    for name in "abc":
        write(f"{name}.frag", WITH_MOUSE + "uniform sampler2D previous;\n")
    shown = as_shown(improvise(Booth(CUED if seed else "", "take.jsonl"), seed, 90).close().seen)
    replay = Booth(take="take.jsonl")
    firsts = [position for last, position in pairwise(shown) if int(last * 60) != int(position * 60)]
    assert len(firsts) > 400
    for position in firsts:
        assert_alike(shown[position], replay.at(position), (position,))


@pytest.mark.parametrize("seed", range(4))
def test_a_take_starts_from_the_hands_as_they_were(seed):
    booth = improvise(Booth(CUED), seed, 30).do(SIZE, 3).play(1).do(SCENE, "c").do(SIZE, 8).play(1 / 30)
    booth.do(RECORD).seen.clear()
    path = improvise(booth, seed + 10, 30).engine.recording
    assert_replays(booth.close().seen, path)


@pytest.mark.parametrize("seed", range(4))
def test_an_overdub_replays_as_it_was_seen_and_needs_no_other_file(seed):
    improvise(Booth(CUED, "a.jsonl"), seed, 80, freezes=False).close()
    first = Path("a.jsonl").read_bytes()
    booth = improvise(Booth(take="a.jsonl", record="elsewhere/b.jsonl").play(0.5), seed + 20, 40).play(2)
    booth.close()
    assert Path("a.jsonl").read_bytes() == first
    Path("a.jsonl").unlink()
    # While the second pass is played, a still from the first is drawn with the hands as they then are.
    assert_replays(booth.seen, "elsewhere/b.jsonl", skips_stills=True)


def staircase():
    """The size is 1 from 1 s on, 2 from 2 s on, and so on to 6."""
    booth = Booth(cue(0, "a"), "a.jsonl")
    for size in range(1, 7):
        booth.play(size - booth.position).do(SIZE, size).do("layer/1/param/tint/y", size / 10)
    booth.play(1).close()


def test_an_overdub_replaces_just_the_stretch_that_was_touched():
    staircase()
    Booth(take="a.jsonl", record="b.jsonl").play(2.5).do(SIZE, 9).play(2).close()
    replay = Booth(take="b.jsonl")
    assert [replay.uniform("size", second + 0.9) for second in range(7)] == [2, 1, 9, 9, 4, 5, 6]
    assert replay.at(3.5).layers[0].picture.draws[0].uniforms["tint"][1] == pytest.approx(0.3)
    lane = replay.engine.lanes()[SIZE]
    assert lane.values.tolist() == [1, 2, 9, 4, 5, 6]
    assert lane.positions == pytest.approx([1, 2, 2.5, 4, 5, 6], abs=0.1)


def test_no_overdub_is_written_that_could_not_be_read_back(caplog):
    staircase()
    write("full.jsonl", Path("a.jsonl").read_text() + '{"at": 0, "mark": "overdub"}\n' * 99)
    booth = Booth(take="full.jsonl", record="b.jsonl").play(0.1)
    assert not booth.engine.value(RECORD)
    booth.close()
    assert "full.jsonl: error: it has 100 passes" in caplog.text
    assert not Path("b.jsonl").exists()


def test_a_hand_keeps_a_control_from_a_busy_take_while_it_moves_and_then_gives_it_back():
    booth = Booth(cue(0, "a"), "a.jsonl")
    for frame in range(240):
        booth.do(SIZE, 1 + frame % 2).play(1 / 60)
    booth.close()
    replay = Booth(take="a.jsonl").play(1)
    assert replay.do(SIZE, 9).play(0.9).uniform("size") == 9
    assert replay.play(0.3).uniform("size") <= 2


def test_a_launch_outlasts_the_takes_own_just_after_it_but_not_the_next_and_hold_outlasts_all():
    Booth(cue(0, "a"), "a.jsonl").play(1.2).do(SCENE, "b").play(3).do(SCENE, "a").play(1).close()
    replay = Booth(take="a.jsonl").play(1).do(SCENE, "c")
    assert (replay.play(2).scene(), replay.play(2).scene()) == ("c", "a")
    assert replay.engine.performance.holder(1) == "take"
    assert replay.seek(2).do("layer/1/hold").play(4).scene() == "b"


def test_a_waiting_launch_is_kept_on_the_bar_line_itself():
    Booth(cue(0, "a"), "take.jsonl", settings=["launch/wait=bar"]).play(1).do(SCENE, "b").play(3).close()
    replay = Booth(take="take.jsonl")
    assert (replay.scene(1.9999), replay.scene(2)) == ("a", "b")


def test_a_fade_that_a_slow_frame_hid_is_in_the_take():
    booth = Booth(cue(0, "a"), "take.jsonl", settings=["launch/wait=bar"]).play(1.8).do(SCENE, "b").play(0.1)
    booth.position += 1
    booth.play(0.1).close()
    progress = Booth(take="take.jsonl").at(2.1).layers[0].picture.transition.uniforms["progress"]
    assert progress == pytest.approx((0.25,), abs=1e-4)


def test_a_cue_takes_over_from_a_hand_on_its_own_place_and_also_after_the_takes_end():
    show = cue(0, "a") + cue(2, "b", set="{ size = 5 }") + cue(10, "a", set="{ size = 6 }")
    Booth(show, "take.jsonl").do(SCENE, "c").do(SIZE, 9).play(3).do(SCENE, "c").do(SIZE, 8).play(1).close()
    replay = Booth(take="take.jsonl")
    played = [(replay.scene(position), replay.uniform("size")) for position in (1.9999, 2, 9.9, 10)]
    assert played == [("c", 9), ("b", 5), ("c", 8), ("a", 6)]


def test_a_trigger_fires_on_just_one_frame_of_an_export():
    header = {"INPUTS": [{"NAME": "bang", "TYPE": "event"}]}
    write("t.fs", f"/*{json.dumps(header)}*/\nvoid main() {{ gl_FragColor = vec4(float(bang)); }}")
    booth = Booth(cue(0, "t"), "take.jsonl", scenes="t")
    for _ in range(10):
        booth.play(0.1).do("layer/1/param/bang")
    booth.play(0.1).close()
    replay = Booth(take="take.jsonl")
    assert sum(replay.uniform("bang", frame / 60) for frame in range(120)) == 10


def test_the_autopilots_set_and_the_flags_are_kept_whatever_the_pool_becomes():
    write("a.frag", WITH_MOUSE)
    booth = Booth("", "take.jsonl", scenes=(), effects=["kaleidoscope"], settings=["layer/2/scene=a"])
    booth.do("layer/2/opacity", 0.5).play(0.2)
    for position in range(15, 100, 16):
        booth.seek(position).play(1.5)
    booth.close()
    assert len({plan.layers[0].picture.scene for plan in booth.seen.values() if _is_plain(plan)}) > 3
    for number in range(5):
        write(f".config/vj/scenes/new{number}.frag", WITH_MOUSE)
    assert_replays(booth.seen, "take.jsonl")


def _is_plain(plan):
    return not isinstance(plan.layers[0].picture, Mix)


def test_a_correction_of_the_grid_is_kept_from_where_it_was_made():
    show = cue(0, "a") + cue("bar 2", "b", set="{ speed = 3 }") + cue("bar 4", "c", transition=FADE)
    booth = Booth(show, "take.jsonl").play(3)
    booth.track.correct(Grid.steady(150, 0.1))
    assert_replays(booth.play(4).close().seen, "take.jsonl")


def test_a_pause_leaves_no_gap_and_what_was_done_in_it_holds_from_there():
    booth = Booth(cue(0, "a"), "take.jsonl").play(1)
    booth.playing = False
    booth.do(SIZE, 9).do(SPEED, 4).play(0.5).do(SCENE, "b").do(SIZE, 5).play(0.1)
    paused_at, booth.playing = booth.position, True
    del booth.play(2).close().seen[paused_at]
    assert_replays(booth.seen, "take.jsonl")
    assert [path.name for path in Path().glob("*.jsonl")] == ["take.jsonl"]


def test_going_back_over_what_was_played_goes_on_in_a_new_file_and_keeps_the_old():
    booth = Booth(cue(0, "a"), "take.jsonl").play(1).do(SIZE, 4).play(2).do(SIZE, 9).do(SPEED, 3).play(1)
    first = dict(booth.seen)
    booth.seen = {position: plan for position, plan in first.items() if position < 1.99}
    booth.seek(2).play(0.5).do(SIZE, 1).play(2).close()
    assert_replays(first, "take.jsonl")
    assert_replays(booth.seen, "take-2.jsonl")


def test_going_back_to_the_very_start_gives_a_take_that_opens():
    booth = Booth(cue(0, "a"), "take.jsonl").play(1).do(SIZE, 4).play(1).seek(0)
    booth.play(1 / 60).do(SCENE, "b").play(1 / 60).do(SCENE, "c").play(1).close()
    assert Booth(take="take-2.jsonl").scene(0.8) == "c"


def test_going_back_into_a_cues_fade_from_a_hands_scene_replays_as_it_was_then_seen():
    booth = Booth(cue(0, "a") + cue(2, "b", transition=FADE), "take.jsonl").do(SCENE, "c").play(4)
    booth.seen = {position: plan for position, plan in booth.seen.items() if position < 2.5}
    assert_replays(booth.seek(2.5).play(1).close().seen, "take.jsonl")


def test_a_loop_with_hands_off_and_a_seek_ahead_stay_in_one_file():
    booth = Booth(CUED, "take.jsonl").do(SIZE, 4).do(SCENE, "c").play(1)
    before = dict(booth.seen)
    for _ in range(3):
        booth.seen = dict(before)
        booth.seek(1.5).play(1)
    booth.seek(7).do(SIZE, 3).play(1).close()
    assert [path.name for path in Path().glob("*.jsonl")] == ["take.jsonl"]
    assert_replays(booth.seen, "take.jsonl")
    assert Booth(take="take.jsonl").at(5).layers[0].picture.draws[0].uniforms["size"] == (9,)


def test_each_track_gets_a_take_of_its_own_and_a_take_plays_only_over_its_track():
    booth = Booth(cue(0, "a"), "take.jsonl").do(SIZE, 4).play(1)
    booth.track = Booth.new_track(Path("other.flac").absolute())
    booth.seek(0).play(1).close()
    assert (lines("take.jsonl")[0]["show"], lines("take-2.jsonl")[0]["track"]) == (
        "night.show.toml",
        "other.flac",
    )
    replay = Booth(take="take.jsonl")
    assert replay.uniform("size", 0.9) == pytest.approx(4)
    replay.track = Booth.new_track(Path("other.flac").absolute())
    assert replay.seek(0.9).play(2).uniform("size") == 2
    assert not replay.engine.lanes()


def test_the_switch_never_overwrites_and_says_where_it_writes(caplog):
    caplog.set_level("INFO", "vj")
    booth = Booth()
    for size in (3, 4):
        assert booth.do(RECORD).do(SIZE, size).play(0.5).engine.value(RECORD) == 1
        assert booth.do(RECORD, 0).engine.recording is None
        booth.close()
    takes = list(Path(".data/vj/takes").absolute().iterdir())
    assert sorted(Booth(take=path).uniform("size", 1.5) for path in takes) == [3, 4]
    assert all(f"Recording to {path}" in caplog.text for path in takes)


def test_a_flood_of_messages_is_one_line_a_frame_and_shows_in_the_lanes():
    booth = Booth(cue(0, "a"), "take.jsonl").play(0.1).do(SCENE, "b")
    for frame in range(60):
        for step in range(50):
            booth.do(SIZE, (frame * 50 + step) / 300)
        booth.play(1 / 60)
    lanes = booth.play(0.5).do("layer/1/resume").play(0.2).engine.lanes()
    booth.close()
    assert sum(line.get("to") == SIZE for line in lines("take.jsonl")) == 60
    assert lanes.keys() == {SIZE, SCENE}
    assert lanes[SIZE].values == pytest.approx((np.arange(60) * 50 + 49) / 300)
    assert (lanes[SCENE].scenes, lanes[SCENE].values[0], lanes[SCENE].is_recording) == (("b",), 0, True)
    assert math.isnan(lanes[SCENE].values[-1])


def test_a_folder_can_be_moved_with_its_take(home, monkeypatch):
    (home / "gig").mkdir()
    monkeypatch.chdir("gig")
    write("mine/é [1].frag", WITH_MOUSE)
    booth = Booth("", "takes/one.jsonl", scenes=["a", "mine"]).do(SCENE, 2).do(SIZE, 7).play(2).close()
    assert booth.scene() == "é [1]"
    monkeypatch.chdir(home)
    (home / "gig").rename("moved")
    replay = Booth(take="moved/takes/one.jsonl")
    assert (replay.scene(1.9), replay.uniform("size")) == ("é [1]", 7)
