"""Edits to a show's cues."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from vj.files.edits import Edit, Toml, inline
from vj.files.grid import pinned_table
from vj.files.places import SCENE, TRANSITION, written_name
from vj.files.show import written_position
from vj.model.grid import Grid
from vj.model.position import Position
from vj.model.show import Cue, Transition

Mark = tuple[Position, int | None]
"""A cue as the timeline knows it: where it is written, and the layer whose scene it changes, if any."""


def add(show: Toml, cues: Iterable[Cue], folder: Path) -> None:
    """Each takes the place of a scene that is cued there."""
    cued = {mark: table for table in show.get("cue", []) for mark in _marks(table)}
    name_of = cache(partial(written_name, SCENE, folder=folder))
    for cue in cues:
        assert cue.scene
        name = name_of(cue.scene)
        if (there := cued.get((cue.at, cue.layer))) is not None:
            if (key := f"layer/{cue.layer}/scene") in there.get("set", ()):
                there["set"][key] = name
            else:
                there["scene"] = name
            continue
        tables = show.setdefault("cue", tomlkit.aot())
        table = tomlkit.table() if isinstance(tables, AoT) else tomlkit.inline_table()
        table.update({"at": str(cue.at), **({"layer": cue.layer} if cue.layer > 1 else {}), "scene": name})
        write_transition(table, cue.transition, folder)
        tables.append(table)


def adopt(show: Toml, cues: Sequence[Cue], folder: Path) -> None:
    """Write the autopilot's cues, unless an edit that came just before has."""
    written = {mark for table in show.get("cue", []) for mark in _marks(table)}
    if written.isdisjoint((cue.at, cue.layer) for cue in cues):
        add(show, cues, folder)


def move(show: Toml, mark: Mark, to: Position) -> None:
    """A ramp's `until` goes along, where it is counted as the cue is."""
    for table in _tables(show, mark):
        table["at"] = str(to)
        until = (
            written_position(table["ramp"]["until"].unwrap()) if "until" in table.get("ramp", ()) else None
        )
        if until and until.unit == mark[0].unit == to.unit:
            table["ramp"]["until"] = str(replace(until, value=until.value + to.value - mark[0].value))


def set_transition(show: Toml, mark: Mark, transition: Transition | None, folder: Path) -> None:
    for table in _tables(show, mark):
        if "scene" in table:
            write_transition(table, transition, folder)


def delete(show: Toml, mark: Mark) -> None:
    tables = show.get("cue", [])
    for index in reversed([index for index, table in enumerate(tables) if mark in _marks(table)]):
        gone = tables[index]
        del tables[index]
        if not isinstance(tables, AoT):
            continue
        # To the parser, the comment over the next cue is the end of this one.
        lines = (gone.trivia.indent + gone.as_string()).splitlines(keepends=True)
        comments = [line for line in lines if line.lstrip().startswith("#")]
        if comments and index < len(tables):
            tables[index].trivia.indent = "".join(comments) + tables[index].trivia.indent
        else:
            for comment in comments:
                show.add(tomlkit.comment(comment.strip()[1:].strip()))


def keeping_pool(show: Toml, edit: Edit) -> None:
    """Pads go by the pool's numbers, so the pool is written out if the edit would change them."""
    before = _pool(show)
    edit(show)
    if _pool(show)[: len(before)] != before:
        listed = show.setdefault("scenes", tomlkit.array())
        listed.extend([name for name in before if name not in listed])


def set_pool(show: Toml, scenes: Iterable[Path], folder: Path) -> None:
    show["scenes"] = [written_name(SCENE, scene, folder) for scene in scenes]


def pin(show: Toml, grid: Grid) -> None:
    table = pinned_table(grid)
    if "grid" not in show:
        show["grid"] = inline(table)
        return
    for key in [key for key in show["grid"] if key not in table]:
        del show["grid"][key]
    show["grid"].update(table)


def _pool(show: Toml) -> list[str]:
    """The names, as they are written."""
    names = list(show.get("scenes", ()))
    for table in show.get("cue", ()):
        names += [table.get("scene")] * (table.get("layer", 1) == 1)
        names.append(table.get("set", {}).get("layer/1/scene"))
    return list(dict.fromkeys(str(name) for name in names if name))


def _tables(show: Toml, mark: Mark) -> list[Toml]:
    return [table for table in show.get("cue", []) if mark in _marks(table)]


def _marks(table: Toml) -> list[Mark]:
    layers = [
        int(found[1]) for key in table.get("set", ()) if (found := re.fullmatch(r"layer/(\d)/scene", key))
    ]
    layers += [int(table.get("layer", 1))] * ("scene" in table)
    at = written_position(table["at"].unwrap())
    return [(at, layer) for layer in layers] or [(at, None)]


def write_transition(table: Toml, transition: Transition | None, folder: Path) -> None:
    if transition:
        name = written_name(TRANSITION, transition.shader, folder)
        table["transition"] = inline(
            {"name": name, "beats" if transition.in_beats else "seconds": transition.length}
        )
    else:
        table.pop("transition", None)
