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
from typing import Any

MINDED = "VJ_MINDED"
LOOK_S = 0.1
SHORT_LIFE_S, MOST_SHORT_LIVES = 30, 4
_KILLED = -getattr(signal, "SIGKILL", 9)

News = dict[str, Any]
"""The newest of everything that a show has said."""
_UNSAID: News = dict.fromkeys(("patience_s", "trying", "newest", "is_fresh"))


def wants_minding(arguments: list[str]) -> bool:
    """Whether they start a show in a window."""
    if MINDED in os.environ or {"-h", "--help", "--version"} & set(arguments):
        return False
    if arguments and not arguments[0].startswith("-"):
        return arguments[0] in ("play", "live")
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


class _Life:
    def __init__(self, arguments: list[str], handed_on: News) -> None:
        self.news, self.is_hung, self.is_leaving = {**handed_on, **_UNSAID}, False, False
        self._records: queue.SimpleQueue[News] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "vj", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {MINDED: "1", "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self._tell(json.dumps(handed_on))

    def watch(self) -> int:
        """Returns the exit status. Silence is counted in looks, so a machine that slept has not hung."""
        looks = 0
        while (status := self._process.poll()) is None:
            looks = 0 if self._hear(LOOK_S) else looks + 1
            if self.news["patience_s"] and looks * LOOK_S >= self.news["patience_s"]:
                self.news["doing"], looks = "nothing", 0
                self._tell("")
                # A window that is being dragged or has a menu open holds up the loop, and is no fault.
                if not self._hear(2 * LOOK_S) and self.news["doing"] != "waiting":
                    self.is_hung = True
                    self._process.kill()
        self._reader.join(LOOK_S)
        self._hear(0)
        return status

    def leave(self, *_: object) -> None:
        self.is_leaving = True
        self._tell("leave")

    def _hear(self, seconds: float) -> bool:
        """Returns whether a frame was drawn."""
        drew = False
        with contextlib.suppress(queue.Empty):
            while True:
                self.news |= (record := self._records.get(timeout=seconds))
                drew, seconds = drew or "patience_s" in record, 0
        return drew

    def _read(self) -> None:
        assert self._process.stdout
        with contextlib.suppress(ValueError):
            for line in self._process.stdout:
                self._records.put(json.loads(line))

    def _tell(self, line: str) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()


def mind(arguments: list[str]) -> int:
    """Returns the exit status."""
    handed_on: News = {}
    short_lives = 0
    while True:
        life, born = _Life(arguments, handed_on), time.monotonic()
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), life.leave)
        status = life.watch()
        is_refusal = status in (1, 2) and not life.news["patience_s"]
        if status in (0, 130, 143) or is_refusal or life.is_leaving:
            return status if 0 <= status < 256 else 1
        short_lives = short_lives + 1 if time.monotonic() - born < SHORT_LIFE_S else 1
        culprit = _culprit(life, status, short_lives > 1, handed_on.get("trying"))
        cause = "hung" if life.is_hung else f"crashed ({signal.strsignal(-status) if status < 0 else status})"
        if short_lives > MOST_SHORT_LIVES or not (culprit or "state" in life.news):
            print(f"vj: error: the drawing {cause}, and starting it again does not help", file=sys.stderr)
            return 1
        handed_on = life.news | {"cause": cause, "culprit": culprit, "was_hung": life.is_hung}


def _culprit(life: _Life, status: int, is_again: bool, tried_before: str | None) -> str | None:
    """The file of the scene, effect or transition that did it, if there is reason to think that one did.

    Something is often being tried out of sight, so that is blamed only if nothing else ran, or a second time.
    """
    newest, trying = life.news["newest"], life.news["trying"]
    if life.is_hung:
        culprit = {"drawing": newest, "trying": trying}.get(life.news["doing"])
    elif trying and (trying == tried_before or not life.news["patience_s"]):
        culprit = trying
    else:
        culprit = newest if life.news["is_fresh"] and status != _KILLED else None
    return culprit or (newest if is_again else None)
