"""The input's level and the beat, in the terminal."""

import math
import shutil
import sys
import threading
import time

from vj.engine.live import Live
from vj.model.position import BEATS_A_BAR

FLOOR_DB, CELLS = -60, 20
CLIPPING_S = 1.5
REDRAW_S, LOG_S = 0.1, 10.0
"""A terminal has one line, redrawn. A log gets a line now and then, and when the state changes."""


def input_state(live: Live) -> tuple[int, str]:
    """The peak in whole decibels, and a word for it."""
    decibels = round(20 * math.log10(max(live.microphone.peak, 1e-5)))
    clipping = time.perf_counter() - live.microphone.clipped_at < CLIPPING_S
    return decibels, "CLIPPING" if clipping else "signal" if live.heard.is_music else "silence"


def status_line(live: Live, source: str) -> tuple[str, str]:
    """The line, and the input's state."""
    decibels, state = input_state(live)
    filled = round(CELLS * min(max(1 - decibels / FLOOR_DB, 0), 1))
    metronome = live.metronome
    beat = "no beat"
    if metronome.has_beat:
        manner = "by hand" if metronome.by_hand else f"{source} {metronome.tempo.confidence:.0%}"
        count = int(metronome.counts()[1].phase * BEATS_A_BAR) + 1
        beat = f"{metronome.tempo.bpm:.1f} BPM  beat {count}  {manner}"
    return f"[{'#' * filled:.<{CELLS}}] {decibels:4} dB  {state:8}  {beat}", state


def show_status(live: Live, source: str) -> None:
    """From a thread, as a terminal can block."""

    def run() -> None:
        said, said_at = "", 0.0
        while True:
            time.sleep(REDRAW_S)
            line, state = status_line(live, source)
            if sys.stderr.isatty():
                sys.stderr.write(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K")
            elif state != said or time.perf_counter() - said_at > LOG_S:
                sys.stderr.write(line + "\n")
                said, said_at = state, time.perf_counter()
            sys.stderr.flush()

    threading.Thread(target=run, daemon=True).start()
