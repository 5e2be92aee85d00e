"""The flash limiter's CPU time, beside that of the quasicrystal's frame at 720p.

On a software rasteriser that covers the drawing too. On a GPU it is only the cost of asking for it.
"""

import time
from pathlib import Path

import numpy as np
from pyglet import gl

from benchmarks.bench import fresh_home
from tests.sounds import groove, save
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.request import Request
from vj.render.limiter import Limiter, rehearse

FPS, FRAMES, SETTLING = 60, 300, 60


def clocks():
    gl.glFinish()
    return np.array([time.process_time(), time.thread_time()]) * 1000


def milliseconds(renderer, engine, strobing):
    """For the scene and for the limiter: the time of the whole process, and of the main thread."""
    limiter, costs = Limiter(renderer.programs), []
    for frame in range(FRAMES):
        began = clocks()
        picture = renderer.draw(engine.step(frame / FPS))
        if strobing and frame % 6 < 3:
            picture.clear()
        drawn = clocks()
        limiter.limit(picture, frame / FPS)
        if frame >= SETTLING and bool(limiter.acting) == strobing:
            costs.append([drawn - began, clocks() - drawn])
    limiter.delete()
    return np.median(costs, axis=0)


def main():
    renderer = offline_renderer((1280, 720))
    rehearse(renderer.programs)
    with fresh_home():
        save("song.wav", groove(125, 10))
        engine = Stills(renderer, Request([Path("song.wav")], ["quasicrystal"]), load_config()).engine
        for size in ((1280, 720), (64, 36)):
            renderer.resize(size)
            for state in ("idle", "acting"):
                (scene, _), (cost, main_thread) = milliseconds(renderer, engine, state == "acting")
                print(
                    f"{size[0]}x{size[1]}, {state}: {cost / scene:.3f} x the quasicrystal's frame "
                    f"({cost:.2f} ms, {main_thread:.2f} on the main thread)"
                )


main()
