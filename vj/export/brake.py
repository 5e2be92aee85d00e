"""Ctrl-C, SIGTERM and a closed terminal stop the drawing at once, and never the writing."""

import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Self


class Brake:
    def __init__(self) -> None:
        self.signal = 0
        """The one that pulled it."""
        self._may_break_in = False

    def __enter__(self) -> Self:
        numbers = [signal.SIGINT, signal.SIGTERM]
        # Under nohup it is ignored, and the export goes on.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            numbers.append(signal.SIGHUP)
        self._before = {number: signal.signal(number, self._pull) for number in numbers}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    def until_pulled[Item](self, items: Iterator[Item]) -> Iterator[Item]:
        """The making of an item is cut short, since a replay of feedback can take minutes."""
        while item := self._next(items):
            yield item

    def _next[Item](self, items: Iterator[Item]) -> Item | None:
        with suppress(KeyboardInterrupt):
            try:
                self._may_break_in = True
                return None if self.signal else next(items, None)
            finally:
                self._may_break_in = False
        return None

    def _pull(self, number: int, _: object) -> None:
        self.signal = number
        if self._may_break_in:
            self._may_break_in = False
            raise KeyboardInterrupt
