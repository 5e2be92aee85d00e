"""The output window: it shows a picture, and reports keys and the mouse."""

import time
from dataclasses import dataclass
from typing import Protocol

import pyglet
from pyglet import gl
from pyglet.display.base import Screen
from pyglet.window import key, mouse

from vj.model.media import Size
from vj.model.problem import failure
from vj.render.context import BareWindow
from vj.render.surfaces import Box, Target

_NAMED = {
    key.SPACE,
    key.LEFT,
    key.RIGHT,
    key.UP,
    key.DOWN,
    key.HOME,
    key.PAGEUP,
    key.PAGEDOWN,
    key.BACKSPACE,
    key.ESCAPE,
}


@dataclass(frozen=True)
class Placement:
    size: Size
    screen: int | None = None
    """From 1."""
    fullscreen: bool = False


class Hands(Protocol):
    """Mouse positions are in the pixels of the frame buffer."""

    def key(self, name: str, now: float) -> None: ...

    def key_up(self) -> None: ...

    def point(self, x: float, y: float, pressed: bool) -> None: ...

    def leave(self) -> None: ...

    def quit(self) -> None: ...


class OutputWindow(BareWindow):
    """It is hidden until it has a picture to show."""

    hands: Hands | None = None

    def __init__(self, placement: Placement) -> None:
        screen = _screen(placement.screen)
        size = (screen.width, screen.height) if placement.fullscreen else placement.size
        # On X11, real fullscreen ignores the chosen screen. A borderless window does not.
        style = self.WINDOW_STYLE_BORDERLESS if placement.fullscreen else self.WINDOW_STYLE_DEFAULT
        super().__init__(
            *size, caption="vj", resizable=True, visible=False, vsync=True, style=style, screen=screen
        )
        self._corner: tuple[int, int] | None = None
        if placement.fullscreen or placement.screen:
            self._corner = (
                screen.x + max(screen.width - size[0], 0) // 2,
                screen.y + max(screen.height - size[1], 0) // 2,
            )
        mode = screen.get_mode()
        self.rate: float | None = mode.rate if mode else None

    def reveal(self) -> None:
        self.set_visible()
        if self._corner:
            self.set_location(*self._corner)

    def show(self, picture: Target) -> Box:
        """As large as fits. Returns where it is."""
        width, height = self.get_framebuffer_size()
        scale = min(width / picture.size[0], height / picture.size[1])
        fitted = round(picture.size[0] * scale), round(picture.size[1] * scale)
        box = Box((width - fitted[0]) // 2, (height - fitted[1]) // 2, *fitted)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        if fitted != (width, height):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        picture.blit(box)
        return box

    def present(self) -> None:
        """Returns once the frame is out, so that none queues up behind it and adds to the delay."""
        self.flip()
        gl.glFinish()

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if not self.hands:
            return
        if modifiers & (key.MOD_CTRL | key.MOD_COMMAND):
            if symbol == key.Q:
                self.hands.quit()
        elif symbol in _NAMED or key.A <= symbol <= key.Z:
            shifted = modifiers & key.MOD_SHIFT and symbol in _NAMED and symbol != key.SPACE
            self.hands.key(
                "Shift+" * bool(shifted) + key.symbol_string(symbol).capitalize(), time.perf_counter()
            )

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self.on_deactivate()

    def on_deactivate(self) -> None:
        if self.hands:
            self.hands.key_up()

    def on_text(self, text: str) -> None:
        """Digits and punctuation come as text, since their keys differ from one layout to the next."""
        if self.hands and not text.isalpha():
            self.hands.key(text, time.perf_counter())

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

    def on_close(self) -> None:
        if self.hands:
            self.hands.quit()

    def _point(self, x: int, y: int, pressed: bool) -> None:
        if self.hands:
            scale = self.get_framebuffer_size()[0] / self.width
            self.hands.point(x * scale, y * scale, pressed)


def screens() -> list[Screen]:
    """None without a display."""
    try:
        return list(pyglet.display.get_display().get_screens())
    except Exception:  # each platform has its own kind
        return []


def _screen(number: int | None) -> Screen:
    if not (found := screens()):
        raise failure("there is no display to open a window on; `vj frame` draws without one")
    if number is not None and not 1 <= number <= len(found):
        raise failure(f"there is no screen {number}: the screens are 1 to {len(found)}")
    return found[number - 1] if number else pyglet.display.get_display().get_default_screen()
