"""What 3,000 MIDI messages a second cost the drawing thread: `python benchmarks/midi.py`.

An APC mini's nine faders all move at once while its pads and buttons are played and its LEDs kept up. The
script stands in for the ports' process, so all that the drawing thread does is counted, and nothing else.
"""

import statistics
import time
from pathlib import Path

from vj.control.midi import Rig
from vj.control.ports import Ports
from vj.control.wire import Wire
from vj.engine.track import Track
from vj.files.cache import Analysis
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.profiles import Profiles
from vj.files.request import Request
from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.structure import Structure
from vj.perform.performance import Performance

PORT, FRAMES, MESSAGES_A_FRAME, FRAMES_A_PRESS = "APC MINI", 1800, 50, 6
TAP, PAD, FADER = 89, 56, 48


class FarEnd:
    def __call__(self, end, _clock):
        self.wire = Wire(end.dup())
        return lambda _patience: None


class CountingTaps(Performance):
    taps = 0

    def apply(self, action):
        self.taps += action.address == "tempo/tap"
        super().apply(action)


def messages(frame, count):
    presses = (
        [TAP, PAD + frame // 120 % 8][: 1 + (frame % 120 == 0)]
        if count and frame % FRAMES_A_PRESS == 0
        else []
    )
    # Each fader sweeps its whole travel within the frame, so pick-up lets every move through.
    moves = [
        [0xB0, FADER + index % 9, (0, 127, (frame + index) % 128)[min(index // 9, 2)]]
        for index in range(count - 2 * len(presses))
    ]
    moves[count // 2 : count // 2] = [[0x90, note, force] for note in presses for force in (127, 0)]
    return moves


def measure(count):
    config, far = load_config(), FarEnd()
    repertoire = Library(Request([], [], [], []), config, lambda _scene: None).repertoire()
    track = Track(
        Path("silence"), None, Analysis(Features.silent(), Structure(300, Grid.steady(120, 0)), "0")
    )
    moment, score = track.listen(repertoire, 0)
    desk = CountingTaps(score, moment)
    rig = Rig(Ports(start=far), config.midi, Profiles().find, desk)
    far.wire.put("plugged", PORT)
    far.wire.put("paired", PORT)
    costs = []
    for frame in range(FRAMES):
        now = frame / 60
        desk.advance(*track.listen(repertoire, now, now, 0, True))
        far.wire.put("alive", "")
        for message in messages(frame, count):
            far.wire.put("message", PORT, message, now)
        far.wire.exchange()
        started = time.thread_time()
        rig.poll(now)
        costs.append(1000 * (time.thread_time() - started))
    plugging, *costs = costs
    print(
        f"{count * 60} messages a second: {statistics.mean(costs):.3f} CPU ms a frame,"
        f" 99 % under {statistics.quantiles(costs, n=100)[-1]:.3f};"
        f" {desk.taps} of {FRAMES // FRAMES_A_PRESS * bool(count)} taps; plugging in {plugging:.1f} ms"
    )


if __name__ == "__main__":
    measure(MESSAGES_A_FRAME)
    measure(0)
