"""The main thread's CPU time for a frame, at a size so small that the pixels cost nothing."""

import time
from pathlib import Path

from benchmarks.bench import fresh_home
from tests.running import write
from tests.shows import cue
from tests.sounds import groove, save
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.request import Request

FRAMES = 2000


def milliseconds(draw):
    draw(0)
    began = time.thread_time()
    for frame in range(FRAMES):
        draw(frame / 60)
    return 1000 * (time.thread_time() - began) / FRAMES


def main():
    renderer = offline_renderer((8, 8))
    with fresh_home():
        save("song.wav", groove(125, 40))
        write("busy.toml", "shader = 'eclipse'\neffects = ['kaleidoscope', 'trails']")
        mixed = "".join(
            cue(0, "busy", layer=layer, set=f"{{ 'layer/{layer}/blend' = 'add' }}") for layer in (1, 2, 3, 4)
        )
        for name, cues in {"one layer": cue(0, "eclipse"), "four layers, two effects each": mixed}.items():
            show = write("night.show.toml", f"track = 'song.wav'\n{cues}")
            engine = Stills(renderer, Request([Path(show)]), load_config()).engine
            planning = milliseconds(engine.step)
            whole = milliseconds(lambda time, engine=engine: renderer.draw(engine.step(time)))
            print(f"{name}: {whole:.2f} ms, {whole / planning:.1f} x planning alone")


main()
