"""The process that draws crashes, hangs or is too slow, and parts of the picture fail."""

import os
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest

from tests import sounds
from tests.control.hardware import CC, Hardware
from tests.running import ALONE, VJ, Running, children, flat, probe, write
from tests.servers import process, wait_for
from tests.ui.test_controllers import free_port
from vj.files.take import load_take

DECLARE = "uniform float time;\nuniform float size; // = 2 [0, 10]"
HEAVY = """
uniform float work; // = 1 [1, 60000]
uniform vec2 resolution;
out vec4 colour;
void main() {
    vec4 spin = gl_FragCoord;
    for (float step = 0.0; step < work; step++) spin = sin(1.1 * tan(cos(spin.yzwx + step)) + exp(sin(spin)));
    colour = vec4(resolution.y / 720.0, step(9.0, spin.x), 1.0, 1.0);
}
"""
"""Red is its height, as a share of 720."""


@pytest.fixture
def osc():
    port = free_port()
    write(".config/vj/config.toml", f"osc.port = {port}")
    return lambda *words: subprocess.run(["oscsend", "127.0.0.1", str(port), *map(str, words)], check=True)


@pytest.fixture
def song():
    return sounds.save("song.wav", sounds.tone(220, 60))


def family(pid):
    return [pid, *(each for child in children(pid) for each in family(child))]


def is_gone(pid):
    stat = Path(f"/proc/{pid}/stat")
    return not stat.exists() or stat.read_text().rpartition(") ")[2].startswith("Z")


def restarts(show, count):
    wait_for(lambda: show.log.count("Press ?") > count)


def test_after_a_crash_the_scenes_knobs_and_place_are_back_and_the_take_is_kept(start, jack, osc, song):
    first = sounds.save("first.wav", sounds.tone(330, 9))
    scenes = [
        word
        for name in "ab"
        for word in ("--scene", probe(f"{name}.frag", "time", "size", ord(name), declare=DECLARE))
    ]
    show = start("play", first, song, *scenes, "--record", "night.jsonl", "--force")
    osc("/transport/next")
    show.wait_for_log("Playing song.wav")
    for name, size in (("a", 9), ("b", 7)):
        osc("/layer/1/scene", "s", name)
        osc("/layer/1/param/size", "f", size)
    show.until(lambda time, size, *_: time > 0.3 and size == 7)
    osc("/transport/position", "f", 30)
    before = show.until(lambda time, size, scene, *_: time > 31.5 and (size, scene) == (7, ord("b")))[0]
    take = Path("night.jsonl").read_text()
    os.kill(show.drawing, signal.SIGSEGV)
    restarts(show, 1)
    assert (
        before - 0.3
        < show.until(lambda time, size, scene, *_: (size, scene) == (7, ord("b")))[0]
        < before + 3
    )
    show.until(lambda time, *_: time > before + 1)
    assert jack.speakers()
    osc("/layer/1/scene", "s", "a")
    show.until(lambda time, size, scene, *_: (size, scene) == (9, ord("a")))
    assert "set aside" not in show.log
    assert "Segmentation fault" in Path(".state/vj/log/vj.log").read_text()
    show.stop()
    assert Path("night.jsonl").read_text().startswith(take)
    assert load_take(max(Path().glob("night-*.jsonl")).absolute()).passes


def test_a_scene_that_hangs_the_driver_is_set_aside_until_it_is_saved_again(start, osc):
    heavy = write("heavy.frag", HEAVY)
    show = start("live", "--scene", heavy)
    wait_for(lambda: show.colour == (64, 0, 255))
    osc("/layer/1/param/work", "f", 60000)
    restarts(show, 1)
    assert "heavy.frag: warning: it is set aside" in show.log
    assert show.colour != (64, 0, 255)
    flat(heavy, 0, 255)
    wait_for(lambda: show.colour == (0, 255, 0))


def test_a_hang_among_several_parts_is_put_down_to_the_right_one(start, osc):
    effect = write(
        "heavy.frag",
        HEAVY.replace("void main", "uniform sampler2D source;\nvoid main").replace(
            "= gl_FragCoord", "= gl_FragCoord + texelFetch(source, ivec2(0), 0)"
        ),
    )
    show = start("live", "--scene", flat("red.frag", 255), "--effect", effect)
    time.sleep(1.2)
    for life in (1, 2):
        if "aside" not in show.log:
            osc("/master/effect/heavy/param/work", "f", 60000)
            restarts(show, life)
    wait_for(lambda: show.colour == (255, 0, 0))
    assert "red.frag" not in show.log


