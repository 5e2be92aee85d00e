"""The strip along the bottom: the last thing that vj said, and how it is doing."""

import logging
import time

from slimgui import imgui

from vj.engine.playback import Playback
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.mappings import Mappings
from vj.ui.console.rect import Rect
from vj.ui.console.theme import SMALL
from vj.ui.lettering import key_rows
from vj.ui.messages import Message
from vj.ui.pacing import USUAL_RATE

HEIGHT = 22
FRESH_S = 8
_CONSOLE_KEYS = (
    ("Ctrl+S", "save the show"),
    ("Ctrl+Z  Ctrl+Y", "undo or redo an edit"),
    ("Ctrl+F", "search the scenes"),
)
_TIMELINE_KEYS = (("Delete", "delete the selected cue"),)


def health(booth: Booth, mappings: Mappings) -> None:
    rect, messages = widgets.room(-8, HEIGHT), booth.messages
    for text, colour in reversed(_readings(booth)):
        taken = widgets.write(text, rect.but(left=rect.right - 220), colour, 1, SMALL)
        rect = rect.but(right=rect.right - taken - 18)
    rect, said = rect.but(left=rect.left + 8), list(messages.said)
    if widgets.patch("messages", rect):
        imgui.open_popup("messages")
    widgets.hint("Click for all messages")
    faults = (each for each in reversed(said) if each.level >= logging.WARNING and messages.unread_faults)
    fault = next(faults, None)
    if mappings.lesson:
        prompt = f"Move a knob or press a button for {mappings.lesson['to']}. Esc gives up."
        widgets.write(prompt, rect, theme.AMBER, size=SMALL, bold=True)
    elif said:
        shown = said[-1] if not fault or time.time() - said[-1].time < FRESH_S else fault
        widgets.write(shown.text, rect, _colour(shown), size=SMALL)
    if widgets.is_open_now("messages"):
        messages.unread_faults = 0
        imgui.set_next_window_pos(rect[:2], pivot=(0, 1))
    with widgets.popup("messages", 600) as is_open:
        for each in reversed(said) if is_open else ():
            widgets.note(
                f"{time.strftime('%H:%M:%S', time.localtime(each.time))}   {each.text}", _colour(each)
            )


def key_sheet(booth: Booth) -> None:
    rows = [*key_rows(booth.engine), *_CONSOLE_KEYS, *([] if booth.moment.live else _TIMELINE_KEYS)]
    each, corner = -(-len(rows) // 2), widgets.space(840, -(-len(rows) // 2) * 22)
    for index, (keys, about) in enumerate(rows):
        left, top = corner.left + 10 + index // each * 420, corner.top + index % each * 22
        widgets.write(keys, Rect(left, top, left + 150, top + 22), bold=True)
        widgets.write(about, Rect(left + 155, top, left + 410, top + 22), theme.DIM)


def _colour(message: Message) -> int:
    return (
        theme.RED
        if message.level >= logging.ERROR
        else theme.AMBER
        if message.level >= logging.WARNING
        else theme.DIM
    )


def _readings(booth: Booth) -> list[tuple[str, int]]:
    music, pacing, faults = booth.music, booth.pacing, booth.messages.unread_faults
    sound = music.speaker.process if isinstance(music, Playback) else music.microphone.process
    device, ports = sound.opened and sound.opened.device, len(booth.rig.controllers)
    keeps_up = pacing.rate > 0.9 * (booth.wall.window.rate or USUAL_RATE)
    readings = [
        (_counted(faults, "problem"), theme.RED) if faults else None,
        ("a card is up: see Output", theme.AMBER) if booth.wall.card else None,
        None if booth.awake.is_kept else ("screens may sleep", theme.FAINT),
        (_counted(ports, "controller"), theme.DIM if ports else theme.FAINT),
        (device, theme.DIM) if device else ("no sound device", theme.RED),
        (_counted(sound.dropouts, "dropout"), theme.AMBER if sound.dropouts else theme.DIM),
        (f"drawn at {100 * scale:.0f} %", theme.AMBER) if (scale := booth.wall.scale) < 1 else None,
        (f"{pacing.late} late", theme.DIM),
        (f"{pacing.rate:.0f} fps", theme.GREEN if keeps_up else theme.AMBER),
    ]
    return list(filter(None, readings))


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
