"""The console's colours, sizes and type. Colour means something here, so most of it is grey."""

from functools import cache

from slimgui import imgui

GAP, ROW, ROUND = 6, 24, 4
SMALL, USUAL, LARGE, HUGE = 14, 16, 21, 54


def ink(red: int, green: int, blue: int, alpha: int = 255) -> int:
    return red | green << 8 | blue << 16 | alpha << 24


@cache
def faded(colour: int, share: float) -> int:
    return colour & 0xFFFFFF | round(255 * share) << 24


def channels(colour: int) -> tuple[float, float, float, float]:
    red, green, blue, alpha = (byte / 255 for byte in colour.to_bytes(4, "little"))
    return red, green, blue, alpha


BLACK, FLOOR, PANEL, WELL = ink(0, 0, 0), ink(10, 11, 14), ink(20, 22, 27), ink(13, 14, 18)
KEY, KEY_LIT, KEY_DOWN = ink(35, 38, 46), ink(47, 51, 62), ink(60, 65, 79)
TEXT, DIM, FAINT = ink(226, 230, 238), ink(146, 153, 168), ink(106, 113, 128)
ACCENT, FILL = ink(64, 208, 200), ink(34, 82, 86)
"""What is on, and the length of a slider."""
AMBER, RED, GREEN, VIOLET, BLUE = (
    ink(255, 186, 74),
    ink(255, 92, 100),
    ink(112, 214, 128),
    ink(190, 146, 255),
    ink(112, 168, 255),
)
"""Waiting or by hand; a fault or on air; well; modulation; the score."""

_COLOURS = {
    PANEL: ("WINDOW_BG",),
    ink(24, 26, 32): ("POPUP_BG",),
    TEXT: ("TEXT",),
    DIM: ("TEXT_DISABLED",),
    KEY: ("BUTTON", "FRAME_BG", "SEPARATOR"),
    KEY_LIT: ("BUTTON_HOVERED", "FRAME_BG_HOVERED", "HEADER_HOVERED", "SCROLLBAR_GRAB"),
    KEY_DOWN: ("BUTTON_ACTIVE", "FRAME_BG_ACTIVE", "HEADER_ACTIVE", "SCROLLBAR_GRAB_HOVERED", "BORDER"),
    FILL: ("HEADER", "TEXT_SELECTED_BG"),
    ACCENT: ("SLIDER_GRAB", "SLIDER_GRAB_ACTIVE", "SCROLLBAR_GRAB_ACTIVE"),
    0: ("SCROLLBAR_BG",),
}


def dress() -> None:
    style = imgui.get_style()
    style.circle_tessellation_max_error = 0.5
    for colour, parts in _COLOURS.items():
        for part in parts:
            style.colors[imgui.Col[part]] = channels(colour)
    style.window_padding, style.item_spacing = (8, 8), (GAP, 4)
    style.frame_padding, style.window_min_size = (8, (ROW - USUAL) / 2), (8, 8)
    style.window_border_size, style.scrollbar_size = 0, 10
    style.window_rounding = style.popup_rounding = ROUND + 2
    style.frame_rounding = style.grab_rounding = ROUND
