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
"""Set, there is no wait between frames, so no work can hide in one."""
PAIRS = 3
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
    """Prints the mean wall time and the mean CPU time of a frame, in milliseconds, and ends the process."""

    def __init__(self):
        self._began, self._walls, self._cpu = time.perf_counter(), [], 0

    def lap(self, seconds):
        if time.perf_counter() - self._began < SETTLING_S:
            self._cpu = time.thread_time()
            return
        self._walls.append(seconds)
        if len(self._walls) == FRAMES:
            print(json.dumps([1000 * np.mean(self._walls), 1000 * (time.thread_time() - self._cpu) / FRAMES]))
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


def bare_loop(*size):
    from pyglet import gl

    from vj.render.context import BareWindow
    from vj.render.program import Program, prepare_context

    window, watch = BareWindow(*size), Stopwatch()
    prepare_context()
    program = Program(CRYSTAL)
    gl.glViewport(0, 0, *size)
    while True:
        began = time.perf_counter()
        program.draw({"time": (began % 1000,), "resolution": size})
        window.flip()
        gl.glFinish()
        watch.lap(passed := time.perf_counter() - began)
        time.sleep(0 if os.environ.get(FLAT_OUT) else max(1 / 60 - passed, 0))


def windowless(show):
    """The same step, drawing and limiter, with no wait in which the processor's caches could go cold."""
    from vj.export.stills import Stills, offline_renderer
    from vj.files.config import load_config
    from vj.files.request import Request
    from vj.render.limiter import Limiter

    renderer = offline_renderer((160, 90))
    engine, limiter = Stills(renderer, Request([show]), load_config()).engine, Limiter(renderer.programs)
    clock = []
    for frame in range(60 * SETTLING_S + FRAMES):
        limiter.limit(renderer.draw(engine.step(frame / 60)), frame / 60)
        clock.append(time.thread_time())
    return 1000 * (clock[-1] - clock[-1 - FRAMES]) / FRAMES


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
            floor = measure("bare", "160", "90")[1]
            ours = measure("play", show, "--size", "160x90", "--no-console")[1]
            print(
                f"main thread, {name}: {ours:.2f} ms a frame at 60 Hz, {ours / floor:.1f} x a bare GL loop "
                f"({floor:.2f}); {windowless(show):.2f} flat out with no window"
            )

        write("full.toml", "picture.lowest_scale = 1")
        play = "play", "song.wav", "--scene", write("crystal.frag", CRYSTAL), "--config", "full.toml"
        for pace, flags, flat_out in (
            ("at 60 Hz", ["--no-console"], False),
            ("flat out", ["--no-console"], True),
            ("with the console", [], False),
        ):
            sides = (*play, *flags), ("bare", "1280", "720")
            pairs = np.array([[measure(*side, flat_out=flat_out)[0] for side in sides] for _ in range(PAIRS)])
            ratios, (ours, floor) = np.sort(pairs[:, 0] / pairs[:, 1]).round(2), np.median(pairs, 0)
            print(f"a frame at 720p, {pace}: {ratios} x a bare GL loop ({ours:.1f} ms against {floor:.1f})")


if __name__ == "__main__":
    if sys.argv[1:]:
        from vj.render import use_display

        use_display()
        bare_loop(*map(int, sys.argv[2:])) if sys.argv[1] == "bare" else timed_vj()
    else:
        main()
