"""The running show: polls the controllers and draws a frame, over and over, whatever goes wrong."""

import signal
import time
import traceback
from collections.abc import Callable, Sequence
from functools import partial

import pyglet

from vj.control.keys import Keyboard
from vj.engine.step import Engine
from vj.model.control import Action
from vj.model.problem import Failure, log
from vj.render.overlay import Sprite
from vj.render.renderer import Renderer
from vj.render.surfaces import Box, Target
from vj.ui.pacing import Pacing
from vj.ui.waveform_bar import WaveformBar
from vj.ui.window import OutputWindow

CURSOR_S = 3.0
"""The cursor hides once the mouse has lain still for this long."""


class Stage:
    def __init__(
        self,
        window: OutputWindow,
        engine: Engine,
        renderer: Renderer,
        bar: WaveformBar | None,
        fixed_size: bool,
    ) -> None:
        """Unless its size is fixed, the picture follows the window's."""
        self._window, self._engine, self._renderer, self._bar, self._fixed = (
            window,
            engine,
            renderer,
            bar,
            fixed_size,
        )
        self._keyboard, self._pacing = Keyboard(engine), Pacing(window.rate)
        self._polls: list[Callable[[float], None]] = [self._keyboard.poll]
        self._picture: Target | None = None
        self._box = Box(0, 0, *renderer.size)
        self._sheet, self._helping, self._quitting = Sprite(), False, False
        self._pointed_at: float | None = time.perf_counter()
        self._faults: set[str] = set()
        window.hands = self

    def open(self) -> None:
        """The first frame is drawn before the window shows, as it is the slow one."""
        self._guarded(self._draw, time.perf_counter())
        self._window.reveal()
        self._guarded(self._show, time.perf_counter())

    def run(self, polls: Sequence[Callable[[float], None]]) -> None:
        """Returns when the user quits."""
        self._polls += polls
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self.quit())
        pyglet.clock.schedule_once(self._frame, 0)
        pyglet.app.run(None)

    def key(self, name: str, now: float) -> None:
        if name in ("?", "Escape"):
            self._helping = name == "?" and not self._helping
        else:
            self._guarded(partial(self._keyboard.press, name), now)

    def key_up(self) -> None:
        self._keyboard.release()

    def point(self, x: float, y: float, pressed: bool) -> None:
        if self._pointed_at is None:
            self._window.set_mouse_visible(True)
        self._pointed_at = time.perf_counter()
        self._engine.apply(Action("mouse/x", (x - self._box.x) / self._box.width))
        self._engine.apply(Action("mouse/y", (y - self._box.y) / self._box.height))
        if self._bar:
            self._guarded(
                partial(self._bar.point, x, y, pressed, self._window.get_framebuffer_size()), self._pointed_at
            )

    def leave(self) -> None:
        if self._bar:
            self._bar.leave(time.perf_counter())

    def quit(self) -> None:
        self._quitting = True

    def _frame(self, _passed: float) -> None:
        if self._quitting:
            pyglet.app.exit()
            return
        for poll in self._polls:
            self._guarded(poll, time.perf_counter())
        started = time.perf_counter()
        self._guarded(self._draw, self._pacing.appears(started))
        self._guarded(self._show, started)
        wait = self._pacing.shown(started, time.perf_counter())
        # pyglet counts a delay from the start of its tick, which was before this frame.
        pyglet.clock.schedule_once(
            self._frame, wait + pyglet.clock.get_default().time() - pyglet.clock.get_default().last_ts
        )

    def _draw(self, appears: float) -> None:
        plan = self._engine.step(appears)
        size = self._window.get_framebuffer_size()
        if not self._fixed and size != self._renderer.size and all(size):
            self._picture = None
            self._renderer.resize(size)
        self._picture = self._renderer.draw(plan)

    def _show(self, now: float) -> None:
        size = self._window.get_framebuffer_size()
        if self._picture and all(size):
            self._box = self._window.show(self._picture)
            self._guarded(self._annotate, now)
            self._window.present()

    def _annotate(self, now: float) -> None:
        width, height = self._window.get_framebuffer_size()
        if self._bar:
            self._bar.draw((width, height), now)
        if self._helping:
            from vj.ui.lettering import key_sheet

            sheet = self._sheet.of((width, height), lambda: key_sheet(width, height))
            self._renderer.overlay.draw(
                sheet, Box((width - sheet.size[0]) // 2, (height - sheet.size[1]) // 2, *sheet.size)
            )
        if self._pointed_at is not None and now - self._pointed_at > CURSOR_S:
            self._pointed_at = None
            self._window.set_mouse_visible(False)

    def _guarded(self, step: Callable[[float], None], now: float) -> None:
        """A fault is told once, in the terminal. The window keeps its last picture."""
        try:
            step(now)
        except Exception as error:
            place = "".join(traceback.format_tb(error.__traceback__))
            fault = str(error) if isinstance(error, Failure) else place
            if fault not in self._faults:
                self._faults.add(fault)
                if isinstance(error, Failure):
                    error.report()
                else:
                    log.exception("vj: error: a bug in vj; the show goes on")
