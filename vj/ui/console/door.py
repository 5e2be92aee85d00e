"""Opens the console where the audience does not see it, and sees that nothing is lost on the way out."""

from importlib.util import find_spec

from pyglet.display.base import Screen

from vj.model.problem import failure, log
from vj.ui.console.booth import Booth
from vj.ui.screens import centred, holds
from vj.ui.stage import Stage
lazy from vj.ui.console.console import Console

SAVING_S = 10


class Door:
    def __init__(self, booth: Booth, stage: Stage) -> None:
        self.helping = False
        self._booth, self._stage = booth, stage
        self._console: Console | None = None
        self._seen = booth.placement.moves

    @property
    def is_open(self) -> bool:
        return bool(self._console and self._console.window.visible)

    def open_unless_seen(self) -> None:
        if self._booth.placement.fills_screen and not self._other_screen():
            log.info("The output fills the only screen, so the console stays shut. Tab opens it.")
        else:
            self.open()

    def open(self) -> None:
        if not find_spec("slimgui"):
            raise failure("the console needs slimgui, which has no build for this machine")
        screen = self._other_screen() or self._booth.placement.screen
        self._console = self._console or Console(self._booth, self._stage, self, screen)
        self._place(self._console, screen)

    def frame(self, now: float, due: float) -> None:
        if not self._console:
            return
        placement, window = self._booth.placement, self._console.window
        if self.is_open and placement.fills_screen and placement.moves != self._seen:
            self._seen, (x, y) = placement.moves, window.get_location()
            if holds(placement.screen, x + window.extent[0] / 2, y + window.extent[1] / 2):
                window.set_visible(False)
                self.open_unless_seen()
                return
        self._console.frame(now, due)

    def leave(self) -> None:
        if self._console:
            self._console.flush()
            self._booth.reloader.finish(SAVING_S)
            for path in self._console.editor.unsaved():
                log.warning("Your unsaved changes are kept in %s", path)

    def _place(self, console: Console, screen: Screen) -> None:
        self._seen = self._booth.placement.moves
        if not console.window.visible:
            console.window.set_visible()
            console.window.set_location(*centred(screen, *console.window.extent))

    def _other_screen(self) -> Screen | None:
        """One that the output is not on, if it was sent to one."""
        placement = self._booth.placement
        if not (placement.fullscreen or placement.wanted) or placement.is_lost:
            return None
        taken = placement.screen
        return next((each for each in placement.screens if not holds(taken, each.x, each.y)), None)
