"""From a kick at JACK's input to `bass_hit` on the screen, less the server's own latency."""

from pathlib import Path

import numpy as np

from benchmarks.bench import booth, film
from tests.running import WIDTH, Running, probe, read_probe
from tests.sounds import RATE, kick, noise, placed

PERIOD, KICKS = 256, 40


def main():
    starts = 1 + np.random.default_rng(0).uniform(0.45, 0.55, KICKS).cumsum()
    with booth(PERIOD) as (screen, jack):
        shader = probe("hit.frag", "bass_hit", declare="uniform float bass_hit;")
        show = Running(screen, Path("log"), ["live", "--scene", shader])
        jack.feed(placed(kick(), starts, starts[-1] + 1) + noise(starts[-1] + 1, 0.001))
        times, hits = film(screen, starts[-1] + 1, lambda pixels: (read_probe(pixels[20, :WIDTH]) or [0])[0])
        show.stop()
    rises = times[1:][(np.diff(hits) > 0) & (np.array(hits[1:]) > 0.1)]
    # A cycle's block was captured during the period before it, which is the latency that JACK declares.
    arrived = jack.fed_at + starts
    delays = [1000 * (rises[rises > time - PERIOD / RATE][0] - time) for time in arrived[2:]]
    median, worst = np.median(delays), max(delays)
    print(f"kick to pixels: {median:.1f} ms, at worst {worst:.1f}; {median / (500 / 60):.1f} x half a frame")


main()
