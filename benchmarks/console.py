"""The main thread's CPU time for each of the console's frames, at 1280x720 with a controller plugged in."""

import os
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.bench import fresh_home
from tests import servers
from tests.control.hardware import CC, Hardware
from tests.running import WIDTH
from tests.servers import wait_for
from tests.sounds import groove, save
from tests.ui.conftest import Operator

TARGET_MS, FRAMES = 3, 150
TIMES, SERVER = Path("times.txt"), "vj-console-benchmark"


def timed_vj():
    """vj itself, which notes the CPU and the wall time of each frame that the console draws."""
    from vj.render import use_display

    use_display()
    from vj.cli.app import run
    from vj.ui.console.console import Console

    frame, notes = Console._frame, TIMES.open("w", buffering=1)

    def timed(console, now):
        cpu, wall = time.thread_time(), time.perf_counter()
        frame(console, now)
        print(time.thread_time() - cpu, time.perf_counter() - wall, file=notes)

    Console._frame, sys.argv = timed, sys.argv[3:]
    run()


def report(name):
    first = TIMES.read_text().count("\n")
    wait_for(lambda: time.sleep(0.5) or TIMES.read_text().count("\n") > first + FRAMES, 180)
    cpu, wall = 1000 * np.loadtxt(TIMES, skiprows=first, max_rows=FRAMES).T
    print(
        f"{name}: {cpu.mean():.2f} ms of CPU ({cpu.mean() / TARGET_MS:.2f} x the target), "
        f"{np.percentile(cpu, 95):.2f} at the 95th percentile; {np.median(wall):.1f} ms on the clock"
    )


def play(show, screen):
    report("play, the whole track")
    show.click(650, 537)
    show.click(650, 223)
    screen.xdotool("mousemove", WIDTH + 100, 620, "click", "--repeat", 9, 4)
    show.press("Home")
    report("play, zoomed in with a plot")


def main():
    with (
        fresh_home() as home,
        servers.xvfb(home, (WIDTH + 1280, 720)) as screen,
        servers.jackd(SERVER, 48_000),
        servers.Patchbay(SERVER) as jack,
        Hardware("nanoKONTROL2", SERVER) as knobs,
    ):
        os.environ.update(DISPLAY=screen.display, JACK_DEFAULT_SERVER=SERVER)
        song, timer = save("song.wav", sound := groove(125, 240)), (sys.executable, "-m", __spec__.name)
        for command in (["play", song], ["live"]):
            show = Operator(screen, home / "log", [*command, "--scene", "eclipse"], before=timer)
            try:
                knobs.send(*((CC, number, 100) for number in range(16, 24)))
                # Until the last tile in view has its thumbnail.
                wait_for(lambda it=show: time.sleep(1) or it.region(790, 430, 900, 480).std() > 4, 300)
                if song in command:
                    play(show, screen)
                else:
                    jack.feed(sound)
                    report("live")
            finally:
                show.stop()


if __name__ == "__main__":
    os.environ.update(PYTHONPATH=str(Path(__file__).parents[1]), OPENBLAS_NUM_THREADS="1")
    timed_vj() if sys.argv[1:] else main()
