"""The process that draws crashes, hangs or is too slow, and parts of the picture fail."""

import os
import pickle
import signal
import subprocess
import termios
import time
from pathlib import Path

import pytest
from Xlib.display import Display

from tests import servers, sounds
from tests.control.hardware import CC, Hardware
from tests.desktop import Desktop
from tests.running import ALONE, VJ, Running, children, flat, probe, write
from tests.servers import process, wait_for
from tests.ui.test_controllers import free_port
from vj.engine.crate import Crate
from vj.engine.keepsakes import lasting_entries
from vj.engine.lifeline import lifeline
from vj.engine.prepare import cached
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.request import Request
from vj.files.take import load_take

RED = (255, 0, 0)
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
SLOW_DRIVER = """
import os, time

if "VJ_MINDED" in os.environ:
    from vj.render import use_display

    use_display()
    from vj.engine.lifeline import lifeline
    from vj.render import programs

    link = programs._link
    programs._link = lambda shader, *texts: (
        time.sleep((shader.path.stem == "slow") * (1.6 if lifeline.handed_on else 60)) or link(shader, *texts)
    )
"""
"""No real shader takes equally long to compile on every machine."""
THIRD_LIFE_FREEZES = """
import itertools, signal, sys
from vj.__main__ import main
from vj.cli import minder

watch, lives, usual = minder._Life.watch, itertools.count(1), (minder.STARTING_S, minder.FIRST_ANSWER_S)

def watch_life(life):
    if is_third := next(lives) == 3:
        life._process.send_signal(signal.SIGSTOP)
    minder.STARTING_S, minder.FIRST_ANSWER_S = (0.1, 0.1) if is_third else usual
    return watch(life)

minder._Life.watch, sys.argv[1:] = watch_life, sys.argv[sys.argv.index("live") :]
main()
"""
"""Before it has said anything. The test does not wait for as long as vj would."""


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
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except FileNotFoundError, ProcessLookupError:
        return True


def restarts(show, count):
    wait_for(lambda: show.log.count("Press ?") > count, 40)


def ends_cleanly(show, ending):
    processes = family(show.process.pid)
    show.process.send_signal(ending)
    wait_for(lambda: all(map(is_gone, processes)))
    return len(processes)


def shared_memory(pid):
    """The files that it and its children have mapped."""
    maps = "".join(Path(f"/proc/{each}/maps").read_text() for each in family(pid))
    return {Path(word) for word in maps.split() if word.startswith("/dev/shm/") and "jack" not in word}


def test_after_a_crash_all_is_back_as_it_was_even_if_its_files_are_broken_or_gone(start, jack, osc, song):
    second = write("song.show.toml", "track = 'song.wav'")
    first = sounds.save("first.wav", sounds.tone(330, 9))
    scenes = [
        word
        for name in "ab"
        for word in ("--scene", probe(f"{name}.frag", "time", "size", ord(name), declare=DECLARE))
    ]
    show = start("play", first, second, *scenes, "--record", "night.jsonl", "--force")
    osc("/transport/next")
    show.wait_for_log("Playing song")
    for name, size in (("a", 9), ("b", 7)):
        osc("/layer/1/scene", "s", name)
        osc("/layer/1/param/size", "f", size)
    show.until(lambda time, size, *_: time > 0.3 and size == 7)
    osc("/transport/position", "f", 30)
    wait_for(lambda: cached(song))
    before = show.until(lambda time, size, scene, *_: time > 31.5 and (size, scene) == (7, ord("b")))[0]
    take = Path("night.jsonl").read_text()
    write(".config/vj/config.toml", "[osc"), write(second, "track ="), write("b.frag", "void main() {")
    Path("a.frag").unlink(), song.unlink()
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
    flat("a.frag", 0, 255)
    wait_for(lambda: show.colour == (0, 255, 0))
    ends_cleanly(show, signal.SIGTERM)
    assert Path("night.jsonl").read_text().startswith(take)
    assert load_take(max(Path().glob("night-*.jsonl")).absolute()).passes


def test_the_whole_stock_and_an_unsaved_edit_can_be_handed_to_the_next_life():
    show, draft = write("night.toml", "track = 'a.wav'"), "track = 'a.wav'\neffects = ['kaleidoscope']"
    request, config = Request([show]), load_config()
    first = Library(request, config, lambda _: None)
    list(first.complete())
    first.revise(show, draft, is_show=True)
    before = pickle.loads(pickle.dumps((first.pool, list(first.loaded()))))
    show.unlink()
    second = Library(request, config, lambda _: None, before=before)
    repertoire = second.repertoire()
    assert second.drafts() == [(show, draft, True)]
    assert [stage.shader.path.stem for stage in repertoire.show(show).master.stages] == ["kaleidoscope"]
    assert "thumper" in [scene.path.stem for scene in repertoire.pool(repertoire.show(show))]


