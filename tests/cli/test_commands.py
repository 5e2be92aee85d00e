import json
import os
import re
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.export.films import pictures, sound
from tests.running import VJ, flat, frame, vj, write
from tests.servers import xvfb
from tests.sounds import RATE, groove, save
from vj.files.places import BUNDLE
from vj.model.address import CONTROLS


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play absent.flac", "absent.flac: error: no such file"),
        ("play words.mp3", "words.mp3: error: "),
        (
            "play a.wav --config bad.toml",
            "bad.toml:2: error: audio.ouput: unknown key; did you mean 'output'?",
        ),
        ("play a.wav --config absent.toml", "absent.toml: error: cannot read it"),
        ("play a.wav --scene thumpr", "no scene 'thumpr'; did you mean 'thumper'?"),
        ("play a.wav --scene broken.frag", "broken.frag:2: error: "),
        ("play a.wav --device nowhere", "no sound output is named 'nowhere'"),
        ("play lost.show.toml", "lost.flac: error: cannot open it"),
        ("live --device nowhere", "no sound input is named 'nowhere'"),
        ("frame a.wav --at 5 -o a.png", "a.wav: error: 0:05.000 is past its end"),
        ("frame -o bad.toml", "bad.toml: error: a picture's name ends in .png"),
    ],
)
def test_bad_input_gets_one_clear_message_and_exit_1(screen, arguments, message):
    save("a.wav", np.zeros(RATE))
    write("words.mp3", "these are words " * 99)
    write("bad.toml", "[audio]\nouput = 'x'")
    write("broken.frag", "void main() {\n oops; }")
    write("lost.show.toml", "track = 'lost.flac'")
    done = vj(*arguments.split())
    assert done.returncode == 1
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1, done.stderr


@pytest.mark.parametrize(
    "arguments",
    ["frame -o a.png --at soon", "play --size big", "frame", "dance", "render --fps 0", "render --part 3/2"],
)
def test_wrong_usage_exits_2(arguments):
    assert vj(*arguments.split()).returncode == 2


def test_a_display_with_no_opengl_is_named_as_the_cause(home, monkeypatch):
    with xvfb(home, options=["-extension", "GLX"]) as screen:
        monkeypatch.setenv("DISPLAY", screen.display)
        done = vj("play", save("a.wav", groove(120, 1)))
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert re.search(r"needs OpenGL 3.3.*said: \w", done.stderr)


def test_with_no_display_play_says_so():
    done = vj("play", save("a.wav", np.zeros(RATE)))
    assert (done.returncode, "no display" in done.stderr, "Traceback" in done.stderr) == (1, True, False)


def test_help_opens_no_device_and_loads_no_heavy_library():
    heavy = {"numpy", "pyglet", "sounddevice", "rtmidi", "av", "pydantic"}
    code = f"import sys, vj.cli.app; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_name_cannot_drive_the_terminal():
    assert "\x1b" not in (told := vj("analyze", "a\x1b[2Jb.wav").stderr)
    assert r"a\x1b[2Jb.wav" in told


def test_frame_overwrites_only_with_force():
    assert (
        frame("--scene", flat("a.frag", 51, 204, 76), size="8x4") == np.full((4, 8, 3), (51, 204, 76))
    ).all()
    before = Path("frame.png").read_bytes()
    assert "--force" in vj("frame", "-o", "frame.png").stderr
    assert Path("frame.png").read_bytes() == before


def test_bare_vj_with_no_display_renders_the_demo_and_says_where(home):
    write("vj-demo.mp4", "mine")
    assert str(home / "vj-demo-2.mp4") in vj("--size", "64x36").stdout
    assert pictures("vj-demo-2.mp4").std(axis=0).mean() > 10
    assert sound("vj-demo-2.mp4").std() > 0.05
    assert Path("vj-demo.mp4").read_text() == "mine"


def test_check_goes_on_past_a_bad_file():
    write("set/a.frag", "void main() {\n oops; }")
    write("set/b.frag", "uniform float tme;\nout vec4 c;\nvoid main() { c = vec4(tme); }")
    write("set/c.show.toml", "track = 'lost.flac'")
    write("set/lib.glsl", "float part() { return 1.0; }")
    done = vj("check", "--json", "set", "absent.frag")
    verdicts = [
        (line["ok"], line["problems"][0]["severity"], line["problems"][0]["line"]) for line in lines(done)
    ]
    assert verdicts == [
        (False, "error", 2),
        (True, "warning", 1),
        (False, "error", None),
        (False, "error", None),
    ]
    assert done.returncode == 1


