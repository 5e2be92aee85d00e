"""The maps that were learned, in a file that only vj needs to write."""

from pathlib import Path
from typing import Any

lazy import tomlkit

from vj.files.document import FORMAT, Document, Table
from vj.files.maps import Midi
from vj.files.places import SCENE, user_folder, written_name
from vj.files.reading import Reading
from vj.files.saving import save_text
from vj.model.midi import MidiMap, Rank
from vj.model.problem import Failure, warn

Written = dict[str, Any]
"""One `[[midi.map]]` table."""

_SOURCE_KEYS = ("device", "channel", "cc", "note", "bend", "shift")


class LearnedFile(Table):
    midi: Midi = Midi.model_construct()


class _Unchecked(Table):
    map: list[Written] = []
    leds: Written = {}


def learned_path() -> Path:
    return user_folder() / "midi" / "learned.toml"


def learned_maps() -> list[MidiMap]:
    """One whose scene has gone, as on a stick that is not plugged in, is passed over."""
    midi, maps = _unchecked(), list[MidiMap]()
    for table in midi.map:
        try:
            maps += _checked({"map": [table], "leds": midi.leds}).midi_maps(Rank.LEARNED)
        except Failure as error:
            warn(f"passing over {'  '.join(described(table))}: {error.problems[0].message}", learned_path())
    return maps


def learned_tables() -> list[Written]:
    """As written, so that a map can still be forgotten once its scene is gone."""
    return _unchecked().map


def described(table: Written) -> list[str]:
    """Where it leads, its device and its control."""
    source = " ".join(f"{key} {table[key]}" for key in ("channel", "cc", "note") if key in table)
    sends = f" = {table['value']}" if "value" in table else ""
    return [f"{table.get('to')}{sends}", str(table.get("device", "")), source + " bend" * ("bend" in table)]


def check_table(table: Written) -> None:
    """Raises Failure if it could not be read back."""
    _checked({"map": [table]})


def lasting(value: object) -> object:
    """A scene's path as its name where that finds it, since the bundle moves when vj is installed again."""
    is_path = isinstance(value, str) and Path(value).is_absolute()
    return written_name(SCENE, Path(str(value)), learned_path().parent) if is_path else value


def remember(table: Written) -> None:
    """In place of whatever the same knob had learned."""
    others = [old for old in learned_tables() if any(old.get(key) != table.get(key) for key in _SOURCE_KEYS)]
    _save([*others, table])


def forget(address: str | None) -> int:
    """The maps to this address, or with None all. Returns how many there were."""
    tables = learned_tables()
    kept = [table for table in tables if address not in (None, table.get("to"))]
    if kept != tables:
        _save(kept)
    return len(tables) - len(kept)


def forget_table(table: Written) -> None:
    _save([other for other in learned_tables() if other != table])


def _checked(midi: Written) -> Midi:
    return Document(learned_path(), "", {"midi": midi}).check(LearnedFile).midi


def _unchecked() -> _Unchecked:
    if not learned_path().exists():
        return _Unchecked()
    document = Document.read(learned_path(), Reading())
    return document.check(_Unchecked, document.data.get("midi", {}), ("midi",))


def _save(tables: list[Written]) -> None:
    midi = _unchecked().model_dump(exclude_defaults=True)
    text = tomlkit.dumps({"format": FORMAT, "midi": midi | {"map": tables}})
    save_text(learned_path(), f"# Learning rewrites this file, and keeps no comments.\n{text}")
