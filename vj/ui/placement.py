"""Keeps the output on its screen, as that comes and goes."""

import math

from pyglet.display.base import Screen

from vj.engine.lifeline import lifeline
from vj.model.media import Size
from vj.model.problem import Failure, log, warn
from vj.ui.screens import centred, find_screen, lasting_name, screens
from vj.ui.window import OutputWindow

SETTLE_S, LOOK_S = 0.3, 1.0
"""How soon after the window was moved the screens are looked at, and how often while one is missing."""
REFUGE = (480, 270)
"""The window's size while its screen is missing: it must not bury the console."""


class Placement:
    def __init__(self, wanted: str, fullscreen: bool, size: Size, required: bool) -> None:
        """Opens the window. Raises Failure if the screen is `required` and missing."""
        self._size, self._due = size, math.inf
        self.wanted, self.fullscreen, self.is_lost = wanted, fullscreen, False
        self.screens = screens()
        if required:
            find_screen(wanted, self.screens)
        self.screen = self._find()
        self._cover()
        self.window = OutputWindow(self.screen, *self._frame())
        self._placed, self.moves = self._place(), 0

    @property
    def fills_screen(self) -> bool:
        return self.fullscreen and not self.is_lost

    def reveal(self) -> None:
        self._placed, self.moves = self._place(), self.moves + 1
        if self.fills_screen:
            lifeline.wait_for_cover()
        self.window.set_visible()
        if self.fullscreen or self.wanted:
            self.window.set_location(*centred(self.screen, *self._frame()[0]))
        lifeline.say(revealed=True)

    def choose(self, wanted: str, fullscreen: bool) -> None:
        """The window moves at the next poll."""
        self.wanted, self.fullscreen, self._due = wanted, fullscreen, 0

    def poll(self, now: float) -> None:
        """A desktop that loses a screen moves the windows that were on it."""
        if self.window.was_moved and self.fullscreen:
            self._due = min(self._due, now + SETTLE_S)
        self.window.was_moved = False
        if now < self._due and not (self.is_lost and self._due == math.inf):
            return
        self.screens = screens() or self.screens
        self.screen = self._find()
        self._due = now + LOOK_S if self.is_lost else math.inf
        if self._place() != self._placed:
            self._cover()
            self.window.reframe(self.screen, *self._frame())
            self.reveal()

    def _cover(self) -> None:
        screen = self.screen
        lifeline.cover((screen.x, screen.y, screen.width, screen.height) if self.fills_screen else ())

    def _find(self) -> Screen:
        try:
            screen = find_screen(self.wanted, self.screens)
        except Failure:
            screen = find_screen("", self.screens)
            if not self.is_lost:
                warn(f"the screen {self.wanted} is not there; the picture goes to it when it is")
            self.is_lost = True
            return screen
        if self.is_lost:
            log.info("The picture goes to the screen %s", self.wanted)
        self.wanted, self.is_lost = self.wanted and lasting_name(screen, self.screens), False
        return screen

    def _frame(self) -> tuple[Size, bool]:
        """The window's size, and whether it has no border."""
        if self.fills_screen:
            return (self.screen.width, self.screen.height), True
        return REFUGE if self.is_lost and self.fullscreen else self._size, False

    def _place(self) -> object:
        return self.screen.x, self.screen.y, self._frame()
