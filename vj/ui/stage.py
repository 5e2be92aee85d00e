"""The running show: polls the controllers and draws a frame, over and over, whatever goes wrong."""

import time
from collections.abc import Callable, Sequence
from typing import Protocol

import pyglet
import pyglet.gl as gl

from vj.control.keys import Keyboard
from vj.engine.lifeline import STARTING_S, lifeline, on_ending
from vj.engine.recovery import Reporter
from vj.engine.step import Engine
from vj.model.control import Action
from vj.model.moment import Moment
from vj.render.overlay import Sprite
from vj.render.surfaces import Box
from vj.ui.guard import Guard
from vj.ui.pacing import Pacing
from vj.ui.placement import Placement
from vj.ui.wall import Wall
from vj.ui.waveform_bar import WaveformBar

CURSOR_S = 3.0
"""In a window with no console, the cursor hides once the mouse has lain still for this long."""
LONG_TICK_S = 0.2
"""pyglet counts a delay from the start of its tick, before the frame, unless it is older than this."""


class Desk(Protocol):
    """The console, as the stage knows it."""

    helping: bool

    @property
    def is_open(self) -> bool: ...

    def open(self) -> None: ...

    def frame(self, now: float, due: float) -> None:
        """Called with the output's context current, which it may change. The next picture starts at `due`."""


class Stage:
    def __init__(
        self,
        placement: Placement,
        wall: Wall,
        engine: Engine,
        bar: WaveformBar | None,
        guard: Guard,
        reporter: Reporter,
    ) -> None:
        self.pacing, self.guard, self._reporter = Pacing(), guard, reporter
        self.console: Desk | None = None
        self._placement, self._window, self._wall = placement, placement.window, wall
        self._engine, self._bar, self._keyboard = engine, bar, Keyboard(engine)
        self._polls: list[Callable[[float], None]] = [self._keyboard.poll, placement.poll]
        self._sheet, self._helping, self._quitting = Sprite(), False, False
        self._pointed_at, self._has_cursor = time.perf_counter(), True
        self._window.hands = self

    def open(self) -> None:
        """The first frame is drawn before the window shows, as it is the slow one."""
        self.guard(self._draw, time.perf_counter())
        self._placement.reveal()
        self.guard(self._show, time.perf_counter())
        # The controllers and the console come next, which may be slow.
        lifeline.doing = "working"
        lifeline.say(patience_s=STARTING_S)

    def run(self, polls: Sequence[Callable[[float], None]]) -> None:
        """Returns when the user quits."""
        self._polls += polls
        self._reporter.begin()
        on_ending(lambda *_: self.quit())
        # A fault in a window's event ends pyglet's loop, and must not end the show.
        while not self._quitting:
            pyglet.clock.unschedule(self._frame)
            pyglet.clock.schedule_once(self._frame, 0)
            self.guard(pyglet.app.run, None)

    def key(self, name: str, now: float) -> None:
        if name in ("?", "Escape"):
            if self.console and self.console.is_open:
                self.console.helping = name == "?" and not self.console.helping
            else:
                self._helping = name == "?" and not self._helping
        elif name == "Tab" and self.console:
            self.guard(self.console.open)
        else:
            self.guard(self._keyboard.press, name, now)

    def key_up(self) -> None:
        self._keyboard.release()

    def point(self, x: float, y: float, pressed: bool) -> None:
        self._pointed_at, box = time.perf_counter(), self._wall.box
        self.guard(self._engine.apply, Action("mouse/x", (x - box.x) / box.width))
        self.guard(self._engine.apply, Action("mouse/y", (y - box.y) / box.height))
        if self._bar and self._is_alone:
            self.guard(self._bar.point, x, y, pressed, self._window.get_framebuffer_size(), self._pointed_at)

    def leave(self) -> None:
        if self._bar:
            self._bar.leave(time.perf_counter())

    def quit(self) -> None:
        self._quitting = True

    @property
    def _is_alone(self) -> bool:
        return not (self.console and self.console.is_open)

    def _frame(self, _passed: float) -> None:
        if self._quitting:
            pyglet.app.exit()
            return
        lifeline.doing = "working"
        # pyglet makes a window's context current for some of its events.
        if gl.current_context is not self._window.context:
            self._window.switch_to()
        self.guard(self._wall.make_ready)
        for poll in self._polls:
            self.guard(poll, time.perf_counter())
        started = time.perf_counter()
        self.guard(self._draw, self.pacing.appears(started))
        self.guard(self._show, started)
        due = self.pacing.shown(started, time.perf_counter(), self._window.rate)
        self.guard(self._wall.rest)
        lifeline.doing = "working"
        if self.console:
            self.guard(self.console.frame, started, due)
        lifeline.doing = "waiting"
        clock = pyglet.clock.get_default()
        tick_s = clock.time() - clock.last_ts
        clock.schedule_once(self._frame, max(due - time.perf_counter(), 0) + tick_s * (tick_s < LONG_TICK_S))

    def _draw(self, appears: float) -> None:
        plan = self._engine.step(appears)
        self.guard(self._reporter.before_drawing, plan, appears)
        lifeline.doing = "drawing"
        self._wall.draw(plan, appears, _since_click(self._engine.performance.moment))

    def _show(self, now: float) -> None:
        size = self._window.get_framebuffer_size()
        if self._wall.picture and all(size):
            self._wall.show(self._wall.picture, size)
            if self._is_alone:
                self.guard(self._annotate, now)
            self._window.present()
        is_bare = self._is_alone and not self._placement.fills_screen
        if self._has_cursor != (is_bare and now - self._pointed_at < CURSOR_S):
            self._has_cursor = not self._has_cursor
            self._window.set_mouse_visible(self._has_cursor)

    def _annotate(self, now: float) -> None:
        width, height = self._window.get_framebuffer_size()
        if self._bar:
            self._bar.draw((width, height), now)
        if self._helping:
            from vj.ui.lettering import key_sheet

            sheet = self._sheet.of((width, height), lambda: key_sheet(self._engine, width, height))
            self._wall.renderer.overlay.draw(
                sheet, Box((width - sheet.size[0]) // 2, (height - sheet.size[1]) // 2, *sheet.size)
            )


def _since_click(moment: Moment) -> float:
    """For the sync card. A track clicks on each second, and live the room's own beat stands in."""
    count, seconds = moment.beat if moment.live else (moment.position, 1)
    return (count - round(count)) * seconds
