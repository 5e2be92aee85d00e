"""Widgets that know nothing of vj. Users' text goes through `write` or `clean`, never into a label."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from slimgui import imgui

from vj.ui.console import theme
from vj.ui.console.letters import clean, fonts, measured, showable
from vj.ui.console.rect import Rect
from vj.ui.console.theme import ROUND, ROW, SMALL, USUAL

FINE = 0.1
"""How much of the mouse's move counts while Shift is down."""
_NO_FLAGS: Any = 0
"""slimgui takes longer to read one of its enums than ImGui does to draw a box."""
_LINGERING = imgui.HoveredFlags.DELAY_NORMAL | imgui.HoveredFlags.STATIONARY
_WHOLE = Rect(0, 1, 1, 0)
_shapes: list[imgui.DrawList] = []
"""Of the windows that are open, the innermost last. Asking ImGui for each shape is slow."""
staying: list[imgui.DrawList] = []
"""This frame's panels, which stay until they are drawn again. Menus and hints do not."""
_held = {"travel": 0.0, "lets_go": False}
"""Of the slider that the mouse has."""


@contextmanager
def canvas(stays: bool = False) -> Iterator[None]:
    """Shapes go in the window that was just begun."""
    _shapes.append(imgui.get_window_draw_list())
    if stays:
        staying.append(_shapes[-1])
    try:
        yield
    finally:
        _shapes.pop()


@contextmanager
def scrolling(name: str, flags: imgui.WindowFlags = imgui.WindowFlags.NONE) -> Iterator[None]:
    """The rest of the panel."""
    imgui.begin_child(name, window_flags=flags)
    with canvas(stays=True):
        yield
    imgui.end_child()


def shapes() -> imgui.DrawList:
    return _shapes[-1]


def width_of(text: str, size: int = USUAL, bold: bool = False) -> float:
    return measured(text, 9999, size, bold)[1]


def write(
    text: str, rect: Rect, colour: int = theme.TEXT, align: float = 0, size: int = USUAL, bold: bool = False
) -> float:
    """On one line, cut short if need be. Returns its width."""
    left, top, right, bottom = rect
    text, width = measured(text, int(right - left) if right > left else 0, size, bold)
    place = (left + align * (right - left - width) + 0.5) // 1, (top + bottom - size + 1) // 2
    _shapes[-1].add_text(fonts[bold], size, place, colour, text)
    return width


def fill(rect: Rect, colour: int, rounding: float = 0) -> None:
    _shapes[-1].add_rect_filled(rect[:2], rect[2:], colour, rounding, _NO_FLAGS)


def outline(rect: Rect, colour: int, thickness: float = 1.5) -> None:
    shapes().add_rect(rect[:2], rect[2:], colour, ROUND, thickness=thickness)


def picture(name: int, rect: Rect, part: Rect = _WHOLE) -> None:
    shapes().add_image(name, rect[:2], rect[2:], part[:2], part[2:])


def room(width: float = 0, height: float = ROW) -> Rect:
    """The next place in the layout, without taking it. A width up to 0 counts from the right edge."""
    x, y = imgui.get_cursor_screen_pos()
    return Rect(
        x, y, x + max(width if width > 0 else imgui.get_content_region_avail()[0] + width, 1), y + height
    )


def space(width: float = 0, height: float = ROW) -> Rect:
    rect = room(width, height)
    imgui.dummy((rect.width, height))
    return rect


def patch(name: str, rect: Rect) -> bool:
    """Makes a place answer the mouse. Returns whether it was clicked."""
    left, top, right, bottom = rect
    imgui.set_cursor_screen_pos((left, top))
    return imgui.invisible_button(name, (max(right - left, 1), max(bottom - top, 1)), _NO_FLAGS)


def is_hovered() -> bool:
    """The last item."""
    return imgui.is_item_hovered(_NO_FLAGS)


def label(
    text: str, colour: int = theme.TEXT, width: float | None = None, size: int = USUAL, bold: bool = False
) -> None:
    write(text, space(width_of(text, size, bold) + 1 if width is None else width), colour, 0, size, bold)


def heading(text: str) -> None:
    label(text.upper(), theme.DIM, 0, SMALL - 1, True)


def note(text: str, colour: int = theme.DIM) -> None:
    """It wraps."""
    imgui.push_style_color(imgui.Col.TEXT, colour)
    imgui.text_wrapped(showable(text))
    imgui.pop_style_color()


def hint(text: str) -> None:
    """For the last item."""
    if text and is_hovered() and imgui.is_item_hovered(_LINGERING):
        imgui.set_tooltip(showable(text))


def button(text: str, width: float = 0, lit: int | None = None, about: str = "", height: float = ROW) -> bool:
    """With `lit`, it is on, in that colour."""
    if lit:
        for part in (imgui.Col.BUTTON, imgui.Col.BUTTON_HOVERED, imgui.Col.BUTTON_ACTIVE):
            imgui.push_style_color(part, lit)
        imgui.push_style_color(imgui.Col.TEXT, theme.FLOOR)
    pressed = imgui.button(text, (width, height))
    imgui.pop_style_color(4 * bool(lit))
    hint(about)
    return pressed


