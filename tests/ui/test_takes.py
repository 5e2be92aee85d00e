"""Takes as a user makes them: a real window, real sound and a real MIDI port."""

import json
import os
import signal
from pathlib import Path

import numpy as np
import pytest

from tests.control.hardware import CC, ON, Hardware
from tests.running import probe, read_probe, write
from tests.servers import wait_for
from tests.sounds import groove, save
from vj.export.stills import Stills
from vj.files.config import load_config
from vj.files.request import Request

DECLARE = """uniform float time;
uniform float size;  // = 2 [0, 10]
uniform float phase; // integral of speed = 1 [-2, 2]"""
MAPS = """launch.transition = "cut"
midi.map = [
    { cc = 1, to = "layer/selected/knob/1", pickup = false },
    { cc = 2, to = "layer/selected/knob/2", pickup = false },
    { note = 3, to = "layer/selected/next" },
    { note = 4, to = "take/record" },
]"""


@pytest.fixture
def flags():
    """Each frame shows its position to the microsecond, so that a test can ask for the same one."""
    for number, name in enumerate("ab"):
        probe(f"{name}.frag", "floor(time)", "fract(time) * 1000.0", number, "size", "phase", declare=DECLARE)
    song = save("song.wav", groove(120, 40))
    return song, "--scene", "a", "--scene", "b", "--config", write("maps.toml", MAPS)


def test_a_performance_played_over_midi_replays_as_the_same_frames(start, jack, flags, renderer):
    show, seen, dice = start("play", *flags, "--record", "night.jsonl"), {}, np.random.default_rng(0)
    with Hardware("Knobs", os.environ["JACK_DEFAULT_SERVER"]) as knobs:
        for number in range(120):
            knobs.send((CC, 1, dice.integers(128)), (CC, 2, dice.integers(128)))
            if number % 20 == 10:
                knobs.send((ON, 3, 127), (ON, 3, 0))
            second, ms, *values = show.until(lambda second, ms, *_: second + ms / 1000 > max(seen, default=0))
            seen[second + ms / 1000] = values[:3]
    show.until(lambda second, ms, *_: second + ms / 1000 > max(seen))
    show.stop()
    scenes, sizes, _ = map(set, zip(*seen.values(), strict=True))
    assert (len(scenes), len(sizes) > 20) == (2, True)
    replay = Stills(renderer, Request([flags[0]], take=Path("night.jsonl")), load_config())
    for position, values in seen.items():
        # The probe and the take both round to the microsecond. Together that could pass `LAG_S`, and on a
        # steep glide it shows in the thousandths.
        picture = np.asarray(replay.at(max(position - 3e-7, 0)))
        assert read_probe(picture[0])[2:5] == pytest.approx(values, abs=0.0025), position


def test_a_pad_records_a_kill_loses_under_a_second_and_the_key_overdubs_the_replay(start, jack, flags):
    def moves(path):
        whole = (json.loads(line) for line in path.read_text().splitlines(True) if line.endswith("\n"))
        return [line for line in whole if line.get("to") == "layer/1/param/size"]

    show = start("play", *flags, "--set", "layer/1/scene=a")
    with Hardware("Knobs", os.environ["JACK_DEFAULT_SERVER"]) as knobs:
        knobs.send((ON, 4, 127), (ON, 4, 0))
        show.wait_for_log("Recording to")
        (path,) = Path(".data/vj/takes").absolute().iterdir()
        until, amount = show.values()[0] + 3, 0
        while (now := show.values())[0] < until:
            knobs.send((CC, 1, amount := amount % 100 + 27))
            show.until(lambda second, ms, *_: [second, ms] != now[:2])
        # Stopped first, so that the minder cannot start it again.
        drawing = show.drawing
        show.process.send_signal(signal.SIGSTOP)
        os.kill(drawing, signal.SIGKILL)
        show.process.kill()
    last = moves(path)[-1]
    assert (last["at"] > until - 1, '"end"' in path.read_text()) == (True, False)
    replay = start("play", "--take", path, "--start", until + 1, "--config", "maps.toml")
    replay.until(lambda _s, _ms, _scene, size, *_: abs(size - last["value"]) < 0.001)
    replay.press("k")
    replay.wait_for_log("Recording to")
    replay.stop()
    (overdub,) = set(path.parent.iterdir()) - {path}
    assert moves(overdub) == moves(path)
    assert wait_for(lambda: f"Saved the take {overdub}" in replay.log)
