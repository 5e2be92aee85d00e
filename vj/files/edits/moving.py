"""The edit that lets a scene or a show be saved in another folder."""

import contextlib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from vj.files.edits import Toml
from vj.files.places import (
    EFFECT,
    MEDIA,
    MEDIA_SUFFIXES,
    SCENE,
    SHADER,
    TRANSITION,
    Kind,
    relative_to,
    track_named,
    written_name,
    written_path,
    written_track,
)


def move_file(file: Toml, old: Path, new: Path) -> None:
    """Rewrite each name that would lead somewhere else from the new folder."""
    # Each name takes a search on disk, and cues repeat them.
    renamed = cache(partial(_renamed, old=old, new=new))

    def walk(parent: Toml, keys: tuple[str, ...]) -> None:
        for key, value in list(parent.items() if isinstance(parent, Mapping) else enumerate(parent)):
            within = (*keys, key) if isinstance(key, str) else keys
            if isinstance(value, Mapping | list):
                walk(value, within)
            elif isinstance(value, str) and (name := renamed(str(value), within)) != value:
                parent[key] = name

    if old != new:
        walk(file, ())


def _renamed(name: str, keys: tuple[str, ...], old: Path, new: Path) -> str:
    if keys == ("track",):
        return written_track(track_named(old, name), new)
    if keys[-1] == "font":
        path = relative_to(old, name)
        return written_path(path, new) if path.is_file() else name
    if kind := _kind(name, keys):
        with contextlib.suppress(ValueError):
            return written_name(kind, kind.find(name, old), new)
    return name


def _kind(name: str, keys: tuple[str, ...]) -> Kind | None:
    if keys[-1] == "text":
        return None
    if "params" in keys or keys[0] == "media":
        return MEDIA if name.lower().endswith(MEDIA_SUFFIXES) else None
    if keys in (("effects",), ("effects", "shader")):
        return EFFECT
    if keys in (("cue", "transition"), ("cue", "transition", "name")):
        return TRANSITION
    if keys in (("scenes",), ("cue", "scene")) or keys[-1].endswith("/scene"):
        return SCENE
    return SHADER if keys == ("shader",) else None
