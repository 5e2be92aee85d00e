"""`vj play` in a real window, driven by xdotool."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from tests import servers
from tests.running import HEIGHT, WIDTH, flat, frame, probe, vj, write
from tests.servers import wait_for
from tests.shows import cue
from tests.sounds import RATE, groove, largest_step, noise, save, tone

DECLARE = "uniform float time, bpm, mid;\nuniform float size; // = 2 [0, 10]"


@pytest.fixture
def clock():
    return probe("clock.frag", "time", "size", "bpm", "mid", declare=DECLARE)


@pytest.fixture
def song():
    return save("song.wav", tone(220, 40))


def at(position, tolerance=0.001):
    return lambda time, *_: abs(time - position) <= tolerance


def children(show):
    listing = subprocess.run(
        ["pgrep", "-P", str(show.drawing), "-f", "spawn_main"], capture_output=True, text=True
    )
    return [int(number) for number in listing.stdout.split()]


def test_time_is_the_place_of_the_sound_that_is_heard(start, jack, clock):
    track = noise(30)
    show = start("play", save("noise.wav", track), "--scene", clock)
    jack.record()
    show.until(lambda time, *_: time > 2)
    leads = []
    for _ in range(9):
        shown, heard = show.values()[0], jack.recorded()[-1024:]
        leads.append((np.correlate(track[: 10 * RATE], heard).argmax() + 1024) / RATE - shown)
    # What JACK has just been given is two or three blocks ahead of the speakers.
    assert 0.03 < np.median(leads) < 0.1


def test_pause_freezes_sound_and_picture_and_scrubbing_makes_no_click(start, jack, song, clock):
    show = start("play", song, "--scene", clock)
    show.until(lambda time, *_: time > 0.3)
    jack.record()
    jack.recorded(0.2)
    show.press("Right", "Right", "Left", "space")
    wait_for(lambda: not jack.recorded()[-RATE // 2 :].any())
    paused = show.values()[0]
    assert 5 < paused < 10
    time.sleep(0.3)
    assert show.values()[0] == paused
    show.press("Right")
    show.until(at(paused + 5, 0.002))
    wait_for(lambda: jack.recorded()[-RATE // 4 :].any())
    assert largest_step(jack.recorded()[4096:]) < 2 * largest_step(tone(220, 1))


@pytest.mark.parametrize("alsa", [servers.NO_ALSA, ""], ids=["no device", "PortAudio aborts"])
def test_with_no_device_it_says_so_once_and_plays_by_the_wall_clock(start, song, clock, alsa):
    write(".alsa.conf", alsa)
    show = start("play", song, "--scene", clock, "--start", "0:10")
    first, began = show.until(lambda time, *_: time > 10.2)[0], time.monotonic()
    last = show.until(lambda time, *_: time > 12)[0]
    assert last - first == pytest.approx(time.monotonic() - began, abs=0.2)
    assert show.log.count("playing silently") == 1
    assert all(line.startswith(("vj: warning", "Playing", "Press")) for line in show.log.splitlines()), (
        show.log
    )


def test_it_plays_through_pulseaudio(start, song, clock, monkeypatch):
    with servers.pulseaudio() as address:
        monkeypatch.setenv("PULSE_SERVER", address)
        monkeypatch.delenv("ALSA_CONFIG_PATH")
        start("play", song, "--scene", clock, "--device", "pulse").until(lambda time, *_: time > 0.5)
        record = [
            "parec",
            "-d",
            "vj.monitor",
            "--format=float32le",
            "--channels=1",
            f"--rate={RATE}",
            "--latency-msec=50",
        ]
        with servers.process(*record, stdout=subprocess.PIPE) as recorder:
            heard = np.frombuffer(recorder.stdout.read(4 * RATE), np.float32)
    assert abs(np.fft.rfft(heard)).argmax() == pytest.approx(220, abs=2)


def test_a_device_at_another_rate_plays_at_the_right_pitch_and_comes_back_after_a_crash(
    start, song, clock, monkeypatch
):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "vj-tests-44")
    with servers.jackd("vj-tests-44", 44_100), servers.Patchbay("vj-tests-44") as jack:
        show = start("play", song, "--scene", clock)
        show.until(lambda time, size, bpm, mid, *_: time > 0.5 and mid > 0.9)
        wait_for(lambda: len(children(show)) == 1)
        before = show.values()[0]
        os.kill(children(show)[0], signal.SIGKILL)
        show.wait_for_log("starting it again")
        show.until(lambda time, *_: time > before + 3)
        jack.record()
        assert abs(np.fft.rfft(jack.recorded(1)[:44_100])).argmax() == 220
        show.stop()


def test_keys_step_by_frames_and_esc_never_ends_the_show(start, song, clock):
    show = start("play", song, "--scene", clock, "--start", 10, "--paused")
    show.press("Escape", "period", "period", "period", "comma")
    show.until(at(10 + 2 / 60))
    show.press("Home", "Left", "period")
    show.until(at(1 / 60))
    show.press("b")
    wait_for(lambda: show.colour == (0, 0, 0))
    show.press("ctrl+q")
    assert show.process.wait(10) == 0


def test_the_waveform_bar_shows_near_the_bottom_edge_and_can_be_dragged(start, screen, song, clock):
    show = start("play", song, "--scene", clock, "--paused")

    def has_bar():
        return (screen.pixels[HEIGHT - 8, :WIDTH] != screen.pixels[20, :WIDTH]).any()

    show.values()
    assert not has_bar()
    screen.xdotool("mousemove", 80, HEIGHT - 10)
    wait_for(has_bar)
    wait_for(lambda: not children(show)[1:])
    screen.xdotool("mousedown", 1)
    show.until(at(10, 0.2))
    screen.xdotool("mousemove", 240, 60)
    show.until(at(30, 0.2))
    screen.xdotool("mouseup", 1)
    wait_for(lambda: not has_bar())


def test_a_loop_repeats_without_a_gap(start, jack, song, clock):
    show = start("play", song, "--scene", clock, "--loop", 10, 10.25)
    show.until(lambda time, *_: time > 10.1)
    jack.record()
    heard = jack.recorded(1.5)[4096:]
    assert 10 <= show.values()[0] <= 10.3
    assert abs(heard[: len(heard) // 240 * 240]).reshape(-1, 240).max(axis=1).min() > 0.45


def test_tracks_play_in_order_past_a_bad_one_and_the_last_picture_stays(start, clock):
    Path("set").mkdir()
    save("set/1.wav", tone(220, 0.7)), write("set/2.mp3", "words " * 99), save("set/10.flac", tone(220, 1.5))
    show = start("play", "set", "--scene", clock)
    show.until(at(1.5))
    assert [line.split()[1] for line in show.log.splitlines() if "Playing" in line] == ["1.wav", "10.flac"]
    assert show.log.count("2.mp3: warning") == 1
    show.press("Prior")
    wait_for(lambda: show.log.count("Playing 1.wav") == 2)


def test_midi_turns_knobs_and_launches_scenes(start, jack, song, clock):
    show = start("play", song, "--scene", clock, "--scene", flat("red.frag", 255))
    jack.send(0x90, 36, 100)
    jack.send(0xB0, 21, 127)
    show.until(lambda time, size, *_: size == 10)
    jack.send(0x90, 37, 100)
    wait_for(lambda: show.colour == (255, 0, 0))
    show.press("1")
    show.until(lambda time, size, *_: size == 10)


def test_saving_reloads_and_a_broken_edit_keeps_the_last_good_picture(start, song):
    write("part.glsl", "const float RED = 10.0;")
    write(
        "a.frag",
        '#include "part.glsl"\nuniform float g; // = 0 [0, 255]\n'
        "out vec4 c;\nvoid main() { c = vec4(RED, g, 0, 1) / 255.0; }",
    )
    write("scene.toml", "shader = 'a'")
    show = start("play", write("night.show.toml", "track = 'song.wav'\n" + cue(0, "scene")))
    wait_for(lambda: show.colour == (10, 0, 0))
    write("draft", "const float RED = 20.0;").replace("part.glsl")
    wait_for(lambda: show.colour == (20, 0, 0))
    write("scene.toml", "shader = 'a'\nparams.g = 30")
    wait_for(lambda: show.colour == (20, 30, 0))
    write("part.glsl", "\nconst float RED = oops;")
    show.wait_for_log("part.glsl:2: error")
    assert show.colour == (20, 30, 0)
    write("night.show.toml", "track = 'song.wav'\n" + cue(0, flat("blue.frag", 0, 0, 40).name))
    wait_for(lambda: show.colour == (0, 0, 40))


def test_the_screen_shows_the_same_picture_as_vj_frame(start, screen):
    song = save("song.wav", groove(125, 40, 0.21))
    start("play", song, "--start", "bar 9 beat 2", "--paused")
    expected = frame(song, "--at", "bar 9 beat 2", size=f"{WIDTH}x{HEIGHT}")
    assert expected.std() > 5
    wait_for(lambda: abs(screen.pixels[:HEIGHT, :WIDTH] - expected.astype(int)).mean() < 0.1)


def test_a_key_corrects_the_grid_for_good_and_the_click_follows(start, jack, clock):
    song = save("song.wav", groove(125, 30, 0.21) / 100)
    show = start("play", song, "--scene", clock)
    show.until(lambda time, size, bpm, *_: abs(bpm - 125) < 0.1)
    show.press("shift+Down", "c")
    show.until(lambda time, size, bpm, *_: abs(bpm - 62.5) < 0.1)
    jack.record()
    loud = np.flatnonzero(abs(jack.recorded(3)) > 0.3) / RATE
    assert np.diff(loud)[np.diff(loud) > 0.1][:2] == pytest.approx([0.96, 0.96], abs=0.005)
    assert "62.50 BPM" in vj("analyze", song).stdout


def test_bare_vj_plays_the_demo(start, jack, screen):
    start()
    jack.record()
    wait_for(lambda: abs(jack.recorded(0.1)).max() > 0.05)
    assert screen.pixels[:HEIGHT, :WIDTH].std() > 2


def test_the_picture_runs_through_an_outage_and_the_sound_rejoins_it(start, song, clock, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "vj-tests-44")
    with servers.jackd("vj-tests-44", RATE):
        show = start("play", song, "--scene", clock, "--device", "system")
        before = show.until(lambda time, *_: time > 0.5)[0]
    show.wait_for_log("playing silently")
    show.until(lambda time, *_: time > before + 1)
    with servers.jackd("vj-tests-44", RATE), servers.Patchbay("vj-tests-44") as jack:
        jack.record()
        wait_for(lambda: abs(jack.recorded(0.1)).max() > 0.4)
        assert show.values()[0] > before + 1
        show.stop()
