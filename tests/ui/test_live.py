"""`vj live` on a real input stream."""

import subprocess
import sys
import time

import numpy as np
import pytest

from tests import servers
from tests.running import probe
from tests.servers import wait_for
from tests.sounds import RATE, groove, noise


@pytest.fixture
def meter():
    names = ("bass_hit", "level", "bpm", "beat_phase", "time", "bar_phase")
    return probe("meter.frag", *names, declare=f"uniform float {', '.join(names)};")


def has_tempo(wanted, tolerance=0.5):
    return lambda hit, level, bpm, *_: abs(bpm - wanted) < tolerance


def test_it_hears_kicks_finds_their_tempo_and_sends_nothing_to_the_speakers(start, jack, meter):
    show = start("live", "--scene", meter)
    jack.feed(noise(1, 0.003))
    wait_for(lambda: jack.fed > RATE // 2)
    assert show.values()[:2] == [0, 0]
    assert "silence" in show.log
    jack.feed(groove(132, 40) / 30)
    show.until(lambda hit, level, *_: hit > 0.8 and level > 0.8)
    show.until(has_tempo(132))
    phases = []
    for _ in range(7):
        show.until(lambda hit, *_: hit < 0.2)
        phases.append((show.until(lambda hit, *_: hit > 0.5)[3] + 0.5) % 1 - 0.5)
    # The beat is predicted, so it has come by the time that the kick is heard.
    assert 0 < np.median(phases) < 0.25
    assert not jack.speakers()
    jack.feed(np.sign(groove(132, 2)))
    show.wait_for_log("CLIPPING  13")


def test_it_listens_to_the_chosen_channel_at_any_rate(start, meter, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "vj-tests-44")
    with servers.jackd("vj-tests-44", 44_100), servers.Patchbay("vj-tests-44") as jack:
        show = start("live", "--scene", meter, "--device", "sys", "--channels", 2)
        jack.feed(groove(120, 2), channel=1)
        wait_for(lambda: jack.fed > RATE)
        assert show.values()[1] == 0
        jack.feed(groove(140, 30), channel=2)
        show.until(has_tempo(140 * 44_100 / RATE))
        show.stop()


def test_with_no_input_it_idles_and_taps_set_the_tempo(start, meter):
    show = start("live", "--scene", meter)
    assert "going on in silence" in show.log
    assert show.until(lambda *values: values[4] > 0.5)[2] == 120
    show.press("--delay", 750, *"tttttt")
    show.until(has_tempo(80, 4))


def test_the_beat_can_come_from_midi_clock(start, jack, meter):
    with servers.process("jack_midi_clock", "-b", 137, "-B"):
        show = start("live", "--scene", meter, "--beat", "midi")
        show.wait_for_log("jack_midi_clock")
        jack.client.transport_start()
        try:
            show.until(has_tempo(137))
        finally:
            jack.client.transport_stop()


PEER = """
import link, sys
peer = link.Link(120)
peer.enabled = True
for line in sys.stdin:
    state, now = peer.captureSessionState(), peer.clock().micros()
    state.setTempo(float(line), now)
    peer.commitSessionState(state)
    print(state.phaseAtTime(now, 4) / 4, flush=True)
"""


def test_the_beat_can_come_from_ableton_link(start, meter):
    """Link multicasts, so both peers live in a network namespace that has only loopback."""
    isolated = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    show = start("live", "--scene", meter, "--beat", "link", before=isolated)
    beside = ["nsenter", "--net", "--user", "--preserve-credentials", "--target", show.process.pid]
    with servers.process(
        *beside, sys.executable, "-c", PEER, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as peer:

        def bar_phase():
            peer.stdin.write(b"97\n")
            peer.stdin.flush()
            return float(peer.stdout.readline())

        wait_for(lambda: bar_phase() >= 0 and show.values()[2] == pytest.approx(97, abs=0.01))
        time.sleep(1)
        assert np.median([abs((bar_phase() - show.values()[5] + 0.5) % 1 - 0.5) for _ in range(9)]) < 0.03


def test_it_waits_for_an_input_that_comes_late(start, meter, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "vj-tests-44")
    show = start("live", "--scene", meter)
    with servers.jackd("vj-tests-44", RATE), servers.Patchbay("vj-tests-44") as jack:
        jack.feed(groove(120, 10))
        show.until(lambda hit, *_: hit > 0.8)
        show.stop()
