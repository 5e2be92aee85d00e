"""Where a show's messages go: to a file that keeps its crashes too, and to the terminal."""

import atexit
import contextlib
import faulthandler
import logging
import queue
import threading
from collections.abc import Callable
from functools import partial
from logging.handlers import RotatingFileHandler

from vj.cli.terminal import printable
from vj.engine.lifeline import lifeline
from vj.files.places import log_path
from vj.model.problem import log, warn

LARGEST = 1 << 20
"""In bytes. One older file is kept too."""
MOST_UNSHOWN, LAST_WORDS_S = 1000, 1.0


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


class _Logbook(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is no reason to fill the terminal too."""

    def doRollover(self) -> None:
        super().doRollover()
        self.keep_crashes()

    def keep_crashes(self) -> None:
        """In this very stream, as Windows cannot rename a file that is open a second time."""
        assert self.stream
        faulthandler.enable(self.stream)
        lifeline.on_hang = partial(faulthandler.dump_traceback, self.stream)


class Courier(logging.Handler):
    """Takes messages to the terminal on a thread. Ctrl+S, a selection or a full pipe can block that."""

    def __init__(self) -> None:
        super().__init__()
        self._terminals, log.handlers = log.handlers, [self]
        self._errands: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        threading.Thread(target=self._run, daemon=True).start()
        atexit.register(self.finish)

    def emit(self, record: logging.LogRecord) -> None:
        if self._errands.qsize() < MOST_UNSHOWN:
            self._errands.put(lambda: [terminal.handle(record) for terminal in self._terminals])

    def finish(self, last_word: Callable[[], object] = lambda: None) -> None:
        done = threading.Event()
        self._errands.put(last_word)
        self._errands.put(done.set)
        done.wait(LAST_WORDS_S)

    def _run(self) -> None:
        while True:
            with contextlib.suppress(OSError):
                self._errands.get()()


def keep_log() -> None:
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = _Logbook(log_path(), maxBytes=LARGEST, backupCount=1, encoding="utf-8")
        handler.keep_crashes()
    except OSError as error:
        warn(f"cannot keep a log there: {error.strerror}", log_path())
        return
    handler.setFormatter(_Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
