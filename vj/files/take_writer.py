"""Writing a take as it is played, on a thread of its own, so that no frame waits for the disk."""

import heapq
import json
import math
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from io import FileIO
from itertools import count, islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from vj.files.document import FORMAT
from vj.files.places import SCENE, TRANSITION, written_name, written_track
from vj.files.setups import written_flags
from vj.model.problem import Problem, log
from vj.model.show import Cue
from vj.model.take import Event, Fade, Flight, Launch, Move, On, Regrid, Rewind, Setup, Take

SAVE_S = 0.25
LINES_AT_ONCE, BREATH_S = 100, 0.001
"""A pause between runs of lines leaves the interpreter to the picture."""


class TakeWriter:
    def __init__(self, path: Path, so_far: Take, replaces: bool = False) -> None:
        """It starts with `so_far`. Unless it `replaces`, a name that is taken gets a number."""
        self.path = path
        self.is_failing = False
        """What could not be written is kept, and tried again."""
        self._replaces, self._spelling = replaces, Spelling(path.absolute().parent)
        self._waiting: deque[Iterable[dict[str, Any]]] = deque([self._spelling.take(so_far)])
        self._unsaved = bytearray()
        self._file: FileIO | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def write(self, events: list[Event]) -> None:
        if events:
            self._waiting.append(map(self._spelling.event, events))

    def name_sound(self, fingerprint: str) -> None:
        """For a take that began before its track was analysed."""
        self._waiting.append([{"sound": fingerprint}])

    def close(self, wait: bool = False) -> None:
        self._closing.set()
        if wait:
            self._thread.join()

    def _run(self) -> None:
        while True:
            is_last = self._closing.is_set()
            lines = (line for _ in range(len(self._waiting)) for line in self._waiting.popleft())
            while run := list(islice(lines, LINES_AT_ONCE)):
                text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in run)
                # A name that is not UTF-8 becomes JSON's own escapes.
                self._unsaved += text.encode(errors="backslashreplace")
                time.sleep(BREATH_S)
            self._save()
            if is_last:
                break
            self._closing.wait(SAVE_S)
        if self.is_failing:
            Problem("the end of this take could not be saved", self.path).report()
        else:
            log.info("Saved the take %s", self.path)
        if self._file:
            self._file.close()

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


class Spelling:
    """The lines of a take that is kept in this folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._scene = cache(lambda path: written_name(SCENE, path, folder))
        self._transition = cache(lambda path: written_name(TRANSITION, path, folder))

    def take(self, take: Take) -> Iterator[dict[str, Any]]:
        yield self._setup(take.setup)
        for number, each in enumerate(take.passes):
            if number:
                yield {"at": 0, "mark": "overdub"}
            yield from map(self.event, heapq.merge(*each.events(), key=attrgetter("at")))

    def event(self, event: Event) -> dict[str, Any]:
        line: dict[str, Any] = {"at": _place(event.at)}
        match event:
            case Move(_, dial, value, start, phase):
                line["to"] = dial.address
                if dial.scene:
                    line["scene"] = self._scene(dial.scene)
                numbers = {"value": value, "start": start, "phase": phase}
                line |= {"value": None} | {k: _short(n) for k, n in numbers.items() if not math.isnan(n)}
            case Launch(_, layer, is_free, on, fade, handover):
                line |= {"to": f"layer/{layer}/scene", "value": None if is_free else ""}
                line |= self._on(on, "value") if on else {}
                line |= {"fade": self._fade(fade)} if fade else {}
                line |= {"handover": self._on(handover, "scene")} if handover else {}
            case Regrid(_, grid):
                line["grid"] = {"beats": grid.beats, "downbeats": grid.downbeats} if grid.has_beat else None
            case Flight(_, cues):
                line["autopilot"] = list(map(self._cue, cues))
            case _:
                line["mark"] = "rewind" if isinstance(event, Rewind) else "end"
        return line

    def _setup(self, setup: Setup) -> dict[str, Any]:
        track, show = (path and written_track(path, self._folder) for path in (setup.track, setup.show))
        flags = written_flags(setup, self._folder)
        line: dict[str, Any] = {"format": FORMAT, "track": track, "sound": setup.sound, "show": show}
        line |= {"scenes": flags.scenes, "effects": flags.effects, "set": flags.settings}
        return {key: value for key, value in line.items() if value}

    def _on(self, on: On, key: str) -> dict[str, Any]:
        return {key: self._scene(on.scene), "since": _place(on.since)}

    def _fade(self, fade: Fade) -> dict[str, Any]:
        table = {"name": self._transition(fade.shader), "start": round(fade.start, 6)}
        table["seconds"] = _short(fade.seconds)
        if isinstance(fade.outgoing, On):
            return table | self._on(fade.outgoing, "scene")
        return table if fade.outgoing is None else table | {"still": _place(fade.outgoing)}

    def _cue(self, cue: Cue) -> dict[str, Any]:
        table = {"at": round(max(cue.at.value, 0), 9), "scene": self._scene(cue.scene)}
        if fade := cue.transition:
            table |= {"transition": self._transition(fade.shader), "seconds": _short(fade.length)}
        return table


def _place(position: float) -> float:
    """A take's reader refuses a place before the track."""
    return round(max(position, 0.0), 6)


def _short(number: float) -> float:
    return float(f"{number:.10g}")
