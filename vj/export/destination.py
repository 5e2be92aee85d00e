"""Where an export goes. It is written under a hidden name, and takes its own only when it is finished."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from vj.files.saving import drafting, free_name, put_in_place, refuse_to_overwrite
from vj.model.problem import failure, warn

FEWEST_FREE_BYTES = 1 << 16
_NUMBER = re.compile(r"%0?(\d{0,2})d")


class Destination:
    """One file."""

    def __init__(self, path: Path, force: bool) -> None:
        self.path, self._force = path, force

    def check(self) -> None:
        """What can be known before the track is even analysed."""
        with drafting(self.path) as draft:
            self._check_name(self.path)
            draft.write_bytes(bytes(FEWEST_FREE_BYTES))

    def check_against(self, numbers: range, sources: Iterable[Path], likely_bytes: float) -> None:
        """`numbers` are the frames', and `sources` the files that the export is made from."""
        sources = [source for source in sources if source.exists()]
        for path in filter(os.path.lexists, self._paths(numbers)):
            if path.exists() and any(map(path.samefile, sources)):
                raise failure("the export is made from it, so it cannot be the output too", path)
            self._check_name(path)
        if (free := shutil.disk_usage(self.path.parent).free) < likely_bytes:
            sizes = f"it may take {likely_bytes / 1e9:.2f} GB, and {free / 1e9:.2f} GB are free"
            warn(f"the disk may fill up: {sizes}", self.path)

    def keep(self, draft: Path, numbers: range) -> Path:
        """A file that has taken the name meanwhile is not replaced either."""
        put_in_place(draft, path := self.path if self._force else free_name(self.path))
        return path

    def keep_unfinished(self, draft: Path, numbers: range) -> Path:
        put_in_place(draft, path := free_name(self.path.with_stem(f"{self.path.stem}-unfinished")))
        return path

    def _paths(self, numbers: range) -> Iterable[Path]:
        return [self.path]

    def _check_name(self, path: Path) -> None:
        if path.is_dir():
            raise failure("it is a folder", path)
        refuse_to_overwrite(path, self._force)


class Numbered(Destination):
    """A file for each frame. Its number stands in place of %05d, or else at the end of the name."""

    def __init__(self, path: Path, force: bool) -> None:
        super().__init__(path if _NUMBER.search(path.name) else path.with_stem(f"{path.stem}-%05d"), force)

    def keep(self, draft: Path, numbers: range) -> Path:
        if not self._force and any(map(os.path.lexists, self._paths(numbers))):
            return self._keep_apart(draft, numbers, "finished")
        self._move(draft, numbers, self.path.parent)
        return self.path

    def keep_unfinished(self, draft: Path, numbers: range) -> Path:
        return self._keep_apart(draft, numbers, "unfinished")

    def _keep_apart(self, draft: Path, numbers: range, name: str) -> Path:
        self._move(draft, numbers, draft)
        return draft.rename(free_name(self.path.with_name(name))) / self.path.name

    def _move(self, draft: Path, numbers: range, folder: Path) -> None:
        # From the last, as a name such as %d.png gives a frame the draft name of a later one.
        for index, number in reversed(list(enumerate(numbers))):
            put_in_place(draft / f"{index}.png", folder / self._name(number))

    def _paths(self, numbers: range) -> Iterable[Path]:
        return (self.path.with_name(self._name(number)) for number in numbers)

    def _name(self, number: int) -> str:
        return _NUMBER.sub(lambda found: str(number).zfill(int(found[1] or 0)), self.path.name, count=1)
