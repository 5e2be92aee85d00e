"""Real JACK MIDI ports, named like the controllers, play a rehearsal."""

import contextlib
import os
import time

import pytest

from tests import servers
from tests.control.hardware import CC, ON, Hardware
from tests.running import write
from tests.shows import Rehearsal, cue
from vj.control.midi import Rig
from vj.control.ports import Ports
from vj.files.config import load_config
from vj.files.places import user_folder
from vj.files.profiles import Profiles


class Booth:
    def __init__(self, config=""):
        self.show, self._ports = Rehearsal(cue(0, "a")), Ports()
        maps = load_config(write("own.toml", config)).midi
        self._rig = Rig(self._ports, maps, Profiles().find, self.show.performance)

    def until(self, condition):
        servers.wait_for(lambda: self._rig.poll(time.perf_counter()) or condition())

    def close(self):
        self._ports.close()


@pytest.fixture
def plug(_jackd, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", _jackd.name)
    return lambda name: Hardware(name, _jackd.name)


# The first three pads; what playing, pending and loaded look like; and the blackout button with its light.
CONTROLLERS = {
    "nanoKONTROL2": (CC, (32, 33, 34), (127, 127, 0), (CC, 71, 127)),
    "APC MINI": (ON, (56, 57, 58), (1, 2, 5), (ON, 71, 1)),
    "APC mini mk2 Control": (ON, (56, 57, 58), ((21, 7), (21, 15), 45), (ON, 107, 1)),
    "MIDI Mix": (ON, (1, 4, 7), (127, 127, 0), (ON, 24, 127)),
    "Launch Control XL": (ON + 8, (41, 42, 43), (60, 15, 63), (ON + 8, 92, 15)),
    "Midi Fighter Twister": (CC + 1, (0, 1, 2), (50, 66, 20), (CC + 1, 15, 85)),
    "X-TOUCH MINI": (ON + 10, (8, 9, 10), (127, 127, 0), (ON + 10, 16, 127)),
}


@pytest.mark.parametrize("name", CONTROLLERS)
def test_a_controller_lights_up_is_unplugged_and_comes_back(plug, name, caplog):
    status, pads, glows, blackout = CONTROLLERS[name]
    lights = [
        (status, pad, glow) if isinstance(glow, int) else (status + glow[1] - 1, pad, glow[0])
        for pad, glow in zip(pads, glows, strict=True)
    ]
    caplog.set_level("INFO")
    with contextlib.closing(Booth()) as booth:
        booth.show.do("launch/wait", "bar").play(0.5)
        with plug(name) as device:
            device.send((status, pads[1], 127), (status, pads[1], 0), (*blackout[:2], 127))
            booth.until(lambda: device.shows(*lights, blackout))
        booth.until(lambda: f"lost {name}" in caplog.text)
        with plug(name) as device:
            booth.until(lambda: device.shows(*lights, blackout))
            device.send((*blackout[:2], 127))
            booth.until(lambda: booth.show.performance.value("master/blackout") == 0)
    assert "listening to vj" not in caplog.text
    assert (device.received[0] == tuple(bytes.fromhex("F0 00 20 29 02 11 77 08 F7"))) == ("XL" in name)


def test_two_controllers_at_once_and_unplugging_one_releases_its_button(plug):
    hold = "[[midi.map]]\nnote = 1\ndevice = 'pedal'\nto = 'master/freeze'\nmode = 'hold'\nled = true"
    with contextlib.closing(Booth(hold)) as booth, plug("Midi Fighter Twister") as twister:
        value = booth.show.performance.value
        with plug("Pedal") as pedal:
            pedal.send((ON, 1, 127))
            booth.until(lambda: twister.shows((CC + 1, 14, 85)) and pedal.shows((ON, 1, 127)))
            assert value("master/freeze")
        booth.until(lambda: not value("master/freeze"))
        booth.show.do("layer/1/param/size", 10)
        booth.until(lambda: (CC, 0, 127) in twister.received)


def test_a_port_that_lost_its_connection_between_two_scans_is_heard_again(plug):
    with contextlib.closing(Booth()) as booth, plug("nanoKONTROL2") as device:
        booth.until(lambda: device.is_heard and device.received)
        device.come_loose()
        device.send((CC, 71, 127))
        booth.until(lambda: booth.show.performance.value("master/blackout") == 1)


def test_a_port_that_takes_no_connection_is_not_opened_at_every_scan_and_is_heard_once_it_does(plug, caplog):
    """JACK lists the ports of a program that has not started its work, and refuses to connect them."""
    caplog.set_level("INFO")
    with contextlib.closing(Booth()) as booth:
        device = plug("Slow")
        booth.until(lambda: "listening to Slow" in caplog.text)
        until = time.perf_counter() + 0.6
        booth.until(lambda: time.perf_counter() > until)
        tries = caplog.text.count("listening to Slow")
        with device:
            booth.until(lambda: device.is_heard)
    assert tries <= 3


def test_midi_outlives_its_server(monkeypatch):
    name = os.environ.get("VJ_TEST_JACK", "vj-tests") + "-midi"
    monkeypatch.setenv("JACK_DEFAULT_SERVER", name)
    with contextlib.closing(Booth()) as booth:
        with (
            servers.jackd(name, 48_000) as server,
            servers.process("jack_midiseq", "pads", 9600, 0, 37, 4800),
        ):
            booth.until(lambda: booth.show.performance.value("layer/1/scene") == 2)
            server.kill()
        with servers.jackd(name, 48_000), servers.process("jack_midiseq", "pads", 9600, 0, 38, 4800):
            booth.until(lambda: booth.show.performance.value("layer/1/scene") == 3)


@pytest.mark.parametrize(
    ("port", "name"),
    [
        ("APC MINI:APC MINI MIDI 1", "Akai APC mini"),
        ("APC mini mk2:APC mini mk2 APC mini mk2 Contr", "Akai APC mini mk2"),
        ("APC mini mk2 Notes", None),
        ("Launch Control XL HUI", None),
        ("Launch Control XL 3 MIDI", None),
    ],
)
def test_look_alike_ports_are_told_apart(port, name):
    assert getattr(Profiles().find(port), "name", None) == name


def test_a_users_profile_comes_first_and_a_broken_one_is_passed_over(caplog):
    head = "[controller]\nname = 'Mine'\nport = 'apc'\n"
    write(user_folder() / "controllers/a.toml", head + "[[midi.map]]\ncc = 1\nto = 'nowhere'")
    write(user_folder() / "controllers/b.toml", head + "[[midi.map]]\ncc = 1\nto = 'tempo/tap'")
    write(user_folder() / "controllers/c.toml", "")
    assert [each.to for each in Profiles().find("APC MINI").maps] == ["tempo/tap"]
    assert "a.toml:6: error" in caplog.text
    assert "c.toml: error" in caplog.text
