"""The console under a real mouse, keyboard and controller. The output's pixels say what it did."""

import os
import re
import signal
import tomllib
from pathlib import Path

import pytest

from tests import sounds
from tests.control.hardware import CC, Hardware
from tests.running import flat, probe, write
from tests.servers import wait_for

SIZE = "uniform float time;\nuniform float size; // = 2 [0, 10]"
SLIDER, WAVE, CUES = 132, 620, 679
"""How far down the first parameter, the waveform and layer 1's cues are."""
AMBER = (255, 186, 74)
NIGHT = """# My big night.
track = "song.wav"   # the master
grid = { bpm = 120, first_downbeat = 0 }

# Open in red.
[[cue]]
at = "bar 1"
scene = "red"

# Then green.
[[cue]]
at = "bar 6"   # on the snare
scene = "green"

# Blue to end.
[[cue]]
at = "bar 16"
scene = "blue"
"""


def on_timeline(seconds):
    """Of a track of 40 s."""
    return round(14 + 1252 * seconds / 40)


def on_slider(share):
    return round(943 + 254 * share)


@pytest.fixture
def song():
    return sounds.save("song.wav", sounds.tone(220, 40))


@pytest.fixture
def night(song):
    flat("red.frag", 255), flat("green.frag", 0, 255), flat("blue.frag", 0, 0, 255)
    return write("night.show.toml", NIGHT)


def is_amber(region):
    return (abs(region - AMBER).sum(2) < 30).any(0)


def test_the_mouse_scrubs_steps_and_turns_and_a_knob_is_learned_with_pick_up(operate, jack, song):
    scene = probe("a.frag", "time", "size", declare=SIZE)
    show = operate("play", song, "--scene", scene, "--paused")
    show.drag((on_timeline(5), WAVE), (on_timeline(20), WAVE), (on_timeline(30), WAVE))
    show.until(lambda time, *_: abs(time - 30) < 0.05)
    show.drag((on_timeline(11), WAVE), (on_timeline(11), WAVE))
    show.click(28, 537)
    show.until(lambda time, *_: time == 10)
    show.drag((on_slider(0.2), SLIDER), (on_slider(0.8), SLIDER))
    show.until(lambda time, size, *_: abs(size - 8) < 0.05)

    with Hardware("Knobs", os.environ["JACK_DEFAULT_SERVER"]) as knobs:
        wait_for(lambda: knobs.is_heard)
        show.click(1000, SLIDER, 3)
        show.click(1020, SLIDER + 16)
        wait_for(lambda: is_amber(show.region(1000, 118, 1040, 123)).any())
        knobs.send((CC, 9, 20), (CC, 9, 25), (CC, 9, 32))
        show.wait_for_log("Learned: layer/1/param/size")
        # The knob stands at a quarter, and the mark is there until it has met the value.
        wait_for(lambda: abs(943 + is_amber(show.region(943, 136, 1100, 142)).argmax() - on_slider(0.25)) < 4)
        knobs.send((CC, 9, 60))
        wait_for(lambda: is_amber(show.region(on_slider(0.46), 136, on_slider(0.49), 142)).any())
        assert abs(show.values()[1] - 8) < 0.05
        knobs.send((CC, 9, 127))
        show.until(lambda time, size, *_: size == 10)
        wait_for(lambda: not is_amber(show.region(943, 120, 1197, 144)).any())

        learned = Path(".config/vj/midi/learned.toml")
        assert tomllib.loads(learned.read_text())["midi"]["map"][0]["cc"] == 9
        show.click(1226, 73)
        show.click(1234, 217)
        wait_for(lambda: "cc" not in learned.read_text())


def test_cues_are_moved_deleted_undone_and_saved_with_their_comments_and_open_again(operate, night):
    show = operate("play", night, "--paused", "--start", 13)
    wait_for(lambda: show.colour == (0, 255, 0))
    show.drag((on_timeline(12), CUES), (on_timeline(15), CUES), (on_timeline(17.7), CUES))
    wait_for(lambda: show.colour == (255, 0, 0))
    show.press("ctrl+z")
    wait_for(lambda: show.colour == (0, 255, 0))
    show.press("ctrl+y")
    wait_for(lambda: show.colour == (255, 0, 0))
    # The third tile of the grid is blue.
    show.drag((700, 260), (600, 400), (on_timeline(12.2), WAVE), (on_timeline(12.2), WAVE))
    wait_for(lambda: show.colour == (0, 0, 255))
    show.click(on_timeline(35), CUES)
    show.press("Delete")
    show.click(on_timeline(13), WAVE)
    assert night.read_text() == NIGHT
    show.press("ctrl+s")
    show.wait_for_log("Saved")
    show.stop()

    text = night.read_text()
    assert re.findall("#.*", text) == re.findall("#.*", NIGHT)
    cues = [(cue["at"], cue["scene"]) for cue in tomllib.loads(text)["cue"]]
    assert cues == [("bar 1", "red"), ("bar 9", "green"), ("bar 7", "blue")]
    assert not list(Path(".data/vj/unsaved").iterdir())
    again = operate("play", night, "--paused", "--start", 13)
    wait_for(lambda: again.colour == (0, 0, 255))


