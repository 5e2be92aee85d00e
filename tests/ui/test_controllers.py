"""OSC, learning and watching, as a user runs them."""

import itertools
import os
import socket
import struct
import subprocess
from pathlib import Path

from pythonosc.osc_message_builder import build_msg

from tests import servers
from tests.control.hardware import CC, ON, Hardware, Player
from tests.running import VJ, flat, probe, vj, write
from tests.servers import wait_for


def free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as spare:
        spare.bind(("127.0.0.1", 0))
        return spare.getsockname()[1]


def bundle(*parts):
    return b"#bundle\0" + bytes(8) + b"".join(struct.pack(">i", len(part)) + part for part in parts)


def test_osc_changes_pixels_and_shrugs_off_bad_messages(start, jack):
    port = free_port()
    declare = "uniform float size; // = 2 [0, 10]\nuniform vec2 spot; // = (0, 0)"
    scenes = (
        "--scene",
        probe("a.frag", "size", "spot.x", "spot.y", declare=declare),
        "--scene",
        flat("red.frag", 255),
    )
    show = start("live", *scenes, "--config", write("osc.toml", f"osc.port = {port}"))

    def send(*words):
        subprocess.run(["oscsend", "127.0.0.1", str(port), *map(str, words)], check=True)

    send("/layer/1/scene", "s", "a")
    send("/layer/1/param/size", "f", 7.5)
    show.until(lambda size, *_: size == 7.5)
    for _ in range(2):
        send("/layer/1/param/size", "f", "nan")
        send("/layer/1/opacity", "s", "half")
        send("/layer/1/scene", "s", flat("unloaded.frag", 0, 255))
        send("/layer/1/blend", "m", "00903c7f")
        send("/nowhere", "i", 1)
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        spot = build_msg("/layer/1/param/spot", [0.25, 0.5]).dgram
        for packet in (b"\xff\xfe", b"", bundle() + struct.pack(">i", -4), bundle(bundle(spot))):
            sender.sendto(packet, ("127.0.0.1", port))
    assert show.until(lambda size, x, y, *_: (x, y) == (0.25, 0.5))[0] == 7.5
    assert show.log.count("OSC: ignoring") == 6
    send("/layer/1/next")
    wait_for(lambda: show.colour == (255, 0, 0))
    with Hardware("APC MINI", jack_name()) as apc:
        wait_for(lambda: apc.shows((ON, 56, 5), (ON, 57, 1), (ON, 58, 0)))
        apc.send((ON, 56, 127))
        show.until(lambda size, *_: size == 7.5)


def jack_name():
    return os.environ["JACK_DEFAULT_SERVER"]


def test_a_knob_is_learned_past_a_send_all_then_listed_watched_and_forgotten(jack):
    with Hardware("MIDI Mix", jack_name()) as mix:
        with servers.process(*VJ, "learn", "master/brightness") as learning:
            mix.send(*((CC, number, 64) for number in range(16, 49)))
            amounts = itertools.cycle(range(1, 127))
            wait_for(lambda: mix.unsent.append((CC, 61, next(amounts))) or learning.poll() is not None)
        assert learning.returncode == 0
        assert "master/brightness  MIDI Mix:capture  channel 1 cc 61" in vj("learn").stdout
        wait_for(lambda: not mix.is_heard)
        with Path("seen").open("w") as seen, servers.process(*VJ, "devices", "--watch", stdout=seen):
            mix.send((CC, 61, 5), (ON, 4, 127), (ON, 99, 1))
            wait_for(lambda: "note 99 = 1  ->  nothing" in Path("seen").read_text())
    assert "cc 61 = 5  ->  master/brightness\n" in Path("seen").read_text()
    assert "note 4 = 127  ->  layer/selected/scene = 2\n" in Path("seen").read_text()
    player = Player(port="MIDI Mix:capture")
    assert player.frame((CC, 61, 0))["master/brightness"] == 1
    assert player.frame((CC, 61, 127), (CC, 61, 0))["master/brightness"] == 0
    assert vj("learn", "--forget", "master/brightness").returncode == 0
    assert "nothing learned" in vj("learn").stdout
    assert "did you mean" in vj("learn", "master/brightnes").stderr
