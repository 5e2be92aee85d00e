"""A night of random knobs, launches, seeks, edits and replugs. It exits with 1 if anything gives way.

python -m benchmarks.soak play|live [FOLDER] [--minutes 30]     vj itself, on a screen and JACK of its own
python -m benchmarks.soak engine [FOLDER] [--minutes 240]       the engine alone, faster than real time
"""

import argparse
import contextlib
import gc
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from pythonosc.udp_client import SimpleUDPClient

from benchmarks.bench import booth
from benchmarks.soak_engine import engine
from benchmarks.soak_gauges import TALLY, flatness, gauges
from benchmarks.soak_night import Night, tracks_of
from benchmarks.soak_sound import ANSWER_S, PROBE, Heard, film, kick_delay_s
from tests.control.hardware import CC, OFF, ON, Hardware
from tests.running import Running, write
from tests.servers import wait_for
from tests.sounds import RATE
from vj.audio.tape import Tape
from vj.engine.prepare import analysed, reel_of
from vj.files.places import log_path

ROOT = Path(__file__).parents[1].absolute()
SCREEN, PERIOD = (2112, 900), 1024
"""The screen is so wide that the console leaves the picture in sight."""
TICK_S, SAMPLE_S, SETTLE_S = 0.02, 2, 5
UNSOUGHT = 0.1
"""The last share of the run has no seeks, since a seek could hide a drift."""
MOST_DRIFT_MS = 1000 / 60
OVERHEARD = Path("input.f32")
REPLUG_S = 2


class Venue:
    """A running vj, with OSC and a controller to play it."""

    def __init__(self, mode, night, screen, jack, server):
        self.night, self.screen, self.jack, self.seeks = night, screen, jack, []
        self._server, self._socket, self._knobs = server, contextlib.ExitStack(), None
        self.replugs, self._plugged_at = [], 0
        """For each, whether vj had the controller again in time."""
        with socket.socket(type=socket.SOCK_DGRAM) as free:
            free.bind(("127.0.0.1", 0))
            self._osc = SimpleUDPClient(*(address := free.getsockname()))
        files = [str(Path(each).absolute()) for each in (TALLY, OVERHEARD)]
        watch = f"from benchmarks.soak_tally import watch\nwatch(*{files})\n"
        os.environ["PYTHONPATH"] = f"{write('site/sitecustomize.py', watch).parent}{os.pathsep}{ROOT}"
        arguments = [
            *(["play", "--repeat", *night.entries] if mode == "play" else ["live", night.show]),
            *(word for scene in night.pool for word in ("--scene", scene)),
            *("--effect", write("probe.frag", PROBE)),
            *("--config", write("osc.toml", f"osc.port = {address[1]}")),
        ]
        self.vj = Running(screen, log := Path(tempfile.gettempdir(), f"{server}.log"), arguments, flags=())
        print(f"vj's messages go to {log}", flush=True)
        self.drawing = self.vj.drawing

    def hand(self, address, value):
        if address.startswith("transport/"):
            self.seeks.append(self.jack.client.last_frame_time)
        self._osc.send_message(f"/{address}", value)

    def midi(self, _hand):
        pick = self.night.random
        if self._plugged_at and time.perf_counter() > self._plugged_at + REPLUG_S:
            self.replugs.append(self._knobs.is_heard)
            self._plugged_at = 0
        if self._knobs and self._knobs.is_heard:
            self._knobs.send((CC, pick.randint(21, 28), pick.randrange(128)))
            if pick.random() < 0.02:
                self._knobs.send((ON, note := pick.randint(36, 43), 127), (OFF, note, 0))

    def replug(self, _hand):
        self._socket.close()
        self._knobs = self._socket.enter_context(Hardware("Knobs", self._server))
        self._plugged_at = time.perf_counter()

    def probed(self, measure):
        """With nothing on but the probe."""
        calm = {"launch/wait": 0, "layer/1/scene": self.night.calm, "layer/1/select": 1, "layer/1/hold": 1}
        calm |= {f"layer/{layer}/opacity": 0 for layer in (2, 3, 4)}
        calm |= {"master/blackout": 0, "master/freeze": 0, "master/effect/probe/mix": 1}
        for address, value in calm.items():
            self.hand(address, value)
        # A cue could take the brightness back, or dim it.
        self.night.clear_show()
        # Frames are slower while the pool is being compiled.
        programs = None
        while programs != (programs := gauges(self.drawing)["GL Program"]):
            time.sleep(SETTLE_S)
        self.hand("master/brightness", 1)
        found = measure()
        self.hand("layer/1/hold", 0)
        self.hand("master/effect/probe/mix", 0)
        return found

    def play(self, minutes, is_live):
        """Returns the gauges' samples."""
        night, samples, began = self.night, [], time.perf_counter()
        every = night.habits() | {self.midi: 0.05, self.replug: 30} | ({} if is_live else {night.record: 60})
        self.replug(None)
        while (passed := time.perf_counter() - began) < 60 * minutes:
            night.play(TICK_S, self.hand, every)
            is_free = not self.seeks or self.jack.client.last_frame_time - self.seeks[-1] > ANSWER_S * RATE
            if not is_live and is_free and passed < 60 * minutes * (1 - UNSOUGHT):
                night.play(TICK_S, self.hand, night.transport())
            if passed > SAMPLE_S * len(samples):
                self._require_drawing()
                samples.append(gauges(self.drawing))
            if is_live:
                self.jack.blocks.clear()
            time.sleep(TICK_S)
        return samples

    def close(self):
        self._socket.close()
        self.vj.stop()

    def _require_drawing(self):
        """vj's own log has the stack of a crash, and soon what it made of it."""
        if not Path(f"/proc/{self.drawing}").exists():
            time.sleep(2 * SETTLE_S)
            sys.exit(f"FAILED the drawing ended:\n{log_path().read_text()[-8000:]}")


