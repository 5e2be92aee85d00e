"""Widgets that play an address. Each can be learned, and shows the knob that it is tied to."""

import math
from collections.abc import Sequence
from typing import get_args

from slimgui import imgui

from vj.control.travel import Travel
from vj.files.learned import lasting
from vj.model.control import Control, Value
from vj.model.midi import Encoding, MidiMap
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.letters import clean
from vj.ui.console.mappings import Mappings, Tie
from vj.ui.console.rect import Rect
from vj.ui.console.theme import ROW, SMALL

_MOUSE = MidiMap("cc", 0, "")
"""The mouse travels as a plain knob does."""


class Dials:
    def __init__(self, booth: Booth, mappings: Mappings) -> None:
        self._booth, self._engine, self.mappings = booth, booth.engine, mappings
        self._asked: tuple[str, Value | None, str] = "", None, ""
        """Whose menu is open: the address, what a press sends, and the same as a knob of any scene."""
        self._opens = False

    def any(
        self, address: str, title: str, width: float = 0, swing: float | None = None, knob: str = ""
    ) -> None:
        """The widget that fits. `swing` is what modulation adds now, and `knob` its other address."""
        if not (control := self._engine.control(address)):
            return
        if control.choices:
            index = int(self._engine.value(address))
            chosen = control.choices[min(index, len(control.choices) - 1)]
            if (picked := widgets.menu(address, title, chosen, control.choices, width)) is not None:
                self._booth.do(address, picked)
            self.offer(address, knob=knob)
        elif control.kind in ("switch", "trigger"):
            self.button(address, clean(title), widgets.room(width).width, knob=knob)
        else:
            self._slider(address, control, title, widgets.room(width), swing)
            self.offer(address, knob=knob)

    def button(
        self,
        address: str,
        text: str,
        width: float = 0,
        value: float | None = None,
        lit: int = theme.ACCENT,
        height: float = ROW,
        knob: str = "",
    ) -> None:
        """Without a value it flips a switch or fires a trigger."""
        if not (control := self._engine.control(address)):
            return
        is_on = control.kind == "switch" and bool(self._engine.value(address))
        if widgets.button(f"{text}##{address}{value}", width, lit if is_on else None, height=height):
            self._booth.do(address, float(not is_on) if value is None else value)
        self.offer(address, value, knob)

    def colour(self, addresses: Sequence[str], title: str, width: float = 0) -> None:
        """It opens a picker, and a slider for each channel."""
        values, rect = [self._engine.value(address) for address in addresses], widgets.room(width)
        if widgets.patch(addresses[0], rect):
            imgui.open_popup(addresses[0])
        widgets.fill(rect, theme.KEY_LIT if widgets.is_hovered() else theme.KEY, theme.ROUND)
        widgets.caption(rect, title, "")
        swatch = Rect(rect.right - 68, rect.top + 4, rect.right - 4, rect.bottom - 4)
        widgets.fill(swatch, theme.ink(*(round(255 * value) for value in values[:3])), 2)
        with widgets.popup(addresses[0]) as is_open:
            if is_open:
                flags = imgui.ColorEditFlags.NO_SIDE_PREVIEW | imgui.ColorEditFlags.DISPLAY_HEX
                imgui.set_next_item_width(240)
                changed, picked = imgui.color_picker3("##colour", (values[0], values[1], values[2]), flags)
                for address, value in zip(addresses, picked if changed else (), strict=False):
                    self._booth.do(address, value)
                for address, name in zip(addresses, ("red", "green", "blue", "alpha"), strict=False):
                    self.any(address, name, 240)

    def offer(self, address: str, value: Value | None = None, knob: str = "") -> None:
        """Give the last item the menu and the hint of an address."""
        lesson = self.mappings.lesson
        if lesson and lesson["to"] in (address, knob) and lesson.get("value") == value:
            widgets.outline(Rect(*imgui.get_item_rect_min(), *imgui.get_item_rect_max()), theme.AMBER)
        if widgets.is_hovered():
            if imgui.is_mouse_clicked(imgui.MouseButton.RIGHT):
                self._asked, self._opens = (address, value, knob), True
            control = self._engine.control(address)
            if control and control.about and not imgui.is_item_active():
                widgets.hint(control.about[0].upper() + control.about[1:])

    def menu(self) -> None:
        """Once a frame, after all of the widgets."""
        if self._opens:
            self._opens = False
            imgui.open_popup("address")
        with widgets.popup("address", 250) as is_open:
            if is_open and (control := self._engine.control(self._asked[0])):
                self._menu(control, *self._asked)

    def _menu(self, control: Control, address: str, value: Value | None, knob: str) -> None:
        if imgui.selectable("Learn")[0]:
            self.mappings.learn({"to": address} | ({} if value is None else {"value": value}))
        if knob and imgui.selectable(f"Learn as knob {knob[-1]} of any scene")[0]:
            self.mappings.learn({"to": knob})
        if control.kind in ("number", "whole", "step") and imgui.begin_menu("Learn an endless encoder"):
            for encoding, sends in zip(
                get_args(Encoding), ("1 and 127", "65 and 63", "1 and 65"), strict=True
            ):
                if imgui.selectable(f"that sends {sends}")[0]:
                    self.mappings.learn({"to": address, "relative": encoding})
            imgui.end_menu()
        for index, table in enumerate(self.mappings.learned):
            is_its = table.get("to") in (address, knob) and table.get("value") == lasting(value)
            if is_its and imgui.selectable(f"Forget {clean(str(table.get('device', 'it')))}##{index}")[0]:
                self.mappings.forget(table)
        if control.kind in ("number", "whole") and not control.choices:
            if imgui.selectable(f"Back to {control.default:g}")[0]:
                self._booth.do(address, control.default)
            imgui.set_next_item_width(-1)
            typed = imgui.input_double("##value", self._engine.value(address), format="%g")[1]
            if imgui.is_item_deactivated_after_edit() and math.isfinite(typed):
                self._booth.do(address, control.fit(typed))
                imgui.close_current_popup()
        imgui.separator()
        for line in (address, *(f"{tie} on {tie.port}" for tie in self.mappings.ties(address, value)[:6])):
            imgui.text_disabled(clean(line))

    def _slider(self, address: str, control: Control, title: str, rect: Rect, swing: float | None) -> None:
        travel, value = Travel(_MOUSE, control), self._engine.value(address)
        moved = widgets.slider(address, rect, travel.of(value), travel.of(0))
        if widgets.is_hovered() and imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT):
            self._booth.do(address, control.default)
        elif moved is not None:
            self._booth.do(address, value := control.fit(travel.value(moved)))
        if swing is not None:
            ends = sorted((rect.x(travel.of(value)), rect.x(travel.of(value + swing))))
            widgets.fill(Rect(ends[0], rect.bottom - 3, ends[1] + 1, rect.bottom), theme.VIOLET)
        span = control.high - control.low
        text = f"{value:.0f}" if control.kind == "whole" else widgets.number_text(value, span)
        between = widgets.caption(rect, title, text)
        if ties := self.mappings.ties(address):
            _show_knobs(ties, control, value, rect, between)


def _show_knobs(ties: Sequence[Tie], control: Control, value: float, rect: Rect, between: Rect) -> None:
    """A knob that must pick up has a mark where it stands, pointing the way that it must go."""
    text, colour = str(ties[0]), theme.DIM
    for tie in ties:
        if waiting := tie.waits_at(control, value):
            stands, turn_up = waiting
            text, colour = f"{tie} {'→' if turn_up else '←'}", theme.AMBER
            x = min(max(rect.x(Travel(_MOUSE, control).of(stands)), rect.left + 1), rect.right - 1)
            tip = x + (7 if value > stands else -7), rect.top + 4
            widgets.fill(Rect(x - 1, rect.bottom - 6, x + 1, rect.bottom), theme.AMBER)
            widgets.shapes().add_triangle_filled((x, rect.top), tip, (x, rect.top + 8), theme.AMBER)
    between = between.but(right=min(between.right, rect.right - 52))
    if between.width > widgets.width_of(text, SMALL) + 1:
        widgets.write(text, between, colour, 1, SMALL)
