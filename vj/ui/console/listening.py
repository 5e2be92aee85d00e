"""In place of the timeline, for `vj live`: the input, what is heard in it, and the beat."""

import numpy as np
from slimgui import imgui

from vj.engine.live import Live
from vj.model.moment import Moment
from vj.ui.console import theme, widgets
from vj.ui.console.dials import Dials
from vj.ui.console.header import beats
from vj.ui.console.rect import Rect
from vj.ui.console.theme import GAP, HUGE, ROW, SMALL
from vj.ui.status import FLOOR_DB, input_state

HOT_DB = -6
_BARS = 64
_CORRECTIONS = (
    ("tempo/downbeat", "Downbeat", None),
    ("tempo/shift", "Half a beat", None),
    ("tempo/halve", "Halve", None),
    ("tempo/double", "Double", None),
    ("tempo/nudge", "Earlier", -0.01),
    ("tempo/nudge", "Later", 0.01),
)


def listening(live: Live, moment: Moment, dials: Dials) -> None:
    whole = widgets.room(0, imgui.get_content_region_avail()[1])
    right = whole.right - 560
    _input(live, moment, whole.but(right=right - 20))
    _tempo(live, moment, whole.but(left=right, right=right + 200))
    imgui.set_cursor_screen_pos((right + 220, whole.top))
    dials.button("tempo/tap", "Tap", 130, height=whole.height)
    imgui.same_line()
    imgui.begin_group()
    corrections(dials, "Follow the music again")
    imgui.end_group()


def corrections(dials: Dials, reset: str) -> None:
    """Of the beat, in two columns."""
    for index, (address, text, value) in enumerate(_CORRECTIONS):
        if index % 2:
            imgui.same_line()
        dials.button(address, text, 99, value)
    dials.button("tempo/reset", reset, 2 * 99 + GAP)


def _input(live: Live, moment: Moment, rect: Rect) -> None:
    decibels, state = input_state(live)
    opened, line = live.microphone.process.opened, rect.but(bottom=rect.top + ROW)
    colour = {"CLIPPING": theme.RED, "signal": theme.GREEN}.get(state, theme.DIM)
    taken = widgets.write(f"{state}   {decibels} dB", line, colour, 1, bold=True)
    widgets.write((opened and opened.device) or "No input", line.but(right=line.right - taken - GAP))
    meter = rect.but(top=line.bottom + 2, bottom=line.bottom + 14)
    widgets.fill(meter, theme.WELL)
    lit = theme.RED if state == "CLIPPING" else theme.AMBER if decibels > HOT_DB else theme.GREEN
    widgets.fill(meter.but(right=meter.x(min(max(1 - decibels / FLOOR_DB, 0), 1))), lit)
    well = rect.but(top=meter.bottom + GAP)
    widgets.fill(well, theme.WELL)
    levels = np.frombuffer(moment.spectrum, np.uint8).reshape(_BARS, -1).max(1) / 255
    left, bottom, step, height = well.left, well.bottom, well.width / _BARS, well.height
    for bar, level in enumerate(levels.tolist()):
        x = left + bar * step
        widgets.fill(Rect(x // 1, bottom - level * height, (x + step) // 1 - 2, bottom), theme.FILL)


def _tempo(live: Live, moment: Moment, rect: Rect) -> None:
    metronome = live.metronome
    line = rect.but(bottom=rect.top + HUGE)
    text = f"{metronome.tempo.bpm:.1f}" if metronome.has_beat else "\N{EN DASH}"
    widgets.write(text, line, size=HUGE, bold=True)
    widgets.write("BPM", line.but(top=line.top + 20), theme.DIM, 1)
    beats(moment, Rect(rect.left, line.bottom + 4, rect.right + 4, line.bottom + 18))
    line = Rect(rect.left, line.bottom + 26, rect.right, line.bottom + 44)
    sure = 1 if metronome.by_hand else metronome.tempo.confidence * metronome.has_beat
    widgets.write("Tapped by hand" if metronome.by_hand else "Confidence", line, theme.DIM, size=SMALL)
    widgets.write(f"{sure:.0%}", line, align=1, size=SMALL)
    meter = line.but(top=line.bottom + 2, bottom=line.bottom + 8)
    widgets.fill(meter, theme.WELL)
    widgets.fill(meter.but(right=meter.x(sure)), theme.ACCENT)
