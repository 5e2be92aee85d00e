"""The picture's place on the wall: screens, fit, crop, flip, keystone and the cards."""

import os
import subprocess
import threading
import time
import tomllib
from pathlib import Path

import numpy as np
import pytest
from jeepney import MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from tests import servers, sounds
from tests.desktop import Desktop
from tests.running import ALONE, VJ, Running, flat, vj, write
from tests.servers import wait_for

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
QUARTERS = """
uniform vec2 resolution;
out vec4 colour;
void main() {
    bvec2 far = greaterThan(gl_FragCoord.xy, resolution / 2.0);
    colour = vec4(far.y ? (far.x ? vec3(0, 1, 0) : vec3(1, 0, 0)) : (far.x ? vec3(1) : vec3(0, 0, 1)), 1);
}
"""
"""Red and green, over blue and white."""


@pytest.mark.parametrize(
    ("venue", "colours"),
    [
        ('size = "100x100"', {(60, 20): BLACK, (80, 20): RED, (240, 170): WHITE, (260, 170): BLACK}),
        (
            'size = "100x100"\nfit = "fill"\nflip = "horizontal"',
            {(2, 2): GREEN, (317, 2): RED, (317, 177): BLUE},
        ),
        (
            'area = [10, 20, 100, 40]\ncrop = [0.25, 0, 0, 0]\nfit = "stretch"\nflip = "vertical"',
            {
                (9, 20): BLACK,
                (10, 20): BLUE,
                (41, 59): RED,
                (45, 59): GREEN,
                (110, 59): BLACK,
                (50, 60): BLACK,
            },
        ),
        # The diagonals cross a third of the way down, and there the picture's middle must be.
        (
            "corners = [[0.25, 0], [0.75, 0], [1, 1], [0, 1]]",
            {
                (70, 5): BLACK,
                (90, 5): RED,
                (157, 57): RED,
                (163, 57): GREEN,
                (157, 63): BLUE,
                (314, 178): WHITE,
            },
        ),
    ],
    ids=["fit", "fill and flip", "an LED wall", "keystone"],
)
def test_the_venue_places_the_picture(screen, venue, colours):
    write(".config/vj/venue.toml", f'[picture]\nsize = "320x180"\n[output]\n{venue}')
    with servers.process(*VJ, "live", "--scene", write("quarters.frag", QUARTERS), *ALONE):
        wait_for(lambda: all(tuple(screen.pixels[y, x]) == colour for (x, y), colour in colours.items()))


def test_corners_that_cross_are_refused_by_line():
    write("club.toml", "[output]\ncorners = [[0, 0], [1, 1], [1, 0], [0, 1]]")
    assert "club.toml:2: error: output.corners: the corners go" in vj("live", "--config", "club.toml").stderr


def test_a_dragged_corner_and_the_offset_are_saved_and_the_card_flashes_on_the_click(operate, jack):
    show = operate("play", sounds.save("song.wav", sounds.tone(220, 40)), "--scene", flat("red.frag", 255))
    show.click(1144, 73)
    jack.record()
    show.click(1180, 129)
    show.click(1252, 157)
    wait_for(lambda: show.colour == BLACK)
    # Each flash is seen with a click, give or take a slow frame and the server's latency.
    first, lit, flashes = len(jack.blocks), False, []
    stop = time.monotonic() + 20
    while len(flashes) < 3 and time.monotonic() < stop:
        was, lit = lit, show._screen.pixels[68, 160, 0] > 200
        flashes += [len(jack.blocks) - first] * bool(lit and not was)
        time.sleep(0.002)
    jack.recorded(len(jack.blocks) * servers.JACK_PERIOD / 48_000 + 0.2)
    clicks = np.flatnonzero([abs(block).max() > 0.05 for _, block in jack.blocks[first:]])
    assert len(clicks) < (len(jack.blocks) - first) / 8
    # The card comes up on a flash, which may be half over by then.
    lags = [abs(clicks - flash).min() * servers.JACK_PERIOD / 48_000 for flash in flashes[1:]]
    assert [lag < 0.15 for lag in lags] == [True, True]

    show.click(1180, 129)
    wait_for(lambda: show.colour == RED)
    show.drag((1016, 184), (1040, 200), (1080, 220))
    wait_for(lambda: show.colour == BLACK)
    show.stop()
    venue = tomllib.loads(Path(".config/vj/venue.toml").read_text())
    assert venue["audio"] == {"offset_ms": 5}
    assert venue["output"]["corners"][1:] == [[1, 0], [1, 1], [0, 1]]


def test_the_output_fills_the_second_monitor_and_outlives_its_loss(home, monkeypatch):
    with servers.two_monitors(home) as screen:
        monkeypatch.setenv("DISPLAY", screen.display)
        desktop = Desktop(screen)
        assert "2  DUMMY1  1024x768" in vj("devices").stdout
        assert "there is no screen 3: there are 1 (DUMMY0), 2 (DUMMY1)" in vj("live", "--screen", 3).stderr
        arguments = "live", "--scene", flat("red.frag", 255), "--screen", "dummy1", "--fullscreen"
        show = Running(screen, home / "log", arguments, flags=(), size=(256, 192))
        try:
            for _ in range(2):
                wait_for(lambda: desktop.place("vj") == (1024, 0, 1024, 768))
                wait_for(lambda: desktop.colour(1024, 0) == desktop.colour(2047, 767) == RED)
                left, _, width, _ = desktop.place("vj console")
                assert left + width / 2 < 1024
                wait_for(lambda: desktop.place("vj backdrop") == (1024, 0, 1024, 768))
                screen.run("xrandr", "--output", "DUMMY1", "--off")
                wait_for(lambda: not desktop.window("vj backdrop"))
                wait_for(lambda: (desktop.place("vj") or ())[2:] == (480, 270))
                screen.run("xrandr", *servers.SECOND_MONITOR)
            assert "the screen DUMMY1 is not there" in show.log
            assert "Traceback" not in show.log
        finally:
            show.stop()


def test_a_saved_screen_that_is_gone_does_not_block_the_start(start):
    write(".config/vj/venue.toml", '[output]\nscreen = "Epson"\nfullscreen = true')
    assert "the screen Epson is not there" in start("live", "--scene", flat("red.frag", 255)).log


def test_the_desktop_is_asked_to_keep_the_screens_awake(start, home, monkeypatch):
    flags = "--session", "--nofork", "--print-address", f"--address=unix:abstract=vj-{os.getpid()}"
    with servers.process("dbus-daemon", *flags, stdout=subprocess.PIPE, text=True) as bus:
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus.stdout.readline().strip())
        asked = []

        def screen_saver(connection):
            while not asked:
                if (call := connection.receive(timeout=20)).header.message_type == MessageType.method_call:
                    connection.send(new_method_return(call, "u", (1,)))
                    asked.append(call.header.fields[3])

        with open_dbus_connection() as connection:
            connection.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
            threading.Thread(target=screen_saver, args=[connection], daemon=True).start()
            start("live", "--scene", flat("red.frag", 255))
            assert wait_for(lambda: asked) == ["Inhibit"]