def test_all_that_is_bundled_and_all_that_new_writes_passes_check():
    for arguments in ("shader mine", "scene mine", "scene other --shader thumper", "show night"):
        assert vj("new", *arguments.split()).returncode == 0
    done = vj("check", "--json", ".", BUNDLE / "scenes", BUNDLE / "shaders", BUNDLE / "config.toml")
    assert [line for line in lines(done) if line["problems"]] == []
    assert len(lines(done)) > 12
    assert "--force" in vj("new", "shader", "mine").stderr


def test_a_new_show_is_the_autopilots_set_written_out():
    song = save('a "b".flac', groove(125, 50, first=0.21))
    assert vj("new", "show", "sets/night", "--track", song).returncode == 0
    show = tomllib.loads(Path("sets/night.show.toml").read_text())
    assert (show["track"], show["grid"]["bpm"]) == ('../a "b".flac', pytest.approx(125, abs=0.02))
    assert len(show["cue"]) >= 3
    for at in ("3", f"{show['cue'][1]['at']} beat 2", "45"):
        assert abs(frame(song, "--at", at).astype(int) - frame("sets/night.show.toml", "--at", at)).max() <= 1


@pytest.mark.parametrize("flags", [[], ["--causal"]])
def test_analyze_prints_a_line_for_each_input(flags):
    done = vj(
        "analyze",
        "--json",
        *flags,
        "absent.wav",
        save("a.wav", groove(125, 20, 0.21)),
        save("b.wav", np.zeros(RATE)),
    )
    absent, steady, silent = lines(done)
    assert (done.returncode, absent["ok"], silent["bpm"], silent["beats"]) == (1, False, None, [])
    assert (steady["duration"], steady["bpm"]) == (20, pytest.approx(125, abs=0.1))
    assert steady["beats"][-20:] == pytest.approx(np.arange(0.21, 20, 0.48)[-20:], abs=0.008)
    assert set(steady["downbeats"]) < set(steady["beats"])


def test_a_grid_correction_is_kept_and_can_be_dropped():
    song = save("a.wav", groove(125, 20, 0.21))
    assert "62.50 BPM, first downbeat at 0.6" in vj("grid", song, "--halve", "--downbeat", "0.7").stdout
    assert "62.50 BPM" in vj("analyze", song, "--plot", "plot.png").stdout
    assert np.asarray(Image.open("plot.png")).std() > 20
    assert "125.00 BPM" in vj("grid", song, "--reset").stdout


def test_the_lists():
    assert "quasicrystal" in vj("scenes").stdout
    assert set(CONTROLS) <= set(vj("addresses").stdout.split())
    assert "layer/N/param/order" in vj("addresses", "--scene", "quasicrystal").stdout


def test_devices_lists_sound_midi_and_screens(jack, screen):
    done = vj("devices")
    assert all(name in done.stdout for name in ("system", "patchbay:controller", "640x480"))
    assert not done.stderr


def test_installed_from_a_wheel_it_finds_its_scenes(home):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home], cwd=BUNDLE, check=True
    )
    subprocess.run([sys.executable, "-m", "zipfile", "-e", *home.glob("*.whl"), "site"], check=True)
    done = subprocess.run(
        [sys.executable, "-m", "vj", "addresses", "--scene", "thumper"],
        cwd="site",
        capture_output=True,
        text=True,
    )
    assert str(home / "site" / "vj" / "_bundled" / "scenes" / "thumper.toml") in done.stdout
    assert subprocess.run([sys.executable, "-m", "vj", "frame", "-o", "a.png"], cwd="site").returncode == 0


def test_check_survives_a_shader_that_hangs_the_driver():
    sums = "".join(f"x = sin(x * {n}.5 + cos(x + gl_FragCoord.x));" for n in range(20_000))
    write("set/a.frag", f"out vec4 c; void main() {{ float x = 0.0; {sums} c = vec4(x); }}")
    flat("set/b.frag", 1)
    slow, fine = lines(vj("check", "--json", "--timeout", 3, "set"))
    assert ("not drawn within 3 s" in slow["problems"][0]["message"], fine["ok"]) == (True, True)


def test_check_survives_a_crash_of_its_worker():
    os.mkfifo(Path("a.frag"))
    with subprocess.Popen(
        [*VJ, "check", "a.frag", flat("b.frag", 1)], stdout=subprocess.PIPE, text=True
    ) as check:
        # The worker is stuck in this file for as long as the pipe is open.
        with Path("a.frag").open("w"):
            worker = subprocess.check_output(["pgrep", "-P", str(check.pid), "-f", "spawn_main"])
            os.kill(int(worker), signal.SIGSEGV)
        told = check.stdout.read()
    assert "a.frag: error: it crashed the graphics driver" in told
    assert "1 of 2 work" in told
