"""How soon sound and picture are back after a fault, in `play` and `live`, as seen from outside."""

import contextlib
import os
import signal
import time
from pathlib import Path

import numpy as np

from benchmarks.bench import film, fresh_home
from tests import servers
from tests.running import WIDTH, Running, probe, read_probe
from tests.sounds import RATE, kick, noise, placed, save
from vj.engine.prepare import analysed

SERVER, PERIOD = "vj-recovery", 512
SCREEN = (2112, 900)
"""So wide that the console leaves the picture in sight."""
OUTAGES_S = (0.5, 2.2, 4.4)
"""The first ends before vj has noticed it."""
SETTLE_S = 2
TRACK = noise(150)
DECLARE = "uniform float time, level, bass_hit;"


@contextlib.contextmanager
def sound_server():
    """Yields when it was ready, and a client of it. It ends by being killed."""
    with servers.jackd(SERVER, RATE, PERIOD, synchronous=False) as server:
        ready = time.perf_counter()
        with servers.Patchbay(SERVER) as jack:
            yield ready, jack
        server.kill()


def values(pixels):
    return read_probe(pixels[20, :WIDTH])


def until_played(show, jack):
    jack.record()
    servers.wait_for(lambda: jack.blocks and jack.blocks[-1][1].any())


def until_heard(show, jack):
    jack.feed(noise(SETTLE_S / 2, 0.3))
    show.until(lambda _time, level, *_: level > 0.1)


def sound_behind_s(screen, jack):
    """How far the sound that leaves vj is behind the picture, by where in the track each is."""
    times, frames = film(screen, 1, values)
    cycle, block = jack.blocks[-1]
    left_at = time.perf_counter() - (jack.client.frame_time - cycle) / RATE
    place = np.fft.irfft(np.fft.rfft(TRACK) * np.fft.rfft(block, len(TRACK)).conj()).argmax() / RATE
    return left_at - place - np.median([at - frame[0] for at, frame in zip(times, frames, strict=True)])


def picture_behind_s(screen, jack):
    """From a kick at the input to `bass_hit` on the screen."""
    starts = np.arange(1, 7) * 0.47
    jack.feed(placed(kick(), starts, 4) + noise(4, 0.001))
    times, hits = film(screen, 3.3, lambda pixels: values(pixels)[2])
    rises = times[1:][np.diff(hits) > 0.1]
    return np.median([next(iter(rises[rises > at]), np.nan) - at for at in jack.fed_at + starts])


def outages(mode, screen, show, usual_s, until_sound, lag_s):
    backs, errors, stills = [], [], []
    for seconds in OUTAGES_S:
        began = time.perf_counter()
        times, _ = film(screen, seconds, values)
        stills.append(np.diff([began, *times, time.perf_counter()]).max())
        with sound_server() as (ready, jack):
            until_sound(show, jack)
            backs.append(time.perf_counter() - ready)
            time.sleep(SETTLE_S)
            errors.append(lag_s(screen, jack) - usual_s)
    print(
        f"{mode}, the server's return to sound: {np.median(backs):.2f} s, at worst {max(backs):.2f} s;"
        f" sound against picture is then off by {1000 * max(map(abs, errors)):.0f} ms at worst;"
        f" the longest frame of an outage: {1000 * max(stills):.0f} ms"
    )


def restart_s(screen, show, fault):
    """From the fault to the first picture that the next process draws."""
    time.sleep(SETTLE_S)
    os.kill(show.drawing, fault)
    began = time.perf_counter()
    servers.wait_for(lambda: not values(screen.pixels))
    servers.wait_for(lambda: values(screen.pixels))
    return time.perf_counter() - began


def measure(screen, arguments, until_sound, lag_s):
    @contextlib.contextmanager
    def running():
        show = Running(screen, Path("log"), arguments, flags=["--no-flash-limit"])
        try:
            yield show
        finally:
            show.stop()

    with running() as show:
        with sound_server() as (_, jack):
            until_sound(show, jack)
            time.sleep(SETTLE_S)
            usual_s = lag_s(screen, jack)
        outages(arguments[0], screen, show, usual_s, until_sound, lag_s)
    with sound_server():
        # Each in a show of its own, as a second fault so soon would set the scene aside.
        for name, fault in (("crash", signal.SIGSEGV), ("freeze", signal.SIGSTOP)):
            with running() as show:
                print(f"{arguments[0]}, a {name} to the next picture: {restart_s(screen, show, fault):.2f} s")


def main():
    with fresh_home() as home, servers.xvfb(home, SCREEN) as screen:
        os.environ.update(DISPLAY=screen.display, JACK_DEFAULT_SERVER=SERVER)
        analysed(track := save("noise.wav", TRACK), 1)
        scene = "--scene", probe("probe.frag", "time", "level", "bass_hit", declare=DECLARE)
        measure(screen, ["play", track, *scene], until_played, sound_behind_s)
        measure(screen, ["live", *scene], until_heard, picture_behind_s)


main()
