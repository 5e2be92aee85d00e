"""Changes to the text of scenes, shows and config, which leave the user's comments and layout alone.

An edit changes a parsed file in place. `folder` is the one that the file's names are relative to.
"""

from collections.abc import Callable, Mapping
from typing import Any

import tomlkit

Toml = Any
"""A tomlkit document or table."""
Edit = Callable[[Toml], None]


def edited(text: str, *edits: Edit) -> str:
    document = tomlkit.parse(text)
    for edit in edits:
        edit(document)
    return tomlkit.dumps(document)


def inline(value: object) -> Any:
    """As it is written on one line."""
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: inline(each) for key, each in value.items()})
        return table
    return value
