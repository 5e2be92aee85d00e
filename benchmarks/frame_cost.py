"""A frame of `vj play` in a real window: the main thread's CPU time, and its time beside a bare GL loop's."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.bench import booth
from tests.running import vj, write
from tests.shows import cue
from tests.sounds import groove, save

SETTLING_S, FRAMES = 5, 600
FLAT_OUT = "FRAME_COST_FLAT_OUT"
"""Set, there is no wait between frames, and so the processor's caches stay warm."""
CRYSTAL = """#version 330 core
uniform float time;
uniform vec2 resolution;
out vec4 colour;
void main() {
    vec2 place = 60.0 * (gl_FragCoord.xy - 0.5 * resolution) / resolution.y;
    float height = 0.0;
    for (int wave = 0; wave < 7; wave++) {
        height += cos(dot(place, cos(0.4488 * float(wave) + vec2(0.0, 1.5708))) + 0.3 * time);
    }
    colour = vec4(vec3(0.5 + 0.5 * cos(height)), 1.0);
}
"""


class Stopwatch:
    """Prints the median wall time and the mean CPU time of a frame, in milliseconds, and ends the process."""

    def __init__(self):
        self._began, self._walls, self._cpu = time.perf_counter(), [], 0

    def lap(self, seconds):
        if time.perf_counter() - self._began < SETTLING_S:
            self._cpu = time.thread_time()
            return
        self._walls.append(seconds)
        if len(self._walls) == FRAMES:
            print(
                json.dumps([1000 * np.median(self._walls), 1000 * (time.thread_time() - self._cpu) / FRAMES])
            )
            sys.stdout.flush()
            os._exit(0)


def timed_vj():
    from vj.cli.app import run
    from vj.ui.pacing import Pacing
    from vj.ui.stage import Stage

    frame, watch = Stage._frame, Stopwatch()

    def timed(stage, passed):
        began = time.perf_counter()
        frame(stage, passed)
        watch.lap(time.perf_counter() - began)

    Stage._frame = timed
    if os.environ.get(FLAT_OUT):
        shown = Pacing.shown
        Pacing.shown = lambda *arguments: 0 * shown(*arguments)
    run()


def bare_loop():
    from pyglet import gl

    from vj.render.context import BareWindow
    from vj.render.program import Program, prepare_context

    window, watch = BareWindow(1280, 720), Stopwatch()
    prepare_context()
    program = Program(CRYSTAL)
    gl.glViewport(0, 0, 1280, 720)
    while True:
        began = time.perf_counter()
        program.draw({"time": (began % 1000,), "resolution": (1280, 720)})
        window.flip()
        gl.glFinish()
        watch.lap(passed := time.perf_counter() - began)
        time.sleep(max(1 / 60 - passed, 0))


def measure(*arguments, flat_out=False):
    command = [sys.executable, "-m", "benchmarks.frame_cost", *arguments]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    environment[FLAT_OUT] = "1" * flat_out
    return json.loads(subprocess.check_output(command, env=environment, stderr=subprocess.DEVNULL))


def main():
    with booth():
        vj("analyze", save("song.wav", groove(125, 60)))
        for name, shader in (("one", "eclipse"), ("two", "scope")):
            write(f"{name}.toml", f"shader = '{shader}'\neffects = ['kaleidoscope', 'trails']")
        layers = "".join(
            cue(0, "one", layer=layer, set=f"{{ 'layer/{layer}/blend' = 'screen' }}")
            + cue(1, "two", layer=layer, transition="{ seconds = 58 }") * (layer == 1)
            for layer in (1, 2, 3, 4)
        )
        shows = {
            "one reactive layer": cue(0, "eclipse"),
            "four layers, two effects each, in transition": layers,
        }
        for name, cues in shows.items():
            show = write("night.show.toml", f"track = 'song.wav'\n{cues}")
            flags = "play", show, "--size", "160x90", "--no-console"
            paced, flat_out = (measure(*flags, flat_out=each)[1] for each in (False, True))
            print(f"main thread, {name}: {paced:.2f} ms a frame at 60 Hz, and {flat_out:.2f} flat out")

        write("full.toml", "picture.lowest_scale = 1")
        floor = measure("bare")[0]
        flags = "--scene", write("crystal.frag", CRYSTAL), "--config", "full.toml", "--no-console"
        ours = measure("play", "song.wav", *flags)[0]
        print(f"a frame at 720p: {ours / floor:.2f} x a bare GL loop ({ours:.1f} ms against {floor:.1f})")


if __name__ == "__main__":
    if sys.argv[1:]:
        from vj.render import use_display

        use_display()
        bare_loop() if sys.argv[1] == "bare" else timed_vj()
    else:
        main()
