"""Tracks, shows, folders and M3U lists, as one list of tracks and shows."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from urllib.parse import unquote

from vj.files.places import files_under, relative_to
from vj.files.reading import Reading
from vj.model.problem import Failure, Problem, failure, warn
from vj.model.show import DEMO_TRACK

SOUND_SUFFIXES = {
    *(".wav", ".wave", ".w64", ".aif", ".aiff", ".aifc", ".caf", ".flac", ".wv", ".ape", ".mka"),
    *(".ogg", ".oga", ".opus", ".mp3", ".mp2", ".m4a", ".m4b", ".aac", ".wma"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi"),
}
"""What is taken from a folder. A file that is named is tried whatever its suffix."""
MOST_ENTRIES, DEEPEST_LIST = 100_000, 32
_FILE_URL = re.compile(r"file:(?://(?:[^/:]*(?=/))?)?(?:/(?=[A-Za-z]:))?(.+)", re.IGNORECASE)


def is_show(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def playlist(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(entry for path in paths for entry in _entries(path))


def _entries(path: Path) -> list[Path]:
    if path == DEMO_TRACK:
        return [path]
    if not path.exists():
        raise failure("no such file", path)
    if entries := list(_Walk(path).tracks(path, ())):
        return entries
    raise failure("there are no tracks in it", path)


class _Walk:
    """Counts all that it meets, since lists of lists can name far more than they hold."""

    def __init__(self, top: Path) -> None:
        self._top, self._met = top, count()

    def tracks(self, path: Path, lists: tuple[Path, ...]) -> Iterator[Path]:
        self._meet()
        if path.is_dir():
            for track in sorted(_tracks_under(path), key=_natural_order):
                self._meet()
                yield track
        elif path.suffix.lower() in (".m3u", ".m3u8"):
            yield from self._listed(path, lists)
        else:
            yield path

    def _listed(self, path: Path, lists: tuple[Path, ...]) -> Iterator[Path]:
        if (itself := path.resolve()) in lists:
            raise failure("this list includes itself", path)
        if len(lists) > DEEPEST_LIST:
            raise failure(f"lists nest deeper than the limit of {DEEPEST_LIST}", path)
        try:
            names = _names_in(path)
        except Failure as error:
            if not lists:
                raise
            warn(f"skipping it: {error.problems[0].message}", path)
            return
        if len(names) > MOST_ENTRIES:
            raise self._too_many()
        for number, name in names:
            # No file's name has a NUL in it, and a URL can spell one.
            entry = relative_to(path.parent, name.replace("\0", "%00"))
            if entry.exists():
                yield from self.tracks(entry, (*lists, itself))
            else:
                self._meet()
                hint = "; save the list as UTF-8 (.m3u8)" if re.search("[\udc80-\udcff]", name) else ""
                Problem(f"skipping '{name}': no such file{hint}", path, number, "warning").report()

    def _meet(self) -> None:
        if next(self._met) > MOST_ENTRIES:
            raise self._too_many()

    def _too_many(self) -> Failure:
        return failure(f"it has more than the limit of {MOST_ENTRIES} entries", self._top)


def _tracks_under(folder: Path) -> Iterator[Path]:
    return (path for path in files_under(folder) if path.suffix.lower() in SOUND_SUFFIXES)


def _natural_order(path: Path) -> list[list[tuple[int, str]]]:
    """Track 2 comes before track 10."""
    pieces = (re.findall(r"(\d+)|(\D+)", part.casefold()) for part in path.with_suffix("").parts)
    return [[(int(digits), "") if digits else (1 << 64, text) for digits, text in part] for part in pieces]


def _names_in(path: Path) -> list[tuple[int, str]]:
    """Each with its line. It stops at one past the limit."""
    lines = enumerate(io.StringIO(Reading().read(path, "surrogateescape")), 1)
    names = ((number, line.strip().strip('"')) for number, line in lines)
    named = ((number, _unquoted(name)) for number, name in names if name and not name.startswith("#"))
    return list(islice(named, MOST_ENTRIES + 1))


def _unquoted(name: str) -> str:
    return unquote(url[1], errors="surrogateescape") if (url := _FILE_URL.match(name)) else name
