"""The console's window: hands its events to ImGui, and the keys that ImGui does not want to the show."""

import sys
import time
from pathlib import Path
from typing import Any

from pyglet.display.base import Screen
from pyglet.window import key, mouse
from slimgui import imgui

from vj.ui.window import COMMAND, KeyedWindow

SIZE, SMALLEST = (1440, 860), (1180, 640)
"""In points. A window that is too small has smaller points."""
TITLE_BARS = 64
"""Room for its own, which must stay within reach."""
_PLACES_IN_POINTS = sys.platform == "darwin"
FOCUSING_S = 1.5
"""Ctrl+F takes a few frames to reach the search, and a B that is typed meanwhile must not black out."""
HAND_S = 1.0
"""A hand is on the console for this long after the mouse last moved."""
_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_KEYS = {
    **{
        getattr(key, name): imgui.Key[f"KEY_{name}"]
        for name in ("HOME", "END", "DELETE", "BACKSPACE", "ESCAPE", "TAB")
    },
    **{getattr(key, name): imgui.Key[f"KEY_{name}"] for name in "ACFSVXYZ"},
    key.LEFT: imgui.Key.KEY_LEFT_ARROW,
    key.RIGHT: imgui.Key.KEY_RIGHT_ARROW,
    key.ENTER: imgui.Key.KEY_ENTER,
    key.NUM_ENTER: imgui.Key.KEY_ENTER,
}
_COMMANDS = (imgui.Key.KEY_DELETE, imgui.Key.KEY_BACKSPACE, imgui.Key.KEY_ESCAPE)
_MODIFIERS = {
    **dict.fromkeys((key.LSHIFT, key.RSHIFT), imgui.Key.MOD_SHIFT),
    **dict.fromkeys((key.LCTRL, key.RCTRL), imgui.Key.MOD_CTRL),
    **dict.fromkeys((key.LCOMMAND, key.RCOMMAND), imgui.Key.MOD_SUPER),
}


class ConsoleWindow(KeyedWindow):
    """Its context shares textures with the output's, and has no frame buffer but its own."""

    def __init__(self, screen: Screen) -> None:
        self._io = imgui.get_io()
        self.dropped: list[tuple[list[Path], tuple[float, float]]] = []
        """Files, and where they were let go."""
        self._typing_until, self._early, self._pointed_at = 0.0, "", 0.0
        self.chords: list[str] = []
        """Keys that came with Ctrl or Cmd. ImGui misses one whose Ctrl is let go within the same frame."""
        size = (
            min(round(side * (1 if _PLACES_IN_POINTS else screen.get_scale())), most)
            for side, most in zip(SIZE, (screen.width, screen.height - TITLE_BARS), strict=True)
        )
        # Two windows that wait for the screen would halve the output's rate.
        super().__init__(
            *size,
            caption="vj console",
            resizable=True,
            visible=False,
            vsync=False,
            screen=screen,
            file_drops=True,
        )
        self.is_minimised = False

    @property
    def is_in_hand(self) -> bool:
        return self._is_typing or time.perf_counter() - self._pointed_at < HAND_S

    @property
    def point(self) -> float:
        """In the pixels of the frame buffer."""
        width, height = self.get_framebuffer_size()
        return float(min(self.scale, width / SMALLEST[0], height / SMALLEST[1]))

    @property
    def extent(self) -> tuple[int, int]:
        """In the units that the desktop places windows in."""
        unit = self.scale if _PLACES_IN_POINTS else 1
        return round(self.width / unit), round(self.height / unit)

    def feed_text(self) -> None:
        """Before each frame. What was typed early goes to the field once that is ready."""
        if self._io.want_text_input or not self._is_typing:
            self._io.add_input_characters_utf8(self._early)
            self._early, self._typing_until = "", 0.0

    @property
    def is_keyed(self) -> bool:
        """Whether this frame has a key that any panel may want."""
        return bool(self._typing_until or any(map(imgui.is_key_down, _COMMANDS)))

    @property
    def _is_typing(self) -> bool:
        return self._io.want_text_input or time.perf_counter() < self._typing_until

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol != key.TAB or self._io.want_text_input:
            self._key(symbol, True)
        if modifiers & COMMAND and (symbol in (key.F, key.S) or not self._io.want_text_input):
            self.chords.append("Shift+" * bool(modifiers & key.MOD_SHIFT) + key.symbol_string(symbol))
        if symbol == key.F and modifiers & COMMAND:
            self._typing_until = time.perf_counter() + FOCUSING_S
        if not self._is_typing or modifiers & COMMAND:
            super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key(symbol, False)
        super().on_key_release(symbol, modifiers)

    def on_text(self, text: str) -> None:
        if self._io.want_text_input and not self._early:
            self._io.add_input_characters_utf8(text)
        elif self._is_typing:
            self._early += text
        else:
            super().on_text(text)

    def on_deactivate(self) -> None:
        self._io.clear_input_keys()
        super().on_deactivate()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._pointed_at = time.perf_counter()
        self._io.add_mouse_pos_event(*self._in_points(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        """Or a hint would stay up."""
        if not imgui.is_any_item_active():
            self._io.add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._button(x, y, button, True)

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._button(x, y, button, False)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._pointed_at = time.perf_counter()
        self._io.add_mouse_wheel_event(scroll_x, scroll_y)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.dropped.append((list(map(Path, paths)), self._in_points(x, y)))

    def on_hide(self) -> None:
        self.is_minimised = True

    def on_show(self) -> None:
        self.is_minimised = False

    def on_close(self) -> None:
        """The show goes on."""
        self.set_visible(False)

    def _event_drag_enter(self, event: Any) -> None:
        """On X11, pyglet's own raises if the source offers three types or fewer."""
        self._xdnd_source, self._xdnd_version = event.xclient.data.l[0], event.xclient.data.l[1] >> 24
        self._xdnd_format = self._xdnd_atoms["text/uri-list"]

    def _key(self, symbol: int, down: bool) -> None:
        if (known := _KEYS.get(symbol) or _MODIFIERS.get(symbol)) is not None:
            self._io.add_key_event(known, down)

    def _button(self, x: int, y: int, button: int, down: bool) -> None:
        if button in _BUTTONS:
            self.on_mouse_motion(x, y, 0, 0)
            # ImGui holds a touch back until the frame after its move, by when the panel there is awake.
            self._io.add_mouse_source_event(imgui.MouseSource.TOUCH_SCREEN)
            self._io.add_mouse_button_event(_BUTTONS[button], down)
            self._io.add_mouse_source_event(imgui.MouseSource.MOUSE)

    def _in_points(self, x: float, y: float) -> tuple[float, float]:
        scale = self.get_framebuffer_size()[0] / self.width / self.point
        return x * scale, (self.height - y) * scale
