"""Widgets that know nothing of vj. Users' text goes through `write` or `clean`, never into a label."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from slimgui import imgui

from vj.ui.console import theme
from vj.ui.console.theme import ROUND, ROW, SMALL, USUAL

Point = tuple[float, float]
FINE = 0.1
"""How much of the mouse's move counts while Shift is down."""
_fonts: dict[bool, imgui.Font | None] = {False: None}


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def x(self, share: float) -> float:
        return self.left + share * self.width

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


def use_bold(font: imgui.Font) -> None:
    _fonts[True] = font


def clean(text: str) -> str:
    """A file's name need not be Unicode, and ImGui takes ## for the end of a label."""
    return text.encode(errors="replace").decode().replace("\0", " ").replace("##", "# #")


@lru_cache(maxsize=2048)
def _measured(text: str, room: int, size: int, bold: bool) -> tuple[str, float]:
    imgui.push_font(_fonts[bold], size)
    text = clean(text).partition("\n")[0][:400]
    while (width := imgui.calc_text_size(text)[0]) > room and len(text) > 1:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    imgui.pop_font()
    return text, width


def width_of(text: str, size: int = USUAL, bold: bool = False) -> float:
    return _measured(text, 9999, size, bold)[1]


def write(
    text: str, rect: Rect, colour: int = theme.TEXT, align: float = 0, size: int = USUAL, bold: bool = False
) -> float:
    """On one line, cut short if need be. Returns its width."""
    text, width = _measured(text, max(int(rect.width), 0), size, bold)
    place = round(rect.left + align * (rect.width - width)), round((rect.top + rect.bottom - size) / 2)
    imgui.get_window_draw_list().add_text(_fonts[bold] or imgui.get_font(), size, place, colour, text)
    return width


def fill(rect: Rect, colour: int, rounding: float = 0) -> None:
    imgui.get_window_draw_list().add_rect_filled(rect[:2], rect[2:], colour, rounding)


def outline(rect: Rect, colour: int, thickness: float = 1.5) -> None:
    imgui.get_window_draw_list().add_rect(rect[:2], rect[2:], colour, ROUND, thickness=thickness)


def picture(name: int, rect: Rect) -> None:
    imgui.get_window_draw_list().add_image(name, rect[:2], rect[2:], (0, 1), (1, 0))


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
    imgui.set_cursor_screen_pos(rect[:2])
    return imgui.invisible_button(name, (max(rect.width, 1), max(rect.height, 1)))


def label(
    text: str, colour: int = theme.TEXT, width: float | None = None, size: int = USUAL, bold: bool = False
) -> None:
    write(text, space(width_of(text, size, bold) + 1 if width is None else width), colour, 0, size, bold)


def heading(text: str) -> None:
    label(text.upper(), theme.DIM, 0, SMALL - 1, True)


def note(text: str, colour: int = theme.DIM) -> None:
    """It wraps."""
    imgui.push_style_color(imgui.Col.TEXT, colour)
    imgui.text_wrapped(clean(text))
    imgui.pop_style_color()


def hint(text: str) -> None:
    """For the last item."""
    if text and imgui.is_item_hovered(imgui.HoveredFlags.DELAY_NORMAL | imgui.HoveredFlags.STATIONARY):
        imgui.set_tooltip(clean(text))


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
        rect = whole._replace(left=whole.x(index / len(names)), right=whole.x((index + 1) / len(names)))
        chosen = name if patch(name, rect) else chosen
        is_lit = name == chosen or imgui.is_item_hovered()
        write(name, rect, theme.TEXT if is_lit else theme.DIM, 0.5, bold=name == chosen)
        fill(
            rect._replace(top=rect.bottom - 1 - (name == chosen)),
            theme.ACCENT if name == chosen else theme.KEY,
        )
    return chosen


def menu(name: str, title: str, chosen: str, choices: Sequence[str], width: float = 0) -> int | None:
    """Returns the index of a choice that was just made."""
    rect = room(width)
    if patch(name, rect):
        imgui.open_popup(name)
    fill(rect, theme.KEY_LIT if imgui.is_item_hovered() else theme.KEY, ROUND)
    inner = Rect(rect.left + 8, rect.top, rect.right - 20, rect.bottom)
    taken = write(title, inner, theme.DIM) + 6 if title else 0
    write(chosen, inner._replace(left=inner.left + taken), align=bool(title))
    x, y = rect.right - 11, (rect.top + rect.bottom) / 2
    imgui.get_window_draw_list().add_triangle_filled((x - 4, y - 2), (x + 4, y - 2), (x, y + 3), theme.DIM)
    picked = None
    with popup(name, rect.width) as is_open:
        for index, choice in enumerate(choices if is_open else ()):
            if imgui.selectable(f"{clean(choice)}##{index}", choice == chosen)[0]:
                picked = index
    return picked


@contextmanager
def popup(name: str, width: float = 0) -> Iterator[bool]:
    if not imgui.is_popup_open(name):
        yield False
        return
    imgui.set_next_window_size_constraints((width, 0), (600, imgui.get_io().display_size[1] * 0.7))
    is_open = imgui.begin_popup(name)
    if is_open and imgui.is_key_pressed(imgui.Key.KEY_ESCAPE):
        imgui.close_current_popup()
    yield is_open
    if is_open:
        imgui.end_popup()


def slider(name: str, rect: Rect, travel: float, origin: float = 0) -> float | None:
    """Draws its bar. Returns where a hand has it, from 0 to 1."""
    patch(name, rect)
    moved = None
    if imgui.is_item_active():
        io = imgui.get_io()
        if io.key_shift:
            moved = travel + FINE * io.mouse_delta[0] / rect.width
        elif io.mouse_delta[0] or imgui.is_item_activated():
            moved = (io.mouse_pos[0] - rect.left) / rect.width
    moved = None if moved is None else min(max(moved, 0), 1)
    travel = travel if moved is None else moved
    fill(rect, theme.KEY_LIT if imgui.is_item_hovered() else theme.KEY, ROUND)
    fill(rect._replace(left=rect.x(min(origin, travel)), right=rect.x(max(origin, travel))), theme.FILL, 0.4)
    x = rect.left + travel * (rect.width - 2)
    fill(rect._replace(left=x, right=x + 2), theme.faded(theme.ACCENT, 0.75))
    return moved


def caption(rect: Rect, title: str, value: str) -> Rect:
    """On a slider. Returns what is left between the two."""
    inner = Rect(rect.left + 8, rect.top, rect.right - 8, rect.bottom)
    right = inner.right - write(value, inner, align=1) - 8
    return inner._replace(left=inner.left + write(title, inner._replace(right=right)) + 8, right=right)


def amount(title: str, value: float, low: float, high: float, text: str, width: float = 0) -> float | None:
    """A slider for a plain number. Returns the new one."""
    rect, span = room(width), high - low
    moved = slider(title, rect, min(max((value - low) / span, 0), 1), min(max(-low / span, 0), 1))
    caption(rect, title, text)
    return None if moved is None else low + moved * span


def number_text(value: float) -> str:
    return f"{value + 0:.{2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"
