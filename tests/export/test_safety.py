"""Refusals, interruptions and full disks: nothing is lost, and nothing is left lying about."""

import os
import pty
import re
import resource
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.export.films import TINY, counted, counter, sound, streams, trail, visible_files
from tests.running import VJ, flat, write
from tests.servers import wait_for
from tests.sounds import RATE, noise, save
from vj.engine.prepare import analysed
from vj.export.destination import Destination, Numbered
from vj.model.problem import Failure


@contextmanager
def rendering(*arguments, **options):
    command = [*VJ, "render", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def hear_hangups():
    """The tests may themselves run under nohup."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


def drafts(pattern=".vj-*.part", larger_than=-1):
    with suppress(FileNotFoundError):
        return [path for path in Path().glob(pattern) if path.stat().st_size > larger_than]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--size 641x360", "H.264 cannot have the odd size 641x360; use --size 642x360"),
        ("--codec h246", "no codec 'h246': there are h264, prores, ffv1, png; did you mean 'h264'?"),
        ("--codec prores -o a.mp4", "a.mp4: error: a name for ProRes ends in .mov"),
        ("-o a.gif", "a.gif: error: an export's name ends in .mp4"),
        ("-o -", "goes into a file"),
        ("--preset quick", "no preset 'quick'"),
        ("--size 4k --supersample 3", "would draw 11520x6480"),
        ("-o old.mp4", "old.mp4: error: it exists; add --force"),
        ("-o old.mp4/a.mp4", "old.mp4/a.mp4: error: cannot save it"),
        pytest.param(f"-o {'a' * 300}.mp4", "File name too long", id="a long name"),
        ("--scene a.frag", "say how long the export is with --end"),
        ("--scene a.frag --start 2 --end 1", "no frame from 0:02.000 to 0:01.000"),
        ("--scene a.frag --end 0.1 --part 1/7", "6 frames are too few for 7 parts"),
    ],
)
def test_a_bad_order_is_refused_before_the_work(render, arguments, message):
    write("old.mp4", "mine"), flat("a.frag", 1)
    with pytest.raises(Failure, match=re.escape(message)):
        render(*arguments.split(), output="")
    assert visible_files() == ["a.frag", "old.mp4"]


def test_a_hardware_encoder_works_or_says_that_none_opens(render):
    try:
        film = render(
            "--scene", flat("a.frag", 9), "--end", 0.1, "--size", "360p", "--hardware", output="a.mp4"
        )
        outcome = streams(film)["video"]["nb_frames"]
    except Failure as error:
        outcome = error.problems[0].message.partition(" (")[0], visible_files()
    assert outcome in ("6", ("no hardware encoder opens here", ["a.frag"]))


def test_force_never_replaces_what_the_export_is_made_from(render):
    track = render(save("a.wav", noise(0.2)), "--scene", flat("a.frag", 9), *TINY, output="a.mp4")
    before = track.read_bytes()
    write("a.show.toml", "track = 'a.mp4'\nscenes = ['a.frag']")
    for source in (["a.show.toml"], ["a.wav", "--scene", "a.mp4"]):
        with pytest.raises(Failure, match="cannot be the output too"):
            render(*source, "--force", output=track.absolute())
    assert track.read_bytes() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGHUP])
def test_an_interrupted_export_plays_under_a_name_that_says_so(stop):
    write("a.mp4", "old"), write("a-unfinished.mp4", "older")
    flags = "--scene", counter(20), *TINY, "--fps", 20, "--no-flash-limit", "--force"
    analysed(track := save("a.wav", noise(120)), 1)
    with rendering(track, *flags, "-o", "a.mp4", preexec_fn=hear_hangups) as process:
        wait_for(lambda: drafts(larger_than=1 << 17))
        process.send_signal(stop), process.send_signal(stop)
        assert "a-unfinished-2.mp4" in process.stdout.read()
        assert process.wait() == 128 + stop
    numbers = counted("a-unfinished-2.mp4")
    assert 20 < len(numbers) < 2400
    assert numbers == [number % 256 for number in range(len(numbers))]
    assert 0 <= len(sound("a-unfinished-2.mp4")) - len(numbers) * RATE // 20 < 1024
    assert (Path("a.mp4").read_text(), Path("a-unfinished.mp4").read_text(), drafts()) == ("old", "older", [])


def test_an_interrupted_sequence_is_kept_apart():
    write("a-00000.png", "old")
    flags = "--scene", counter(60), *TINY, "--no-flash-limit", "--end", 600, "--force"
    with rendering(*flags, "-o", "a.png") as process:
        wait_for(lambda: drafts(".vj-*.part/9.png"))
        process.terminate()
        process.wait()
    assert counted("unfinished/a-%05d.png")[:10] == list(range(10))
    assert (Path("a-00000.png").read_text(), drafts()) == ("old", [])


def test_ctrl_c_does_not_wait_for_a_long_replay():
    with rendering("--scene", trail(), *TINY, "--start", 40_000, "--end", 40_001, "-o", "a.png") as process:
        wait_for(lambda: any(path.is_dir() for path in drafts()))
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=20)[0] == "Stopped before the first frame.\n"
    assert visible_files() == ["trail.frag"]


@pytest.mark.parametrize(("room", "output"), [(1000, "a.mkv"), (70_000, "a-0.png"), (70_000, "a.mp4")])
def test_a_full_disk_gets_a_clear_message_and_the_old_file_stays(room, output):
    snow = """out vec4 c;
void main() { c = fract(43758.5 * sin(dot(gl_FragCoord.xy, vec2(0.1299, 0.7823)) + vec4(1, 2, 3, 4))); }"""
    flags = "--scene", write("a.frag", snow), "--size", "360p", "--end", 0.05, "--force"
    target = ["-o", "a-%d.png"] if output.endswith(".png") else ["-o", output]
    write(output, "old")
    with rendering(
        *flags,
        *target,
        stderr=subprocess.PIPE,
        env={**os.environ, "MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    ) as process:
        told = process.communicate()[1]
    assert (process.returncode, len(told.splitlines()), "File too large" in told) == (1, 1, True), told
    assert (Path(output).read_text(), visible_files()) == ("old", sorted(["a.frag", output]))


def test_a_disk_that_is_likely_to_fill_is_warned_of(caplog):
    Destination(Path("a.mov"), False).check_against(range(9), [], 1e18)
    assert "a.mov: warning: the disk may fill up" in caplog.text


def test_a_file_that_appears_during_the_work_is_not_replaced():
    write("a.mp4", "theirs")
    assert Destination(Path("a.mp4"), False).keep(write("draft", "ours"), range(1)).read_text() == "ours"
    assert Path("a.mp4").read_text() == "theirs"


def test_one_frame_that_exists_stops_a_sequence():
    write("a-00007.png", "mine")
    with pytest.raises(Failure, match=r"a-00007\.png: error: it exists"):
        Numbered(Path("a.png"), False).check_against(range(9), [], 0)


def test_a_terminal_shows_the_speed_and_the_time_left():
    ours, theirs = pty.openpty()
    flags, shown = ("--scene", flat("a.frag", 9), *TINY, "--start", 0.5, "--end", 9000.5), b""
    with rendering(*flags, stderr=theirs, env={**os.environ, "TERM": "xterm", "COLUMNS": "100"}):
        os.close(theirs)
        while not re.search(rb"/540000.* frames, [\d.]+ a second, [\d.]+x, .*\d+:\d\d.* left", shown):
            shown += os.read(ours, 1000)
            assert len(shown) < 20_000, shown
    os.close(ours)
    assert re.search(rb"Warming up.*30/30", shown)