@pytest.mark.parametrize("was_tried", [False, True])
def test_an_effect_whose_last_save_brought_the_drawing_down_stays_aside_until_the_next(was_tried):
    """What is tried out of sight is the whole chain, so that is then what is blamed."""
    text = "uniform sampler2D source;\nout vec4 c;\nvoid main() { c = texelFetch(source, ivec2(0), 0); }"
    effect = write("harm.frag", text)
    request, config = Request([], [str(flat("red.frag", 255))], effects=[str(effect)]), load_config()
    first = Library(request, config, lambda _: None)
    write(effect, text + "\n// the harm")
    culprit = first.repertoire().master.path if was_tried else effect
    second = Library(request, config, lambda _: None, [culprit], (first.pool, first.loaded()))
    second.refresh(), second.refresh()
    assert not second.repertoire().master.stages
    write(effect, text)
    second.refresh(), second.refresh()
    assert second.repertoire().master.stages


def test_tracks_that_were_dropped_in_keep_their_places_through_restarts(monkeypatch):
    a, b, c, d, e = map(Path, "abcde")
    news = {}
    monkeypatch.setattr(lifeline, "say", news.update)
    for slot, dropped in ((0, [c, d]), (1, [e])):
        Crate(lasting_entries(lambda: (a, b)), False, 1).insert(slot, dropped)
        monkeypatch.setattr(lifeline, "handed_on", dict(news))
    assert lasting_entries(tuple) == (a, c, e, d, b)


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


def test_a_scene_that_is_only_slow_to_compile_comes_back_by_itself(start, osc, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(write("site/sitecustomize.py", SLOW_DRIVER).parent))
    flat("pool/red.frag", 255), flat("pool/slow.frag", 0, 255)
    show = start("live", "--scene", "pool", "--set", "layer/1/scene=pool/red.frag")
    osc("/layer/1/scene", "s", "slow")
    restarts(show, 1)
    wait_for(lambda: show.colour == (0, 255, 0))
    assert "slow.frag: it was only slow to compile" in show.log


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


def test_the_projector_shows_no_desktop_while_the_drawing_is_replaced_which_is_not_for_ever(
    home, monkeypatch
):
    def watch(condition):
        wait_for(lambda: seen.add(desktop.colour(2040, 400)) or condition(), 40)

    with servers.two_monitors(home) as screen:
        monkeypatch.setenv("DISPLAY", screen.display)
        desktop, seen, x = Desktop(screen), set(), Display(screen.display)
        x.screen().root.change_attributes(background_pixel=0xFFFFFF), x.screen().root.clear_area(), x.sync()
        assert desktop.colour(2040, 400) == (255, 255, 255)
        write(".config/vj/venue.toml", "[output]\nscreen = 'DUMMY1'\nfullscreen = true\nsize = '64x48'")
        arguments = "live", "--scene", flat("red.frag", 255)
        show = Running(screen, home / "log", arguments, before=[VJ[0], write("third.py", THIRD_LIFE_FREEZES)])
        try:
            wait_for(lambda: desktop.place("vj backdrop") == (1024, 0, 1024, 768))
            wait_for(lambda: desktop.colour(2040, 400) == RED)
            time.sleep(1.2)
            os.kill(show.drawing, signal.SIGSTOP)
            watch(lambda: show.log.count("Press ?") == 2 and desktop.colour(2040, 400) == RED)
            assert screen.xdotool("getactivewindow", "getwindowname") == "vj\n"
            assert (seen, "set aside" in show.log) == ({RED, (0, 0, 0)}, False)
            os.kill(show.drawing, signal.SIGKILL)
            watch(lambda: show.log.count("Press ?") == 3)
            assert ((255, 255, 255) in seen, "set aside" in show.log) == (False, True)
            for _ in range(2):
                os.kill(drawing := show.drawing, signal.SIGKILL)
                watch(lambda drawing=drawing: drawing not in children(show.process.pid))
            assert show.process.wait(20) == 1
            assert "starting it again does not help" in show.log
            wait_for(lambda: desktop.colour(2040, 400) == (255, 255, 255))
        finally:
            show.stop()


def test_killing_vj_leaves_no_process_and_no_shared_memory(start, jack, song):
    show = start("play", song, "--scene", flat("red.frag", 255), "--fullscreen")
    wait_for(jack.speakers)
    files = shared_memory(show.process.pid)
    assert ends_cleanly(show, signal.SIGKILL) > 4
    assert files
    wait_for(lambda: not any(map(Path.exists, files)))


def test_a_frozen_server_keeps_no_process_of_a_drawing_that_crashed(start, monkeypatch):
    name = os.environ.get("VJ_TEST_JACK", "vj-tests") + "-frozen"
    monkeypatch.setenv("JACK_DEFAULT_SERVER", name)
    with servers.jackd(name, 48_000) as server, process("jack_midiseq", "pads", 9600, 0, 37, 4800):
        show = start("live", "--scene", flat("red.frag", 255))
        show.wait_for_log("listening to pads")
        processes = family(show.drawing)
        server.send_signal(signal.SIGSTOP)
        try:
            os.kill(show.drawing, signal.SIGKILL)
            wait_for(lambda: all(map(is_gone, processes)))
        finally:
            server.send_signal(signal.SIGCONT)


def test_a_heavy_scene_is_drawn_smaller_and_recovers(start, osc, song):
    """Paused, a frame has a tenth of a second, which a busy machine can keep to as well."""
    show = start("play", song, "--paused", "--scene", write("heavy.frag", HEAVY), size=(640, 360))
    wait_for(lambda: show.colour[0] in (127, 128))
    osc("/layer/1/param/work", "f", 60)
    wait_for(lambda: show.colour[0] < 127)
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
