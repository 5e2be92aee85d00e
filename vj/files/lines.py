"""The line on which a TOML text has a key. The parser keeps no positions, so one more pass finds it."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

Keys = tuple[str | int, ...]

_STRING = r'"""(?:\\.|[^\\])*?"{3,5}|' + r"'''.*?'{3,5}|" + r'"(?:\\.|[^"\\])*+"|' + r"'[^']*'"
_NAME = rf"(?:{_STRING}|[\w.\- \t])++"
_STATEMENT = re.compile(rf"(?:\s|#[^\n]*)*+(?:(\[\[?)({_NAME})\]\]?|({_NAME})=)", re.DOTALL)
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[^\s\[\]{{}},#'\"]+|[^ \t\r]", re.DOTALL)


def line_of(text: str, keys: Keys) -> int | None:
    """Of the first place that has most of these keys. The text must be valid TOML."""
    most, line_start = 0, None
    for found, offset in _places(text):
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(found, keys, strict=False))))
        if shared > most:
            most, line_start = shared, offset
        if most == len(keys):
            break
    return None if line_start is None else text.count("\n", 0, line_start) + 1


def _places(text: str) -> Iterator[tuple[Keys, int]]:
    """Every table, key and item of a list, with its offset."""
    table: Keys = ()
    lengths: Counter[Keys] = Counter()
    offset = 0
    while statement := _STATEMENT.match(text, offset):
        offset = statement.end()
        if statement[3]:
            keys = (*table, *_names(statement[3]))
            yield keys, offset
            items, offset = _value(text, offset)
            yield from (((*keys, index), start) for index, start in enumerate(items))
            continue
        table, names = (), _names(statement[2])
        for count, name in enumerate(names, 1):
            table = (*table, name)
            lengths[table] += statement[1] == "[[" and count == len(names)
            table = (*table, lengths[table] - 1) if lengths[table] else table
        yield table, offset


def _value(text: str, offset: int) -> tuple[list[int], int]:
    """Where each of its items starts, and where it ends."""
    items: list[int] = []
    depth, item_is_due = 0, False
    for token in _TOKEN.finditer(text, offset):
        first = token[0][0]
        if first == "\n" and not depth:
            return items, token.end()
        if first not in "\n#":
            if item_is_due and first != "]":
                items.append(token.start())
            depth += (first in "[{") - (first in "]}")
            item_is_due = depth == 1 and first in "[,"
    return items, len(text)


@lru_cache(maxsize=256)
def _names(dotted: str) -> tuple[str, ...]:
    names, table = [], tomllib.loads(f"[{dotted}]")
    while table:
        ((name, table),) = table.items()
        names.append(name)
    return tuple(names)
