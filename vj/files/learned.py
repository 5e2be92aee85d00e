"""The maps that were learned, in a file that only vj needs to write."""

from pathlib import Path
from typing import Any

from vj.files.document import FORMAT, Document, Table
from vj.files.maps import Midi
from vj.files.places import user_folder
from vj.files.reading import Reading
from vj.files.saving import save_text
from vj.model.midi import MidiMap, Rank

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
    return list(_read().check(LearnedFile).midi.midi_maps(Rank.LEARNED)) if learned_path().exists() else []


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
    Document(learned_path(), "", {"midi": {"map": [table]}}).check(LearnedFile)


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


def _read() -> Document:
    return Document.read(learned_path(), Reading())


def _unchecked() -> _Unchecked:
    if not learned_path().exists():
        return _Unchecked()
    document = _read()
    return document.check(_Unchecked, document.data.get("midi", {}), ("midi",))


def _save(tables: list[Written]) -> None:
    import tomlkit

    midi = _unchecked().model_dump(exclude_defaults=True)
    text = tomlkit.dumps({"format": FORMAT, "midi": midi | {"map": tables}})
    save_text(learned_path(), f"# Learning rewrites this file, and keeps no comments.\n{text}")
