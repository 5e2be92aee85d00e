"""Edits to the parameters and effects of a scene, or of a show's master."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from vj.files.edits import Toml, inline
from vj.files.places import EFFECT, written_name
from vj.model.control import Control
from vj.model.scene import LFOS, Modulation

Written = dict[str, Any]
_MODULATION = ("by", "amount", "beats")


def add_effect(file: Toml, shader: Path, folder: Path) -> None:
    with _effects(file) as effects:
        names = (f"{shader.stem}{number}" if number > 1 else shader.stem for number in count(1))
        name = next(name for name in names if name not in map(_id, effects))
        effects.append(
            {"shader": written_name(EFFECT, shader, folder)} | ({"id": name} if name != shader.stem else {})
        )


def remove_effect(file: Toml, name: str) -> None:
    """With the knobs that lead to it."""
    with _effects(file) as effects:
        effects[:] = [effect for effect in effects if _id(effect) != name]
    if any(knob.startswith(f"effect/{name}/") for knob in file.get("knobs", ())):
        file["knobs"] = [knob for knob in file["knobs"] if not knob.startswith(f"effect/{name}/")]


def move_effect(file: Toml, name: str, by: int) -> None:
    with _effects(file) as effects:
        # A click can come after the one that removed it.
        for index in [index for index, effect in enumerate(effects) if _id(effect) == name]:
            effects.insert(max(index + by, 0), effects.pop(index))


def modulate(file: Toml, key: str, modulation: Modulation | None) -> None:
    """`key` is the scene's, of a whole parameter or of an effect's mix."""
    written: Written = (
        {"by": modulation.source, "amount": float(f"{modulation.amount:.4g}")} if modulation else {}
    )
    if modulation and modulation.source in LFOS:
        written["beats"] = modulation.beats
    _change(file, key, _MODULATION, written)


def set_values(file: Toml, values: Mapping[str, object]) -> None:
    for key, value in values.items():
        _change(file, key, ("value",), {"value": value})


def as_written(control: Control, value: float) -> object:
    """As a person would write it in a file."""
    if control.choices or control.values:
        return (control.values or control.choices)[int(value)]
    if control.kind == "switch":
        return bool(value)
    return int(value) if control.kind == "whole" else float(f"{value:.5g}")


def set_text(file: Toml, key: str, words: str) -> None:
    """Of the image input with this key, which shows a text. Its font stays."""
    if "media" in file and not key.startswith("effect/"):
        file["media"]["text"] = words
    else:
        _change(file, key, ("text",), {"text": words})


def _change(file: Toml, key: str, fields: tuple[str, ...], written: Written) -> None:
    def change(table: Toml, name: str) -> None:
        # What is written for a single component would override what is written for the whole.
        for each in dict.fromkeys([*(old for old in table if old.startswith(f"{name}/")), name]):
            old = table.get(each)
            old = dict(old) if isinstance(old, Mapping) else {} if old is None else {"value": old}
            new = {field: old[field] for field in old if field not in fields} | (
                written if each == name else {}
            )
            if new:
                table[each] = new["value"] if new.keys() == {"value"} else inline(new)
            else:
                table.pop(each, None)

    if not key.startswith("effect/"):
        change(file.setdefault("params", tomlkit.table()), key)
        return
    _, name, *rest = key.split("/")
    with _effects(file) as effects:
        for effect in (effect for effect in effects if _id(effect) == name):
            change(effect if rest == ["mix"] else effect.setdefault("params", {}), rest[-1])


@contextmanager
def _effects(file: Toml) -> Iterator[list[Toml]]:
    """Each as a table. `[[effects]]` tables stay so, with their comments."""
    written = file.get("effects", [])
    if isinstance(written, tomlkit.items.AoT):
        yield (effects := list(written))
        tables = tomlkit.aot()
        for effect in effects:
            tables.append(effect)
        file["effects"] = tables
        return
    yield (effects := [{"shader": str(each)} if isinstance(each, str) else each.unwrap() for each in written])
    shortest = ({key: value for key, value in effect.items() if value != {}} for effect in effects)
    items = [effect["shader"] if effect.keys() == {"shader"} else inline(effect) for effect in shortest]
    array = tomlkit.array()
    array.extend(items)
    file["effects"] = array.multiline(len(array.as_string()) > 90)


def _id(effect: Toml) -> str:
    shader = Path(str(effect["shader"]).replace("\\", "/"))
    return str(effect.get("id") or (shader.stem if shader.suffix.lower() in EFFECT.suffixes else shader.name))
