"""Each command, on a small input and on one ten times as large. It takes a folder of tracks."""

import shutil
import statistics
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path

from benchmarks.bench import booth
from tests import servers
from tests.running import VJ, write
from tests.shows import cue
from vj.files.places import BUNDLE
from vj.files.playlist import playlist

RUNS = 3
FLOOR = """
import numpy, pydantic, pyglet, typer
window = pyglet.window.Window(320, 180)
pyglet.gl.glClearColor(1, 1, 1, 1), window.clear(), window.flip(), input()
"""


def seconds(*command, runs=RUNS):
    """The median, after a run that fills the caches. With one run, nothing is cached."""

    def run():
        began = time.perf_counter()
        subprocess.run(list(map(str, command)), check=True, **servers.QUIET)
        return time.perf_counter() - began

    return run() if runs == 1 else statistics.median([run() for _ in range(runs + 1)][1:])


def until_picture(screen, *command):
    def run():
        servers.wait_for(lambda: not screen.pixels[:180:9, :320:9].any())
        began = time.perf_counter()
        with servers.process(*command, stdin=subprocess.PIPE):
            servers.wait_for(screen.pixels[:180:9, :320:9].any)
            shown = time.perf_counter() - began
            time.sleep(1.5)
        return shown

    return statistics.median([run() for _ in range(2 * RUNS)][1:])


def inputs(tracks, times):
    """A track of so many minutes, and a show and a folder of shaders to scale."""
    write("list.txt", "".join(f"file '{each}'\n" for each in tracks * 20))
    track, length = f"{times}.flac", ("-t", 60 * times)
    seconds("ffmpeg", "-f", "concat", "-safe", 0, "-i", "list.txt", *length, "-ar", 44100, track, runs=1)
    cues = (cue(index / 20, ("relay", "eclipse")[index % 2]) for index in range(1000 * times))
    show, folder = write(f"{times}.show.toml", f"track = '{track}'\n{''.join(cues)}"), Path(f"shaders{times}")
    folder.mkdir()
    for index, shader in zip(range(3 * times), cycle(sorted((BUNDLE / "shaders/generators").iterdir()))):
        shutil.copy(shader, folder / f"{index}{shader.suffix}")
    return track, show, folder


def main():
    tracks = [each.absolute() for each in playlist([Path(sys.argv[1])])]
    with booth() as (screen, _):
        print(f"vj --help: {seconds(*VJ, '--help'):.2f} s")
        rows = {}
        for times in (1, 10):
            track, show, folder = inputs(tracks, times)
            video = "-o", "out.mp4", "--force", "--size", "320x180", "--end", 2 * times
            for name, took in {
                "analyze, a minute of new music": seconds(*VJ, "analyze", track, runs=1),
                "analyze, known": seconds(*VJ, "analyze", track),
                "play, to the first frame": until_picture(screen, *VJ, "play", track, "--size", "320x180"),
                "play 1,000 cues, the same": until_picture(screen, *VJ, "play", show, "--size", "320x180"),
                "frame, of 1,000 cues": seconds(*VJ, "frame", show, "--at", 40, "-o", "out.png", "--force"),
                "render, 2 s at 320x180": seconds(*VJ, "render", track, "--scene", "eclipse", *video),
                "check, 3 shaders": seconds(*VJ, "check", folder),
                "scenes --sheet, 3 shaders": seconds(
                    *VJ, "scenes", track, "--scene", folder, "--sheet", "s.png", "--force", runs=1
                ),
                "new show": seconds(*VJ, "new", "show", "set", "--track", track, "--force"),
                "grid": seconds(*VJ, "grid", track, "--nudge", 1),
            }.items():
                rows.setdefault(name, []).append(took)
        for name, (small, large) in rows.items():
            print(f"{name}: {small:.2f} s; ten times as much: {large / small:.1f} x")
        floor = until_picture(screen, sys.executable, "-c", FLOOR)
        first = rows["play, to the first frame"][0]
        print(f"the first frame: {first / floor:.2f} x imports and a window ({floor:.2f} s)")


main()
