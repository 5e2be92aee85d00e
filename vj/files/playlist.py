"""Tracks, shows, folders and M3U lists, as one list of tracks and shows."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from vj.files.places import relative_to
from vj.files.reading import Reading
from vj.model.problem import Problem, failure
from vj.model.show import DEMO_TRACK

SOUND_SUFFIXES = {
    *(".wav", ".wave", ".w64", ".aif", ".aiff", ".aifc", ".caf", ".flac", ".wv", ".ape", ".mka"),
    *(".ogg", ".oga", ".opus", ".mp3", ".mp2", ".m4a", ".m4b", ".aac", ".wma"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi"),
}
"""What is taken from a folder. A file that is named is tried whatever its suffix."""


def is_show(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def playlist(paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(entry for path in paths for entry in _entries(path, ()))


def _entries(path: Path, lists: tuple[Path, ...]) -> list[Path]:
    if path == DEMO_TRACK:
        return [path]
    if not os.path.exists(path):  # noqa: PTH110 (it takes any name)
        raise failure("no such file", path)
    if path.is_dir():
        entries = sorted(_tracks_under(path), key=_natural_order)
    elif path.suffix.lower() in (".m3u", ".m3u8"):
        entries = list(_listed(path, lists))
    else:
        return [path]
    if not entries:
        raise failure("there are no tracks in it", path)
    return entries


def _tracks_under(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SOUND_SUFFIXES and not hidden and path.is_file():
            yield path


def _natural_order(path: Path) -> list[list[tuple[int, str]]]:
    """Track 2 comes before track 10."""
    pieces = (re.findall(r"(\d+)|(\D+)", part.casefold()) for part in path.with_suffix("").parts)
    return [[(int(digits), "") if digits else (1 << 64, text) for digits, text in part] for part in pieces]


def _listed(path: Path, lists: tuple[Path, ...]) -> Iterator[Path]:
    if path.resolve() in lists:
        raise failure("this list includes itself", path)
    for number, line in enumerate(Reading().read(path, "surrogateescape").split("\n"), 1):
        name = line.strip().strip('"')
        if not name or name.startswith("#"):
            continue
        if name.startswith("file:"):
            name = re.sub(r"^/(?=[A-Za-z]:)", "", unquote(urlsplit(name).path))
        entry = relative_to(path.parent, name)
        if os.path.exists(entry):  # noqa: PTH110
            yield from _entries(entry, (*lists, path.resolve()))
        else:
            hint = "; save the list as UTF-8 (.m3u8)" if re.search("[\udc80-\udcff]", name) else ""
            Problem(f"skipping '{name}': no such file{hint}", path, number, "warning").report()
