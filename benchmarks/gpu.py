"""Each scene's frame time at 1080p and 4K, and the export rate. A software renderer takes hours over it.

python -m benchmarks.gpu [scenes|export]
"""

import sys
import time
from pathlib import Path
from statistics import median

from pyglet import gl

from benchmarks.bench import fresh_home
from tests.running import flat, vj
from tests.sounds import groove, save
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.places import stock_scenes
from vj.files.request import Request
from vj.render.limiter import Limiter

SIZES = {"1080p": (1920, 1080), "4K": (3840, 2160)}
WARM_UP, FRAMES = 20, 60
EXPORTS = ("-o a.mp4", "-o a.mp4 --preset veryfast", "-o a.mov", "-o a.mkv --codec ffv1")
EXPORT_PIXELS = 600 * 1920 * 1080


def frame_ms(renderer, scene):
    """From the engine's step until the limiter has seen the picture."""
    engine = Stills(renderer, Request([Path("song.wav")], [str(scene)]), load_config()).engine
    limiter, clock = Limiter(renderer.programs), []
    for frame in range(WARM_UP + FRAMES):
        began = time.perf_counter()
        limiter.limit(renderer.draw(engine.step(1 + frame / 60)), frame / 60)
        gl.glFinish()
        clock.append(time.perf_counter() - began)
    limiter.delete()
    return 1000 * median(clock[WARM_UP:])


def scenes():
    renderer, floors = offline_renderer((1, 1)), {}
    print(gl.gl_info.get_renderer(), gl.gl_info.get_version_string())
    for scene in (flat("flat.frag", 99), *stock_scenes()):
        print(f"{scene.stem:14}", end="")
        for name, size in SIZES.items():
            renderer.resize(size)
            cost = frame_ms(renderer, scene)
            print(f"{name:>8}{cost:6.2f} ms {cost / floors.setdefault(name, cost):5.1f} x flat", end="")
        print(flush=True)


def export():
    """The whole command, with its start."""
    for name, (width, height) in SIZES.items():
        frames = EXPORT_PIXELS // (width * height)
        for flags in EXPORTS:
            common = f"song.wav --scene eclipse --force --size {width}x{height} --end {frames / 60}"
            began = time.perf_counter()
            vj("render", *common.split(), *flags.split()).check_returncode()
            rate = frames / (time.perf_counter() - began)
            print(f"{name:6}{flags:28}{rate:6.1f} frames a second, {rate / 60:.2f} x real time", flush=True)


def main():
    with fresh_home():
        vj("analyze", save("song.wav", groove(125, 12)))
        for part in (scenes, export):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()


main()