def test_a_look_is_prepared_unseen_saved_as_a_scene_and_unsaved_work_outlives_a_quit(operate, night):
    write("grey.frag", "uniform float grey; // = 0.2\nout vec4 colour;\nvoid main() { colour = vec4(grey); }")
    invert = write(
        "invert.frag",
        "uniform sampler2D source;\nout vec4 colour;\n"
        "void main() { colour = 1.0 - texelFetch(source, ivec2(gl_FragCoord.xy), 0); }",
    )
    show = operate("play", night, "--paused")
    show.click(570, 68)
    show.drag((600, 105), (490, 105))
    show.drop(600, 300, Path("grey.frag").absolute())
    wait_for(lambda: show.seen(180, 350) == (51, 51, 51))
    show.drop(600, 300, invert)
    wait_for(lambda: show.seen(180, 350) == (204, 204, 204))
    show.drag((on_slider(0.5), SLIDER), (1270, SLIDER))
    wait_for(lambda: show.seen(180, 350) == (0, 0, 0))
    # A saw wave is at 0 at the start of the track.
    show.click(1232, SLIDER)
    show.click(1226, 290)
    show.press("Escape")
    assert show.colour == show.seen(180, 150) == (255, 0, 0)

    show.click(1236, 104)
    show.type("Dark look")
    show.wait_for_log("Saved")
    saved = tomllib.loads(Path(".config/vj/scenes/Dark look.toml").read_text())
    assert (saved["shader"], saved["effects"]) == ("../../../grey.frag", ["../../../invert.frag"])
    assert saved["params"] == {"grey": {"value": 1, "by": "saw", "amount": 0.25, "beats": 4}}

    wait_for(lambda: show.click(416, 537) or list(Path(".data/vj/unsaved").glob("night*")))
    show.press("ctrl+q")
    show.wait_for_log("unsaved changes are kept")
    (kept,) = Path(".data/vj/unsaved").iterdir()
    assert night.read_text() == NIGHT
    again = operate("play", kept, "--paused")
    wait_for(lambda: again.colour[0] < 5)


def test_drops_open_and_a_bad_one_or_a_closed_console_does_not_stop_the_show(operate, night):
    other = sounds.save("Ünder the #1 [mix].wav", sounds.tone(330, 30))
    show = operate("play", other, "--scene", probe("a.frag", "time", declare=SIZE))
    show.drop(600, 300, write("notes.txt", "no music here"))
    show.wait_for_log("notes.txt: error")
    show.until(lambda time, *_: time > 1)
    show.drop(600, 300, night)
    wait_for(lambda: show.colour == (255, 0, 0))
    # What is typed straight after Ctrl+F is a search, and its B is no blackout. The first tile is then blue.
    show.click(600, 20)
    show._screen.xdotool("key", "ctrl+f", "type", "blue")
    wait_for(lambda: show.seen(430, 260) == (0, 0, 255))
    assert show.colour != (0, 0, 0)
    show.press("Escape")
    show.drop(600, 300, other)
    show.values()
    show.desktop.close("vj console")
    wait_for(lambda: not show.desktop.window("vj console"))
    before = show.values()[0]
    show.until(lambda time, *_: time > before + 0.5)
    show.click(-200, 40)
    show.press("Tab")
    wait_for(lambda: show.desktop.window("vj console"))


def test_live_has_a_meter_and_a_tap(operate, jack):
    show = operate("live", "--scene", probe("a.frag", "bpm", declare="uniform float bpm;"))
    assert show.seen(40, 603) == (13, 14, 18)
    jack.feed(sounds.tone(220, 20, 0.2))
    wait_for(lambda: show.seen(40, 603) == (112, 214, 128))
    show.click(990, 630)
    show._screen.xdotool("click", "--repeat", 8, "--delay", 750, 1)
    show.until(lambda bpm, *_: abs(bpm - 80) < 6)


def test_a_track_that_was_dropped_on_a_take_survives_a_restart(operate):
    scene = probe("a.frag", "time", declare=SIZE)
    first = operate(
        "play", sounds.save("a.wav", sounds.tone(330, 30)), "--scene", scene, "--record", "a.jsonl"
    )
    first.until(lambda time, *_: time > 0.5)
    first.stop()
    show = operate("play", "--take", "a.jsonl")
    show.drop(600, 300, sounds.save("b.wav", sounds.tone(440, 30)))
    show.wait_for_log("Playing b.wav")
    then = show.values()[0]
    show.until(lambda time, *_: time > then + 0.5 or 0.5 < time < then)
    os.kill(show.drawing, signal.SIGKILL)
    wait_for(lambda: show.log.count("Playing b.wav") == 2)
