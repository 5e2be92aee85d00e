"""The file that a show's messages and crashes are kept in."""

import faulthandler
import logging
from logging.handlers import RotatingFileHandler

from vj.cli.terminal import printable
from vj.files.places import log_path
from vj.model.problem import log, warn

LARGEST = 1 << 20
"""In bytes. One older file is kept too."""


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


class _Logbook(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is no reason to fill the terminal too."""


def keep_log() -> None:
    try:
        log_path().parent.mkdir(parents=True, exist_ok=True)
        handler = _Logbook(log_path(), maxBytes=LARGEST, backupCount=1, encoding="utf-8")
        faulthandler.enable(log_path().open("a"))
    except OSError as error:
        warn(f"cannot keep a log there: {error.strerror}", log_path())
        return
    handler.setFormatter(_Formatter("%(asctime)s %(message)s"))
    log.addHandler(handler)
