"""What the benchmarks share: empty caches, real servers, and a camera on the screen."""

import contextlib
import os
import tempfile
import time
from pathlib import Path

import numpy as np

from tests import servers
from tests.running import HEIGHT, WIDTH


@contextlib.contextmanager
def fresh_home():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{kind}_HOME"] = f"{folder}/.{kind}"
        yield Path(folder)


@contextlib.contextmanager
def booth(period=512, name="vj-benchmark", size=(1280, 720)):
    """A screen and a JACK server that runs as on stage, and a client of it."""
    with (
        fresh_home() as home,
        servers.xvfb(home, size) as screen,
        servers.jackd(name, 48_000, period, synchronous=False),
        servers.Patchbay(name) as jack,
    ):
        os.environ.update(DISPLAY=screen.display, JACK_DEFAULT_SERVER=name)
        yield screen, jack


def film(screen, seconds, read):
    """The time of each change in what `read` makes of the pixels, and what it changed to."""
    times, seen, stop = [], [None], time.perf_counter() + seconds
    while (now := time.perf_counter()) < stop:
        if (value := read(screen.pixels[:HEIGHT, :WIDTH])) != seen[-1]:
            times.append(now)
            seen.append(value)
        time.sleep(0.0004)
    return np.array(times[1:]), seen[2:]


def child_cpu_s():
    return sum(os.times()[2:4])