def tabs(names: Sequence[str], chosen: str) -> str:
    whole = room()
    for index, name in enumerate(names):
        rect = whole.but(left=whole.x(index / len(names)), right=whole.x((index + 1) / len(names)))
        chosen = name if patch(name, rect) else chosen
        is_lit = name == chosen or is_hovered()
        write(name, rect, theme.TEXT if is_lit else theme.DIM, 0.5, bold=name == chosen)
        fill(
            rect.but(top=rect.bottom - 1 - (name == chosen)),
            theme.ACCENT if name == chosen else theme.KEY,
        )
    return chosen


def menu(name: str, title: str, chosen: str, choices: Sequence[str], width: float = 0) -> int | None:
    """Returns the index of a choice that was just made."""
    rect = room(width)
    if patch(name, rect):
        imgui.open_popup(name)
    fill(rect, theme.KEY_LIT if is_hovered() else theme.KEY, ROUND)
    inner = Rect(rect.left + 8, rect.top, rect.right - 20, rect.bottom)
    taken = write(title, inner, theme.DIM) + 6 if title else 0
    write(chosen, inner.but(left=inner.left + taken), align=bool(title))
    x, y = rect.right - 11, (rect.top + rect.bottom) / 2
    shapes().add_triangle_filled((x - 4, y - 2), (x + 4, y - 2), (x, y + 3), theme.DIM)
    if not is_open_now(name):
        return None
    picked, rises = None, rect.bottom + 20 * min(len(choices), 12) + 24 > imgui.get_io().display_size[1]
    imgui.set_next_window_pos((rect.left, rect.top - 2 if rises else rect.bottom + 2), pivot=(0, rises))
    with popup(
        name, rect.width, rect.top if rises else imgui.get_io().display_size[1] - rect.bottom
    ) as is_open:
        for index, choice in enumerate(choices if is_open else ()):
            if imgui.selectable(f"{clean(choice)}##{index}", choice == chosen)[0]:
                picked = index
            if choice == chosen and imgui.is_window_appearing():
                imgui.set_scroll_here_y()
    return picked


def is_open_now(popup: str) -> bool:
    return imgui.is_popup_open(popup, _NO_FLAGS)


@contextmanager
def popup(name: str, width: float = 0, tallest: float = 0) -> Iterator[bool]:
    if not is_open_now(name):
        yield False
        return
    imgui.set_next_window_size_constraints(
        (width, 0), (600, (tallest or 0.7 * imgui.get_io().display_size[1]) - 8)
    )
    is_open = imgui.begin_popup(name)
    if is_open and imgui.is_key_pressed(imgui.Key.KEY_ESCAPE):
        imgui.close_current_popup()
    with canvas():
        yield is_open
    if is_open:
        imgui.end_popup()


def slider(name: str, rect: Rect, travel: float, origin: float = 0) -> float | None:
    """Draws its bar. Returns where a hand has it, from 0 to 1."""
    patch(name, rect)
    moved = None
    if imgui.is_item_active():
        io = imgui.get_io()
        if is_new := imgui.is_item_activated():
            # The second click of two resets it, and a hand that then slips must not undo that.
            _held.update(travel=travel, lets_go=imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT))
        if (io.mouse_delta[0] or is_new) and not _held["lets_go"]:
            # Fine steps add up here, as a whole number would round each of them away.
            fine = _held["travel"] + FINE * io.mouse_delta[0] * (not is_new) / rect.width
            wanted = fine if io.key_shift else (io.mouse_pos[0] - rect.left) / rect.width
            travel = moved = _held["travel"] = min(max(wanted, 0), 1)
    fill(rect, theme.KEY_LIT if is_hovered() else theme.KEY, ROUND)
    fill(rect.but(left=rect.x(min(origin, travel)), right=rect.x(max(origin, travel))), theme.FILL, 0.4)
    x = rect.left + travel * (rect.width - 2)
    fill(rect.but(left=x, right=x + 2), theme.faded(theme.ACCENT, 0.75))
    return moved


def caption(rect: Rect, title: str, value: str) -> Rect:
    """On a slider. Returns what is left between the two."""
    inner = Rect(rect.left + 8, rect.top, rect.right - 8, rect.bottom)
    right = inner.right - write(value, inner, align=1) - 8
    return inner.but(left=inner.left + write(title, inner.but(right=right)) + 8, right=right)


def amount(title: str, value: float, low: float, high: float, text: str, width: float = 0) -> float | None:
    """A slider for a plain number. Returns the new one."""
    rect, span = room(width), high - low
    moved = slider(title, rect, min(max((value - low) / span, 0), 1), min(max(-low / span, 0), 1))
    caption(rect, title, text)
    return None if moved is None else low + moved * span


def number_text(value: float, span: float) -> str:
    """With enough decimals to see it move, however small its range is."""
    decimals = max(2, 2 - math.floor(math.log10(span or 1) + 0.5)) if abs(value) < 10 else abs(value) < 100
    return f"{round(value, decimals) + 0:.{decimals:d}f}"
