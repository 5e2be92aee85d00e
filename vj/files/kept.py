"""The last good version of something that was loaded from files."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from vj.files.reading import Lower, Reading
from vj.files.stamps import Stamp
from vj.model.problem import Failure


class Loaded(NamedTuple):
    """What a `Kept` holds, for another process to take over."""

    kind: str
    path: Path
    thing: Any
    stamps: dict[Path, Stamp]
    draft: str | None


@dataclass
class Kept[Thing]:
    load: Callable[[Reading], Thing]
    thing: Thing | None = None
    reading: Reading = field(default_factory=Reading)
    fault: str = ""
    draft: str | None = None
    _last_look: dict[Path, Stamp] = field(default_factory=dict)

    @property
    def is_changing(self) -> bool:
        return bool(self._last_look) and self._last_look != self.reading.stamps

    def get(self, lower: Lower | None) -> Thing:
        """Loads it only if it has none. Raises Failure."""
        return self.thing or self.fetch(lower)

    def fetch(self, lower: Lower | None, skim: Callable[[Reading], Thing] | None = None) -> Thing:
        """`skim` is a quicker way to load it, for this once. Raises Failure, and keeps what it had."""
        self.reading, self._last_look = Reading(lower, self.draft), {}
        try:
            self.thing = (skim or self.load)(self.reading)
        except Failure as error:
            self.fault = str(error)
            self.reading.watch_folders()
            raise
        self.fault = ""
        return self.thing

    def revise(self, draft: str | None, lower: Lower | None) -> None:
        """Load this text in place of the file's, or with None the file again. Raises Failure, unchanged."""
        trial = Kept(self.load, draft=draft)
        self.thing = trial.fetch(lower)
        self.reading, self.fault, self.draft, self._last_look = trial.reading, "", draft, {}

    def take_over(self, loaded: Loaded, aside: frozenset[Path]) -> None:
        """A save since then is noticed, unless a part is set aside: that save may be what did the harm."""
        self.thing, self.draft, self.reading.stamps = loaded.thing, loaded.draft, loaded.stamps
        if aside & {loaded.path, *loaded.stamps}:
            self.reading.stamps = self.reading.now()

    def saved_files(self) -> list[Path]:
        return [path for path, stamp in self._last_look.items() if stamp != self.reading.stamps[path]]

    def was_saved(self) -> bool:
        """Only once the files have stood still between two looks, as a save can take several steps."""
        before, self._last_look = self._last_look, self.reading.now()
        return self._last_look == before != self.reading.stamps


def good[Thing](things: dict[Path, Kept[Thing]]) -> dict[Path, Thing]:
    return {path: kept.thing for path, kept in things.items() if kept.thing is not None}
