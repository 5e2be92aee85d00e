"""Cuts through the whole pool on screen, and starts with a library of 1,000 shaders in it."""

import time
from pathlib import Path

import numpy as np

from benchmarks.bench import booth, film
from tests.running import Running, flat, write
from tests.servers import wait_for
from tests.shows import cue
from tests.sounds import groove, save
from vj.files.places import stock_scenes, user_folder

SIZE, HOLD_S, SETTLE_S = (1280, 720), 2, 12
STAMP = """
uniform sampler2D source;
uniform float time;
out vec4 c;
void main() {
    int ms = int(time * 1000.0);
    c = gl_FragCoord.x < 4.0 ? vec4(ms >> 16, ms >> 8 & 255, ms & 255, 255) / 255.0
                             : texelFetch(source, ivec2(gl_FragCoord.xy), 0);
}
"""


def cuts(screen, lowest_scale):
    names = [path.stem for path in stock_scenes()]
    cues = "".join(cue(SETTLE_S + HOLD_S * index if index else 0, name) for index, name in enumerate(names))
    write("stamp.frag", STAMP)
    write("pool.show.toml", f"track = 'song.wav'\neffects = ['stamp']\n{cues}")
    config = write("scale.toml", f"picture.lowest_scale = {lowest_scale}")
    show = Running(screen, Path("log"), ["play", "pool.show.toml", "--config", config], size=SIZE)
    times, stamps = film(screen, SETTLE_S + HOLD_S * len(names), lambda pixels: pixels[0, 0].tobytes())
    show.stop()
    lengths, scenes = (
        np.diff(times),
        np.array([(int.from_bytes(each) / 1000 - SETTLE_S) // HOLD_S for each in stamps[1:]]),
    )
    usual = [np.median(lengths[scenes == index]) for index in range(len(names))]
    ratios = {names[n]: lengths[scenes == n].max() / max(usual[n - 1 : n + 1]) for n in range(1, len(names))}
    worst = ", ".join(
        f"{ratios[name]:.2f} x into {name} ({1000 * lengths[scenes == names.index(name)].max():.0f} ms)"
        for name in sorted(ratios, key=ratios.get, reverse=True)[:3]
    )
    print(f"longest frames against the dearer scene's usual one, lowest_scale {lowest_scale}: {worst}")


def first_frame_s(screen):
    wait_for(lambda: not screen.pixels[:180, :320].any())
    began = time.perf_counter()
    show = Running(screen, Path("log"), ["play", "song.wav", "--set", "layer/1/scene=red"])
    wait_for(screen.pixels[:180, :320].any)
    seconds = time.perf_counter() - began
    show.stop()
    return seconds


def main():
    with booth() as (screen, _):
        save("song.wav", groove(125, 90)), flat("red.frag", 200)
        cuts(screen, 1), cuts(screen, 0.25)
        without = min(first_frame_s(screen) for _ in range(3))
        text = Path(stock_scenes()[0].parents[1], "shaders", "generators", "quasicrystal.frag").read_text()
        for number in range(1000):
            write(user_folder() / "scenes" / f"{number}.frag", text.replace("0.12", f"0.12{number}"))
        with_library = min(first_frame_s(screen) for _ in range(3))
        print(f"first frame: {without:.2f} s, {with_library / without:.2f} x that with 1,000 more scenes")


main()
