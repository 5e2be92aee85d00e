"""Text for the terminal. Names from users' files are shown, and never obeyed."""

import logging
import re
import sys
from collections.abc import Iterable, Sequence

from vj.model.problem import log

_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def say_table(rows: Iterable[Sequence[str]], indent: str = "") -> None:
    rows = list(rows)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say(indent + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


class _Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A terminal may have a status line on it.
        return "\r\x1b[K" * sys.stderr.isatty() + printable(super().format(record))


def start_logging() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
