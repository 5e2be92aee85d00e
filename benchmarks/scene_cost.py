"""Each scene's CPU time for a frame on a software rasteriser, as a ratio to the quasicrystal's.

python -m benchmarks.scene_cost [SCENE...]
"""

import sys
import time
from pathlib import Path
from statistics import median

from pyglet import gl

from benchmarks.bench import fresh_home
from tests.sounds import groove, save
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.places import stock_scenes
from vj.files.request import Request

SIZE = (960, 540)
ROUNDS, FRAMES = 5, 4
START_S = 1.5
"""Far enough in for feedback to have filled the picture."""
LIGHT, LIMIT = 4, 15


def frame_costs(renderer, scene):
    """Yields the CPU seconds of a frame, round after round. One frame is one tick of feedback."""
    engine = Stills(renderer, Request([Path("song.wav")], [scene]), load_config()).engine
    for first in range(0, ROUNDS * (FRAMES + 1), FRAMES + 1):
        warm_up, *plans = (engine.step(START_S + (first + frame) / 60) for frame in range(FRAMES + 1))
        renderer.draw(warm_up)
        gl.glFinish()
        began = time.process_time()
        for plan in plans:
            renderer.draw(plan)
            gl.glFinish()
        yield (time.process_time() - began) / FRAMES


def main():
    renderer, ratios = offline_renderer(SIZE), {}
    with fresh_home():
        save("song.wav", groove(125, 12))
        for scene in sys.argv[1:] or [path.stem for path in stock_scenes()]:
            # The yardstick is measured beside each scene, as the machine's pace drifts.
            cost, yardstick = (median(frame_costs(renderer, each)) for each in (scene, "quasicrystal"))
            ratios[scene] = cost / yardstick
            print(f"{scene:14}{ratios[scene]:5.1f} x")
    light, heavy = sum(r < LIGHT for r in ratios.values()), sum(r > LIMIT for r in ratios.values())
    print(f"{light} of {len(ratios)} cost under {LIGHT} x the quasicrystal, and {heavy} over {LIMIT} x")


main()