def drift(what, first_s, last_s):
    first, last = 1000 * first_s, 1000 * last_s
    return abs(last - first) < MOST_DRIFT_MS, f"{what}: {first:.1f} ms at the start, {last:.1f} at the end"


def play(venue, minutes, sounds):
    jack = venue.jack

    def measure():
        return film(venue.screen, lambda: jack.client.frame_time)

    jack.record()
    first, samples, last = venue.probed(measure), venue.play(minutes, False), venue.probed(measure)
    blocks = jack.blocks[:]
    venue.close()
    heard = Heard(blocks, sounds)
    dropouts = [f"{(cycle - blocks[0][0]) / RATE:.2f} s" for cycle in heard.dropouts(venue.seeks)]
    yield not dropouts, f"{len(dropouts)} dropouts {dropouts[:10]}; JACK itself missed {heard.missed} cycles"
    yield heard.share_placed() > 0.95, f"{heard.share_placed():.2%} of the blocks are the tracks' own"
    yield drift("picture ahead of sound", heard.lead_s(first), heard.lead_s(last))
    yield from flatness(samples)


def live(venue, minutes, sounds):
    def measure():
        return kick_delay_s(venue.screen, venue.jack)

    first = venue.probed(measure)
    venue.jack.feed(np.resize(np.concatenate(sounds), round((60 * minutes + 2 * SETTLE_S) * RATE)))
    time.sleep(SETTLE_S)
    before, samples = OVERHEARD.stat().st_size, venue.play(minutes, True)
    # vj takes the mean of two channels, of which one is fed.
    sound = 2 * np.fromfile(OVERHEARD, np.float32, offset=before)
    starts = range(0, len(sound) - PERIOD, PERIOD)
    heard = Heard([(start, sound[start : start + PERIOD]) for start in starts], sounds)
    dropouts = [f"{start / RATE:.2f} s" for start in heard.breaks]
    yield not dropouts, f"{len(dropouts)} dropouts {dropouts[:10]} in {len(sound) / RATE:.0f} s of input"
    yield heard.share_placed() > 0.95, f"{heard.share_placed():.2%} of the blocks are the tracks' own"
    yield drift("kick to pixels", first, venue.probed(measure))
    yield from flatness(samples)


def on_stage(mode, minutes, folder, seed):
    server = f"vj-soak-{os.getpid()}"
    with booth(PERIOD, server, SCREEN) as (screen, jack):
        tracks = tracks_of(folder)
        for track in tracks:
            analysed(track, 10)
        sounds = [(tape := Tape(reel_of(track))).read(0, tape.frames)[:, 0] for track in tracks]
        night = Night(tracks, seed)
        # A collection would hold up this process's JACK clients.
        gc.disable()
        with contextlib.closing(Venue(mode, night, screen, jack, server)) as venue:
            wait_for(lambda: "OSC: listening" in venue.vj.log)
            yield from (play if mode == "play" else live)(venue, minutes, sounds)
        yield from night.verdicts(venue.vj.log)
        back = venue.replugs
        yield (
            back and all(back),
            f"the controller was back within {REPLUG_S} s {sum(back)} of {len(back)} times",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mode", choices=("play", "live", "engine"))
    parser.add_argument("folder", nargs="?", type=lambda name: Path(name).absolute())
    parser.add_argument("--minutes", type=float)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_intermixed_args()
    if given.mode == "engine":
        verdicts = engine(given.minutes or 240, given.folder, given.seed)
    else:
        verdicts = on_stage(given.mode, given.minutes or 30, given.folder, given.seed)
    failures = 0
    for passed, figures in verdicts:
        print("ok    " if passed else "FAILED", figures, flush=True)
        failures += not passed
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
