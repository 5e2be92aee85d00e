"""The show's end of the line to `vj.cli.minder`. Like the log, there is one for the whole process."""

import _thread
import contextlib
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, Literal

LEAVING_S, SAVING_S = 2, 12
"""How long a show that was told to leave may take to begin, and then to save."""
STARTING_S = 20
"""How long any one step may take, up to the first frame."""
LONG_TRY_S, COVERING_S = 1.5, 1.0


def on_ending(handler: Callable[[int, object], None]) -> None:
    """For each signal that ends a program, unless that is being ignored, as under `nohup`."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


class _Lifeline:
    def __init__(self) -> None:
        self.handed_on: dict[str, Any] = {}
        """What the last life said, and what the minder made of its end. Empty after a clean start."""
        self.doing: Literal["waiting", "working", "drawing"] = "waiting"
        """On the main thread."""
        self.on_hang: Callable[[], None] = lambda: None
        self.slow: set[str] = set()
        """The parts that took the driver long to get ready, in any life."""
        self._covered = threading.Event()
        self._out: BinaryIO | None = None
        self._lock, self._tried_at = threading.Lock(), float("inf")

    @property
    def state(self) -> dict[str, Any]:
        """How the last life's show stood."""
        return dict(self.handed_on.get("state", {}))

    def take_up(self) -> None:
        """The line is stdin and stdout, which are moved aside so that no child of this process gets them."""
        line, self._out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.handed_on = json.loads(line.readline() or "{}")
        self.slow = set(self.handed_on.get("slow", ()))
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
        threading.Thread(target=self._listen, args=[line], daemon=True).start()

    def say(self, **news: object) -> None:
        if self._out:
            with self._lock, contextlib.suppress(OSError):
                self._out.write(json.dumps(news, default=str).encode() + b"\n")
                self._out.flush()

    def set_to_work(self) -> None:
        """Before the first frame: from now on the driver is called, and a long silence is a hang."""
        self.say(trying=None)
        self.doing = "working"

    def cover(self, place: tuple[int, ...]) -> None:
        """Have the minder's backdrop come to this part of the desktop, or with () go."""
        self._covered.clear()
        self.say(cover=place)

    def wait_for_cover(self) -> None:
        """A window that is shown after this lies above the backdrop."""
        self._covered.wait(COVERING_S if self._out else 0)

    @contextlib.contextmanager
    def trying(self, part: Path, in_full: bool = False) -> Iterator[None]:
        """While something is compiled or drawn out of sight. Only a full picture can hold up the screen's."""
        began = time.perf_counter()
        self._tried_at = began if in_full else float("inf")
        self.say(trying=part)
        try:
            yield
        finally:
            self._tried_at = float("inf")
            if not in_full and time.perf_counter() - began > LONG_TRY_S:
                self.slow.add(str(part))
            self.say(trying=None, slow=list(self.slow))

    def _listen(self, line: BinaryIO) -> None:
        """An empty line asks what is holding the show up. "leave", or the minder's death, ends it."""
        ending = threading.Thread(target=self._end, daemon=True)
        for words in chain(line, [b""]):
            if words == b"\n":
                if self.doing != "waiting":
                    self.on_hang()
                is_trying = self.doing == "drawing" and time.perf_counter() - self._tried_at > LONG_TRY_S
                self.say(doing="trying" if is_trying else self.doing)
            elif words == b"covered\n":
                self._covered.set()
            elif not ending.is_alive():
                ending.start()

    def _end(self) -> None:
        _thread.interrupt_main(signal.SIGTERM)
        time.sleep(LEAVING_S)
        time.sleep(SAVING_S * (self.doing == "waiting"))
        os._exit(0)


lifeline = _Lifeline()