def test_a_scene_that_is_half_written_does_not_stop_a_restart(start):
    show = start("live", "--scene", flat("red.frag", 255))
    time.sleep(1.2)
    write("red.frag", "void main() {")
    os.kill(show.drawing, signal.SIGKILL)
    restarts(show, 1)
    flat("red.frag", 0, 255)
    wait_for(lambda: show.colour == (0, 255, 0))


def test_a_terminal_that_is_stopped_does_not_stop_the_show(screen):
    terminal, far_end = os.openpty()
    termios.tcflow(far_end, termios.TCOOFF)
    command = *VJ, "live", "--scene", flat("red.frag", 255), *ALONE, "--size", "320x180"
    with process(*command, stderr=far_end) as show:
        wait_for(lambda: screen.pixels[20, 20].tolist() == [255, 0, 0])
        flat("red.frag", 0, 255)
        wait_for(lambda: screen.pixels[20, 20].tolist() == [0, 255, 0])
        show.send_signal(signal.SIGINT)
        assert show.wait(20) == 0
    os.close(terminal), os.close(far_end)


def test_a_frozen_process_is_replaced_but_not_for_ever(start):
    show = start("live", "--scene", flat("red.frag", 255))
    time.sleep(1.2)
    for life, fault in enumerate([signal.SIGSTOP, *[signal.SIGKILL] * 3], 1):
        os.kill(show.drawing, fault)
        restarts(show, life)
        assert ("set aside" in show.log) == (life > 1)
    os.kill(show.drawing, signal.SIGKILL)
    assert show.process.wait(20) == 1
    assert "starting it again does not help" in show.log


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL], ids=["quit", "killed"])
def test_no_process_and_no_shared_memory_is_left(start, jack, song, ending):
    def shared_memory():
        return {path for path in Path("/dev/shm").iterdir() if not path.name.startswith("jack")}

    before, show = shared_memory(), start("play", song, "--scene", flat("red.frag", 255))
    wait_for(jack.speakers)
    processes = family(show.process.pid)
    assert len(processes) > 3
    show.process.send_signal(ending)
    wait_for(lambda: all(map(is_gone, processes)) and shared_memory() <= before)


def test_a_heavy_scene_is_drawn_smaller_and_recovers(start, osc):
    show = start("live", "--scene", write("heavy.frag", HEAVY), size=(640, 360))
    wait_for(lambda: show.colour[0] in (127, 128))
    osc("/layer/1/param/work", "f", 40)
    wait_for(lambda: show.colour[0] == 64)
    osc("/layer/1/param/work", "f", 1)
    wait_for(lambda: show.colour[0] in (127, 128))


SABOTAGE = """
import os, sys
from vj.render import use_display

use_display()
from vj.control.controller import Controller
from vj.render.painter import Painter

shade, hear = Painter.shade, Controller.hear
Painter.shade = lambda self, draw, *rest, **more: (
    1 / 0 if os.path.exists(draw.shader.path.stem + ".fails") else shade(self, draw, *rest, **more)
)
Controller.hear = lambda self, data: 1 / 0 if data[1] == 13 else hear(self, data)
if __name__ == "__main__":
    from vj.cli.app import run

    sys.argv[1:] = sys.argv[sys.argv.index("live") :]
    run()
"""
"""No input is known that raises in vj, so this puts two bugs in."""


def test_a_bug_in_one_effect_layer_or_controller_switches_off_that_part_alone(screen, home, jack):
    write(
        "blue.frag",
        "uniform sampler2D source;\nout vec4 c;\n"
        "void main() { c = texelFetch(source, ivec2(0), 0) + vec4(0, 0, 1, 0); }",
    )
    flat("red.frag", 255), flat("green.frag", 0, 255)
    flags = "--scene", "red", "--effect", "blue", "--set", "layer/2/scene=green"
    write(".config/vj/config.toml", "midi.map = [{ cc = 1, to = 'master/brightness' }]")
    show = Running(screen, home / "log", ["live", *flags], before=[VJ[0], write("sabotage.py", SABOTAGE)])
    try:
        wait_for(lambda: show.colour == (0, 255, 255))
        for part, left in (("green", (255, 0, 255)), ("blue", (255, 0, 0))):
            write(f"{part}.fails", "")
            wait_for(lambda left=left: show.colour == left)
        with Hardware("Faulty", os.environ["JACK_DEFAULT_SERVER"]) as faulty:
            faulty.send((CC, 13, 1), (CC, 1, 64))
            show.wait_for_log("Faulty:capture is off")
            assert show.colour == (255, 0, 0)
            jack.send(CC, 1, 0)
            wait_for(lambda: show.colour == (0, 0, 0))
    finally:
        show.stop()
    assert Path(".state/vj/log/vj.log").read_text().count("ZeroDivisionError") >= 3
