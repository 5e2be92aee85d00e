"""A real JACK server dies or hangs under the speaker and the microphone."""

import os
import signal
import time

import numpy as np
import pytest

from tests import servers
from tests.sounds import RATE, groove, noise, save
from vj.audio import keeper
from vj.audio.choice import Choice
from vj.audio.commands import Play
from vj.audio.speaker import Speaker
from vj.child import CONTEXT
from vj.engine.microphone import Microphone
from vj.engine.prepare import decoded, reel_of

SERVER = f"{os.environ.get('VJ_TEST_JACK', 'vj-tests')}-44"
TRACK = noise(60)


@pytest.fixture(autouse=True)
def _own_server(monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", SERVER)
    before = set(CONTEXT.active_children())
    yield
    for child in set(CONTEXT.active_children()) - before:
        child.kill()


class Show:
    """Asks the speaker for its place, as each frame does."""

    def __init__(self, device=""):
        self.track = save("noise.wav", TRACK)
        decoded(self.track)
        self.speaker, self.places = Speaker(Choice(device), 0.06), []
        self.speaker.seek(0, reel_of(self.track), 0)
        self.speaker.send(Play(True))
        self.until(lambda: self.places[-1] > 0.1)
        del self.places[:-1]

    def until(self, condition):
        servers.wait_for(
            lambda: self.places.append(self.speaker.place(time.perf_counter()).position) or condition()
        )

    def play(self, seconds):
        end = self.places[-1] + seconds
        self.until(lambda: self.places[-1] > end)

    @property
    def device(self):
        opened = self.speaker.process.opened
        return opened.device if opened else "opening"

    def is_in_step(self, jack):
        """The sound that JACK has just been given is that of the picture, or a few blocks ahead."""
        self.until(lambda: self.device == "system")
        jack.record()
        self.until(lambda: jack.blocks and jack.blocks[-1][1].any())
        self.play(0.2)
        heard = jack.blocks[-1][1]
        spectrum = np.fft.rfft(TRACK) * np.fft.rfft(heard, len(TRACK)).conj()
        return abs(np.fft.irfft(spectrum).argmax() / RATE - self.places[-1]) < 0.2

    @property
    def never_stopped(self):
        steps = np.diff(self.places)
        return bool(steps.all() and steps.min() > -0.2)


def test_the_picture_never_stops_while_the_server_hangs_and_dies_and_the_sound_rejoins_it(
    monkeypatch, caplog
):
    with servers.jackd(SERVER, RATE) as server:
        show = Show("left at home")
        assert "using the default" in caplog.text
        server.send_signal(signal.SIGSTOP)
        try:
            with monkeypatch.context() as patch:
                patch.setattr(keeper, "OPENING_S", 1.5)
                show.until(lambda: "crashed or hung" in caplog.text)
        finally:
            server.kill()
    with servers.jackd(SERVER, RATE), servers.Patchbay(SERVER) as jack:
        assert show.is_in_step(jack)
    assert show.never_stopped


def test_the_picture_does_not_wait_while_the_track_is_decoded_for_a_device_at_a_new_rate():
    show = Show()
    with servers.jackd(SERVER, 44_100), servers.Patchbay(SERVER) as jack:
        show.until(lambda: show.device == "system")
        jack.record()
        show.play(0.5)
        assert show.never_stopped
        decoded(show.track, 44_100)
        before = show.places[-1]
        show.until(lambda: jack.blocks[-1][1].any())
        show.play(0.2)
    assert min(show.places[show.places.index(before) :]) > before - 0.2


def test_the_input_is_heard_again_after_its_server_dies_and_the_band_clocks_go_on(caplog):
    def hear_kicks(past):
        with servers.Patchbay(SERVER) as jack:
            servers.wait_for(
                lambda: microphone.newest() and jack.client.get_all_connections("system:capture_1")
            )
            jack.feed(groove(120, 10))
            servers.wait_for(lambda: microphone.newest().totals[0] > past)

    with servers.jackd(SERVER, RATE) as server:
        microphone = Microphone(Choice("left at home"), [1])
        hear_kicks(0.05)
        server.kill()
        servers.wait_for(lambda: microphone.newest() and "going on in silence" in caplog.text)
    silent = microphone.newest()
    assert (silent.values.any(), silent.totals[0] > 0.05) == (False, True)
    with servers.jackd(SERVER, RATE):
        hear_kicks(silent.totals[0] + 0.05)
