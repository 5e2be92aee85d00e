"""Panels that take turns, so that a slow machine's console never costs the picture a frame.

A panel that is passed over keeps its pixels. On a quick machine all are drawn each time.
"""

import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from slimgui import imgui

from vj.ui.console import theme, widgets
from vj.ui.console.rect import Rect
from vj.ui.guard import Guard

BUDGET_S = 0.0009
"""For laying them out, in each frame. The one that has waited longest may go over it."""
FIXED = imgui.WindowFlags.NO_DECORATION | imgui.WindowFlags.NO_MOVE | imgui.WindowFlags.NO_SCROLL_WITH_MOUSE
_BEHIND = (
    FIXED
    | imgui.WindowFlags.NO_BRING_TO_FRONT_ON_FOCUS
    | imgui.WindowFlags.NO_FOCUS_ON_APPEARING
    | imgui.WindowFlags.NO_BACKGROUND
)


class Panel(NamedTuple):
    name: str
    rect: Rect
    draw: Callable[[], None]
    bare: bool = False
    """With no background and no margin."""
    always: bool = False


class Panels:
    def __init__(self, guard: Guard) -> None:
        self._guard, self._broken = guard, set[str]()
        self._costs: dict[str, float] = {}
        """The one that has waited longest is first."""
        self._in_hand, self._has_skipped = "", False

    def draw(self, panels: Sequence[Panel], all_due: bool) -> None:
        """The one under the mouse is always due, and so is one whose slider, field or menu is in use."""
        mouse, waited = imgui.get_io().mouse_pos, {name: turn for turn, name in enumerate(self._costs)}
        is_held = imgui.is_any_item_active() or imgui.is_popup_open("", imgui.PopupFlags.ANY_POPUP)
        in_hand = self._in_hand if is_held else ""
        due = {each.name for each in panels if each.always or each.name == in_hand or each.rect.holds(*mouse)}
        spent = sum(self._costs.get(name, 0) for name in due)
        others = sorted(
            (each.name for each in panels if each.name not in due), key=lambda it: waited.get(it, -1)
        )
        for name in others:
            is_owed = name == others[0] and (spent < BUDGET_S or self._has_skipped)
            if all_due or is_owed or spent + self._costs.get(name, 0) < BUDGET_S:
                due.add(name)
                spent += self._costs.get(name, 0)
        self._has_skipped = due.isdisjoint(others)
        for panel in panels:
            if panel.name in due:
                self._draw(panel)
            else:
                # It must be there for the mouse to find.
                _begin(panel)
                imgui.end()

    def part(self, name: str, draw: Callable[[], None]) -> None:
        """A fault switches off this part alone. ImGui closes what it left open."""
        if name not in self._broken:
            if not self._guard(draw):
                self._broken.add(name)
        elif widgets.button("This panel failed. Try it again"):
            self._broken.remove(name)

    def _draw(self, panel: Panel) -> None:
        began, rect = time.thread_time(), panel.rect
        floor = imgui.get_background_draw_list()
        rounding = (theme.ROUND + 2) * bool(rect.left)
        corners = rect.but(bottom=rect.top + rounding), rect.but(top=rect.bottom - rounding)
        for part in (rect,) if panel.bare else corners:
            floor.add_rect_filled(part[:2], part[2:], theme.FLOOR)
        if not panel.bare:
            floor.add_rect_filled(rect[:2], rect[2:], theme.PANEL, rounding)
        _begin(panel)
        with widgets.canvas(stays=True):
            self.part(panel.name, panel.draw)
        if imgui.is_window_focused(imgui.FocusedFlags.CHILD_WINDOWS):
            self._in_hand = panel.name
        imgui.end()
        self._costs.pop(panel.name, None)
        self._costs[panel.name] = time.thread_time() - began


def _begin(panel: Panel) -> None:
    imgui.set_next_window_pos(panel.rect[:2])
    imgui.set_next_window_size((panel.rect.width, panel.rect.height))
    imgui.push_style_var(imgui.StyleVar.WINDOW_PADDING, (0, 0) if panel.bare else (8, 8))
    imgui.begin(panel.name, flags=_BEHIND)
    imgui.pop_style_var()
