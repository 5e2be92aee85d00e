"""A screen with room for the output at its top left, and for a console of 1280x720 beside it."""

import pytest

from tests import servers
from tests.desktop import Desktop
from tests.running import WIDTH, Running, starting
from tests.servers import wait_for

TITLE = "vj console"
BEAT_S = 0.12
"""Long enough for the console to draw between two steps of a gesture."""


class Operator(Running):
    """Its places are the console's own, in a window of 1280x720."""

    def __init__(self, screen, log, arguments, **options):
        super().__init__(screen, log, arguments, flags=("--no-flash-limit",), **options)

    def _wait_until_ready(self):
        super()._wait_until_ready()
        self.desktop = Desktop(screen := self._screen)
        window = wait_for(lambda: self.desktop.window(TITLE))
        wait_for(lambda: self.seen(600, 34) == (20, 22, 27))
        screen.xdotool("windowsize", "--sync", window.id, 1280, 720, "windowmove", window.id, WIDTH, 0)
        wait_for(lambda: self.seen(1270, 300) == self.seen(10, 300) == (20, 22, 27) != self.seen(1277, 300))

    def seen(self, x, y):
        return tuple(self._screen.pixels[y, WIDTH + x].tolist())

    def region(self, left, top, right, bottom):
        return self._screen.pixels[top:bottom, WIDTH + left : WIDTH + right].astype(int)

    def click(self, x, y, button=1):
        self._screen.xdotool("mousemove", WIDTH + x, y, "sleep", BEAT_S, "click", button, "sleep", 3 * BEAT_S)

    def drag(self, *places):
        moves = [("mousemove", WIDTH + x, y, "sleep", 2 * BEAT_S) for x, y in places]
        steps = [*moves[0], "mousedown", 1, "sleep", BEAT_S, *(word for move in moves[1:] for word in move)]
        self._screen.xdotool(*steps, "mouseup", 1, "sleep", 2 * BEAT_S)

    def type(self, text):
        self._screen.xdotool("sleep", BEAT_S, "type", text)
        self.press("Return")

    def drop(self, x, y, *paths):
        self.desktop.drop(TITLE, WIDTH + x, y, *paths)


@pytest.fixture(scope="session")
def _wide(tmp_path_factory):
    with servers.xvfb(tmp_path_factory.mktemp("wide"), (WIDTH + 1280, 720)) as screen:
        yield screen


@pytest.fixture
def operate(_wide, home, monkeypatch):
    """Starts vj with its console, and ends it after the test."""
    monkeypatch.setenv("DISPLAY", _wide.display)
    with starting(Operator, _wide, home) as operate:
        yield operate
