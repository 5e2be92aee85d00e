"""The strip along the top: what is playing, where it is, and the buttons that a hand must find at once."""

import math

from slimgui import imgui

from vj.engine.playback import Playback
from vj.model.moment import Moment
from vj.model.position import BEATS_A_BAR, clock_text
from vj.model.section import SECTION_COLOURS
from vj.model.show import DEMO_TRACK, title_of
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.rect import Rect
from vj.ui.console.theme import GAP, LARGE, SMALL

HEIGHT = 30
_SWITCHES = (
    ("take/record", "Record", theme.RED),
    ("master/freeze", "Freeze", theme.BLUE),
    ("master/blackout", "Blackout", theme.RED),
)
_SWITCH_WIDTH = 88


def header(booth: Booth, dials: Dials) -> None:
    whole, moment, music = widgets.room(0, HEIGHT), booth.moment, booth.music
    title = "Live"
    if isinstance(music, Playback):
        _transport(booth, dials)
        title = "Demo" if music.entry == DEMO_TRACK else title_of(music.entry)
    middle = whole.x(0.5) - 190
    widgets.write(
        title, whole.but(left=widgets.room().left + 6, right=middle - 16), size=LARGE - 2, bold=True
    )

    def cell(left: float, width: float) -> Rect:
        return whole.but(left=middle + left, right=middle + left + width)

    clock = clock_text(moment.position, 0 if moment.live else 1 if moment.playing else 3)
    widgets.write(clock, cell(0, 96), align=1, size=LARGE + 2, bold=True)
    if moment.has_beat:
        beats(moment, cell(116, 70).but(top=whole.top + 10, bottom=whole.bottom - 10))
        if not moment.live:
            widgets.write(f"bar {math.floor(moment.bar.value) + 1}", cell(196, 64), theme.DIM)
    tempo = f"{booth.engine.value('tempo/bpm'):.1f} BPM" if moment.has_beat else "no beat"
    widgets.write(tempo, cell(260, 80), theme.DIM)
    is_analysing = isinstance(music, Playback) and not music.loading.track.analysis.fingerprint
    section, colour = (
        "analysing" if is_analysing else moment.section,
        theme.ink(*SECTION_COLOURS[moment.section]),
    )
    widgets.write(section.upper(), cell(346, 90), colour, size=SMALL, bold=True)

    switches = [switch for switch in _SWITCHES if booth.engine.control(switch[0])]
    imgui.set_cursor_screen_pos((whole.right - len(switches) * (_SWITCH_WIDTH + GAP) + GAP, whole.top))
    for address, text, lit in switches:
        dials.button(address, text, _SWITCH_WIDTH, lit=lit, height=HEIGHT)
        imgui.same_line()


def beats(moment: Moment, rect: Rect) -> None:
    """A light for each beat of the bar."""
    now = int(moment.bar.phase * BEATS_A_BAR) if moment.has_beat else None
    for beat in range(BEATS_A_BAR):
        light = rect.but(left=rect.x(beat / BEATS_A_BAR), right=rect.x((beat + 1) / BEATS_A_BAR) - 4)
        widgets.fill(light, theme.KEY_LIT if beat != now else theme.ACCENT if beat else theme.TEXT, 2)


def _transport(booth: Booth, dials: Dials) -> None:
    shapes = widgets.shapes()
    for name, width in (("previous", 34), ("playing", 52), ("next", 34)):
        rect = widgets.room(width, HEIGHT)
        dials.button(f"transport/{name}", "", width, height=HEIGHT)
        imgui.same_line()
        x, y, way = rect.x(0.5), rect.top + HEIGHT / 2, -1 if name == "previous" else 1
        if name == "playing" and booth.engine.value("transport/playing"):
            for left in (x - 5, x + 2):
                widgets.fill(Rect(left, y - 6, left + 3, y + 6), theme.FLOOR)
        elif name == "playing":
            shapes.add_triangle_filled((x - 4, y - 7), (x + 7, y), (x - 4, y + 7), theme.TEXT)
        else:
            shapes.add_triangle_filled(
                (x - 5 * way, y - 5), (x + 3 * way, y), (x - 5 * way, y + 5), theme.TEXT
            )
            widgets.fill(Rect(x + 4 * way - 1, y - 5, x + 4 * way + 1, y + 5), theme.TEXT)
