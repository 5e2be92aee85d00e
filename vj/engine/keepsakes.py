"""What a show has loaded, left with the minder. A restart then needs no file to be whole, or there."""

import base64
import gzip
import io
import pickle
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from vj.engine.lifeline import lifeline
from vj.files.config import Config
from vj.files.kept import Loaded
from vj.files.learned import learned_maps
from vj.files.library import Library, Pool
from vj.model.midi import Rank
from vj.model.problem import Failure

_LOADED, _POOL, _DROPPED = "loaded ", "pool", "dropped "


def once[Thing](name: str, make: Callable[[], Thing]) -> Thing:
    """Made in the first life, and the same in every later one."""
    if name in lifeline.handed_on:
        return cast(Thing, _taken(name))
    _leave(name, thing := make())
    return thing


def lasting_config(load: Callable[[], Config]) -> Config:
    """Of all that is in it, only what is learned changes during a show."""
    config = once("config", load)
    if not lifeline.state:
        return config
    try:
        written = (each for each in config.midi if each.rank != Rank.LEARNED)
        return replace(config, midi=(*written, *learned_maps()))
    except Failure as error:
        error.report()
        return config


def lasting_entries(find: Callable[[], tuple[Path, ...]]) -> tuple[Path, ...]:
    """The running order, with all that has been dropped into it."""
    entries = once("entries", find)
    for after, dropped in _all_taken(_DROPPED):
        if after in entries:
            place = entries.index(after) + 1
            entries = *entries[:place], *dropped, *entries[place:]
    return entries


def leave_entries(entries: tuple[Path, ...]) -> None:
    """In place of those that were found, as a take may name the first."""
    _leave("entries", entries)


def leave_dropped(after: Path, dropped: Sequence[Path]) -> None:
    _leave(f"{_DROPPED}{time.time_ns()}", (after, dropped))


class Keepsakes:
    def __init__(self) -> None:
        self._left: dict[str, object] = {}

    def leave(self, library: Library) -> None:
        """Whatever is new. The pool comes last, and so says that the rest is there."""
        for loaded in library.loaded():
            name = f"{_LOADED}{loaded.kind} {loaded.path}"
            if self._left.get(name) is not loaded.thing:
                self._left[name] = loaded.thing
                _leave(name, loaded)
        _leave(_POOL, library.pool)


def last_library() -> tuple[Pool, list[Loaded]] | None:
    if _POOL not in lifeline.handed_on:
        return None
    return _taken(_POOL), _all_taken(_LOADED)


def _leave(name: str, thing: object) -> None:
    # Through a file, as each write lets the picture have the interpreter while a long show is pickled.
    with gzip.open(packed := io.BytesIO(), "wb", compresslevel=1) as file:
        pickle.dump(thing, file)
    lifeline.say(**{name: base64.b64encode(packed.getvalue()).decode()})


def _taken(name: str) -> Any:
    return pickle.loads(gzip.decompress(base64.b64decode(lifeline.handed_on[name])))


def _all_taken(prefix: str) -> list[Any]:
    """In the order in which they were first left."""
    return [_taken(name) for name in lifeline.handed_on if name.startswith(prefix)]
