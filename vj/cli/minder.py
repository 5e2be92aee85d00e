"""Runs a show in a process of its own, and starts it again if that crashes or hangs.

It imports nothing of weight, as the first frame waits for it. `vj.engine.lifeline` is the other end.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from itertools import chain, repeat
from typing import Any

from vj.cli.backdrop import Backdrop
from vj.engine.lifeline import STARTING_S, on_ending

MINDED = "VJ_MINDED"
LOOK_S, DYING_S = 0.1, 1.0
ANSWER_S, FIRST_ANSWER_S = 0.3, 2.0
"""To the question of what holds it up. Before the first frame, an import may keep it from answering."""
SHORT_LIFE_S, MOST_SHORT_LIVES = 30, 4
_KILLED = -getattr(signal, "SIGKILL", 9)

News = dict[str, Any]
"""The newest of everything that a show has said."""
_UNSAID: News = dict.fromkeys(
    ("patience_s", "is_running", "trying", "newest", "is_fresh", "is_alone", "drawn")
)


def wants_minding(arguments: list[str]) -> bool:
    """Whether they start a show in a window."""
    if MINDED in os.environ or {"-h", "--help", "--version"} & set(arguments):
        return False
    if arguments and not arguments[0].startswith("-"):
        return arguments[0] in ("play", "live")
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


class _Life:
    def __init__(self, arguments: list[str], handed_on: News, backdrop: Backdrop) -> None:
        self.news, self.is_hung = {**handed_on, **_UNSAID}, False
        self.ended_by = 0
        """The signal with which the user ended it, if any."""
        self._backdrop, self._silent_s = backdrop, 0.0
        """Since the last frame, or before the first since the last step towards it."""
        self._records: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        # The show and its children inherit this, so Ctrl+C cannot break into their imports.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "vj", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {MINDED: "1", "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        threading.Thread(target=self._write, daemon=True).start()
        self._tell(json.dumps(handed_on))
        signal.signal(signal.SIGINT, self._leave)
        on_ending(self._leave)

    def watch(self) -> int:
        """Returns the exit status."""
        while self._process.poll() is None and not self.is_hung:
            self._hear(LOOK_S)
            if self._silent_s >= (self.news["patience_s"] or STARTING_S):
                self.is_hung, self._silent_s = self._is_stuck(), 0
        if self.is_hung:
            self._backdrop.step_forward()
            self._process.kill()
            # One that is stuck inside a driver may not die for a long time.
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(DYING_S)
        self._reader.join(LOOK_S)
        self._hear(0)
        self._lines.put(None)
        return _KILLED if self.is_hung else self._process.wait()

    def _is_stuck(self) -> bool:
        self.news["doing"] = None
        self._tell("")
        asked_at, answer_s = self._silent_s, ANSWER_S if self.news["patience_s"] else FIRST_ANSWER_S
        while not self.news["doing"] and self._silent_s < asked_at + answer_s:
            self._hear(LOOK_S)
            if self._silent_s < asked_at:
                return False
        # A window that is being dragged or has a menu open holds up the loop, and is no fault.
        return bool(self.news["doing"] != "waiting")

    def _leave(self, number: int, _: object) -> None:
        self.ended_by = number
        self._tell("leave")

    def _hear(self, seconds: float) -> None:
        """Waits this long at most. No look counts for more, so a machine that slept has not hung."""
        began, drew = time.monotonic(), False
        with contextlib.suppress(queue.Empty):
            for wait in chain([seconds], repeat(0)):
                self.news |= (record := self._records.get(timeout=wait))
                drew |= "patience_s" in record or ("trying" in record and not self.news["patience_s"])
        self._silent_s = 0 if drew else self._silent_s + min(time.monotonic() - began, seconds)

    def _read(self) -> None:
        assert self._process.stdout
        with contextlib.suppress(ValueError):
            for line in self._process.stdout:
                self._records.put(record := json.loads(line))
                if "cover" in record:
                    self._backdrop.cover(record["cover"], lambda: self._tell("covered"))
                elif "revealed" in record:
                    self._backdrop.step_back()
        if not (self.ended_by or self.is_hung):
            self._backdrop.step_forward()

    def _tell(self, line: str) -> None:
        self._lines.put(line)

    def _write(self) -> None:
        """On a thread, as a show that hangs reads nothing, and its pipe fills."""
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            for line in iter(self._lines.get, None):
                pipe.write(line.encode() + b"\n")
                pipe.flush()


def mind(arguments: list[str]) -> int:
    """Returns the exit status."""
    handed_on: News = {}
    short_lives, backdrop = 0, Backdrop()
    while True:
        life, born = _Life(arguments, handed_on, backdrop), time.monotonic()
        status = life.watch()
        if life.ended_by:
            return status and 128 + life.ended_by
        # A driver that is still being reset may refuse a window, so a show that has played is tried again.
        is_refusal = status in (1, 2) and "state" not in life.news
        if status in (0, 130, 143) or is_refusal:
            return status
        has_lasted = life.news["is_running"] and time.monotonic() - born > SHORT_LIFE_S
        short_lives = 1 if has_lasted else short_lives + 1
        culprit = _culprit(life, status, short_lives > 1, handed_on.get("trying"))
        cause = "hung" if life.is_hung else f"crashed ({signal.strsignal(-status) if status < 0 else status})"
        if short_lives > MOST_SHORT_LIVES or not (culprit or "state" in life.news or short_lives == 1):
            print(f"vj: error: the drawing {cause}, and starting it again does not help", file=sys.stderr)
            return 1
        aside = [*life.news.get("aside", ()), *filter(None, [culprit])]
        handed_on = life.news | {"cause": cause, "culprit": culprit, "aside": aside, "was_hung": life.is_hung}


def _culprit(life: _Life, status: int, is_again: bool, tried_before: str | None) -> str | None:
    """The file of the scene, effect or transition that did it, if there is reason to think that one did.

    Something is often being tried out of sight, so that is blamed only if nothing else ran, or a second time.
    """
    newest, trying, drawn = life.news["newest"], life.news["trying"], life.news["drawn"]
    drawn = None if drawn in life.news.get("aside", ()) else drawn
    if trying and not life.news["patience_s"]:
        return str(trying)
    if life.is_hung:
        likely = newest if life.news["is_fresh"] or life.news["is_alone"] else None
        culprit = {"drawing": drawn or likely, "trying": trying}.get(life.news["doing"])
    elif trying and trying == tried_before:
        culprit = trying
    else:
        culprit = (drawn or newest) if life.news["is_fresh"] and status != _KILLED else None
    return culprit or ((drawn or newest) if is_again else None)
