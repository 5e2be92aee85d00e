"""The running order. It keeps the present track and the next one loaded, and passes over bad ones."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vj.engine.keepsakes import leave_dropped
from vj.engine.loading import Loading
from vj.model.problem import Failure
from vj.model.show import Repertoire


class Crate:
    """A slot counts tracks from the first. With `repeat` it counts on, round the list."""

    def __init__(self, entries: Sequence[Path], repeat: bool, limit_gb: float) -> None:
        self._entries, self._repeat, self._limit_gb = list(entries), repeat, limit_gb
        self._loaded: dict[Path, Loading] = {}
        self._bad: dict[Path, Path] = {}
        """For each entry that failed, the sound that it then named."""
        self.repertoire = Repertoire({}, {})

    def __len__(self) -> int:
        return len(self._entries)

    def get(self, slot: int, check: bool = False) -> Loading:
        """Starts to load it if need be. With `check`, also if its tape has gone from the cache."""
        return self.load(self._entry(slot), check)

    def insert(self, slot: int, entries: Sequence[Path]) -> int:
        """After this slot. Returns the slot of the first."""
        leave_dropped(self._entry(slot), entries)
        index = slot % len(self._entries) + 1
        self._entries[index:index] = entries
        self._bad = {entry: sound for entry, sound in self._bad.items() if entry not in entries}
        return index

    def unload(self, entry: Path) -> None:
        self._loaded.pop(entry).close()

    def load(self, entry: Path, check: bool = False) -> Loading:
        loading, sound = self._loaded.get(entry), self._sound(entry)
        is_same = loading and (loading.sound is sound or loading.sound.absolute() == sound.absolute())
        if not (loading and is_same) or (check and loading.is_lost):
            if loading:
                loading.close()
            spare = [each.reel.stem for each in self._loaded.values()]
            loading = self._loaded[entry] = Loading(entry, sound, self._limit_gb, spare)
        return loading

    def step(self, slot: int, direction: int) -> int | None:
        """The nearest slot that way whose track is not known to be bad."""
        slots = (slot + direction * count for count in range(1, len(self._entries) + 1))
        within = (each for each in slots if self._repeat or 0 <= each < len(self._entries))
        return next((each for each in within if not self._is_bad(each)), None)

    def reject(self, slot: int, fault: Failure) -> None:
        if not self._is_bad(slot):
            self._bad[self._entry(slot)] = self._sound(self._entry(slot))
            for problem in fault.problems:
                replace(problem, message=f"{problem.message}; skipping it", severity="warning").report()

    def keep_only(self, *slots: int) -> None:
        for entry in self._loaded.keys() - set(map(self._entry, slots)):
            self.unload(entry)

    def _is_bad(self, slot: int) -> bool:
        entry = self._entry(slot)
        return entry in self._bad and self._bad[entry] == self._sound(entry)

    def _sound(self, entry: Path) -> Path:
        return self.repertoire.shows[entry].track or entry if entry in self.repertoire.shows else entry

    def _entry(self, slot: int) -> Path:
        return self._entries[slot % len(self._entries)]
