"""Changes to GLSL text that leave every line on its own number, so that errors keep their place."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from vj.model.shader import Code, Origin

WORD = re.compile(r"\b[A-Za-z_]\w*")

_BLOCK, _LINE, _LONG_LINE = r"/\*.*?(?:\*/|\Z)", r"//[^\n]*", r"//(?:\\\n|[^\n])*+"


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


@lru_cache(maxsize=32)
def uncommented(text: str, long_comments: bool = False) -> str:
    """Of the same length, with continued lines joined, since GLSL has no `\\` before version 420.

    With `long_comments`, as in WebGL 2, a `\\` also carries a comment on to the next line.
    """
    comment = re.compile(f"{_LONG_LINE if long_comments else _LINE}|{_BLOCK}", re.DOTALL)

    def replacement(found: re.Match[str]) -> str:
        if not found[0].startswith(("#", "\\")):
            return blank(found[0])
        line, breaks = comment.sub(" ", found[0]).replace("\\\n", ""), found[0].count("\n")
        return line.ljust(len(found[0]) - breaks) + "\n" * breaks

    one_line = rf"(?:#|\\\n)(?:{comment.pattern}|\\\n|[^\n])*+"
    return re.sub(f"{comment.pattern}|{one_line}", replacement, text, flags=re.DOTALL)


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Of edits that overlap, the first is made."""
    pieces, done = [], 0
    for start, end, new in sorted(set(edits)):
        if start >= done:
            pieces += [text[done:start], new, "\n" * text.count("\n", start, end)]
            done = end
    return "".join(pieces) + text[done:]


def joined(*codes: Code) -> Code:
    """Each must end with its line's end."""
    origins: list[Origin] = []
    lines = 0
    for code in codes:
        origins += (origin._replace(first=origin.first + lines) for origin in code.origins)
        lines += code.text.count("\n")
    return Code("".join(code.text for code in codes), tuple(origins))
