"""Writing a take as it is played, on a thread of its own, so that no frame waits for the disk."""

import os
import threading
import time
from collections import deque
from collections.abc import Iterable
from io import FileIO
from itertools import count, islice
from pathlib import Path

from vj.files.take_lines import Spelling, spelt
from vj.model.problem import Problem, log
from vj.model.take import Event, Take

SAVE_S = 0.25
LINES_AT_ONCE, BREATH_S = 500, 0.001
"""A pause between runs of lines leaves the interpreter to the picture."""


class TakeWriter:
    def __init__(
        self, path: Path, so_far: Take, replaces: bool = False, after: TakeWriter | None = None
    ) -> None:
        """It starts with `so_far`. Unless it `replaces`, a name that is taken gets a number.

        The writer that it comes `after` has the first pick of the names, however much that has to spell.
        """
        self.path = path
        self.is_failing = False
        """What could not be written is kept, and tried again."""
        self._replaces, self._spelling = replaces, Spelling(path.absolute().parent)
        self._waiting: deque[Iterable[str]] = deque([self._spelling.take(so_far)])
        self._unsaved = bytearray()
        self._file: FileIO | None = None
        self._closing, self._has_picked = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, args=[after and after._has_picked], daemon=True)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def write(self, events: list[Event]) -> None:
        if events:
            self._waiting.append(map(self._spelling.event, events))

    def name_sound(self, fingerprint: str) -> None:
        """For a take that began before its track was analysed."""
        self._waiting.append([spelt({"sound": fingerprint})])

    def close(self, wait: bool = False) -> None:
        self._closing.set()
        if wait:
            self._thread.join()

    def _run(self, turn: threading.Event | None) -> None:
        if turn:
            turn.wait()
        while True:
            is_last = self._closing.is_set()
            try:
                self._spell()
                self._save()
            finally:
                self._has_picked.set()
            if is_last:
                break
            self._closing.wait(SAVE_S)
        if self.is_failing:
            Problem("the end of this take could not be saved", self.path).report()
        else:
            log.info("Saved the take %s", self.path)
        if self._file:
            self._file.close()

    def _spell(self) -> None:
        lines = (line for _ in range(len(self._waiting)) for line in self._waiting.popleft())
        while run := list(islice(lines, LINES_AT_ONCE)):
            # A name that is not UTF-8 becomes JSON's own escapes.
            self._unsaved += "".join(run).encode(errors="backslashreplace")
            time.sleep(BREATH_S)

    def _save(self) -> None:
        try:
            self._file = self._file or self._open()
            if self._unsaved:
                while self._unsaved:
                    del self._unsaved[: self._file.write(self._unsaved)]
                os.fsync(self._file.fileno())
        except OSError as error:
            if not self.is_failing:
                Problem(
                    f"cannot save the take: {error.strerror}; vj keeps it and tries again", self.path
                ).report()
            self.is_failing = True
        else:
            self.is_failing = False

    def _open(self) -> FileIO:
        first = self.path
        first.parent.mkdir(parents=True, exist_ok=True)
        for number in count(2):
            try:
                file = FileIO(self.path, "w" if self._replaces else "x")
                break
            except FileExistsError:
                self.path = first.with_stem(f"{first.stem}-{number}")
        log.info("Recording to %s", self.path)
        return file
