"""The windows' keys, and the output window."""

import time
from typing import Protocol

import pyglet.gl as gl
from pyglet.display.base import Screen
from pyglet.window import key, mouse

from vj.model.media import Size
from vj.render.context import BareWindow

_NAMED = {
    *(key.SPACE, key.LEFT, key.RIGHT, key.UP, key.DOWN, key.HOME),
    *(key.PAGEUP, key.PAGEDOWN, key.BACKSPACE, key.ESCAPE, key.TAB),
}
COMMAND = key.MOD_CTRL | key.MOD_COMMAND


class Hands(Protocol):
    """Mouse positions are in the pixels of the output's frame buffer."""

    def key(self, name: str, now: float) -> None: ...

    def key_up(self) -> None: ...

    def point(self, x: float, y: float, pressed: bool) -> None: ...

    def leave(self) -> None: ...

    def quit(self) -> None: ...


class KeyedWindow(BareWindow):
    """The keys do the same in every window."""

    hands: Hands | None = None

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self.hands:
            return
        if modifiers & COMMAND:
            if symbol == key.Q:
                self.hands.quit()
        elif (symbol in _NAMED or key.A <= symbol <= key.Z) and not modifiers & key.MOD_ALT:
            shifted = modifiers & key.MOD_SHIFT and symbol in _NAMED and symbol != key.SPACE
            self.hands.key(
                "Shift+" * bool(shifted) + key.symbol_string(symbol).capitalize(), time.perf_counter()
            )

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self.hands:
            self.hands.key_up()

    def on_deactivate(self) -> None:
        if self.hands:
            self.hands.key_up()

    def on_text(self, text: str) -> None:
        """Digits and punctuation come as text, since their keys differ from one layout to the next."""
        if self.hands and not text.isalpha():
            self.hands.key(text, time.perf_counter())


class OutputWindow(KeyedWindow):
    """It is hidden until it has a picture to show. Its context owns all frame buffers of the picture."""

    was_moved = False

    def __init__(self, screen: Screen, size: Size, borderless: bool) -> None:
        """On X11, real fullscreen ignores the chosen screen. A borderless window does not."""
        style = self._style_of(borderless)
        super().__init__(
            *size, caption="vj", resizable=True, visible=False, vsync=True, style=style, screen=screen
        )
        self.rate = _rate(screen)

    def reframe(self, screen: Screen, size: Size, borderless: bool) -> None:
        """pyglet changes a border only by making the window again. It keeps its context, and is hidden."""
        self._style, self._screen, self._visible = self._style_of(borderless), screen, False
        self._width, self._height = self._requested_width, self._requested_height = size
        self._recreate(["fullscreen"])
        self.switch_to()
        self.set_vsync(True)
        self.rate = _rate(screen)

    def present(self) -> None:
        """Returns once the frame is out, so that none queues up behind it and adds to the delay."""
        self.flip()
        gl.glFinish()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y, False)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point(x, y, bool(buttons & mouse.LEFT))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point(x, y, button == mouse.LEFT)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point(x, y, False)

    def on_mouse_leave(self, x: int, y: int) -> None:
        if self.hands:
            self.hands.leave()

    def on_move(self, x: int, y: int) -> None:
        self.was_moved = True

    def _on_internal_resize(self, width: int, height: int) -> None:
        self.was_moved = True

    def on_close(self) -> None:
        if self.hands:
            self.hands.quit()

    def _style_of(self, borderless: bool) -> str | None:
        return "borderless" if borderless else None

    def _point(self, x: int, y: int, pressed: bool) -> None:
        if self.hands:
            scale = self.get_framebuffer_size()[0] / self.width
            self.hands.point(x * scale, y * scale, pressed)


def _rate(screen: Screen) -> float | None:
    mode = screen.get_mode()
    return mode.rate if mode else None
