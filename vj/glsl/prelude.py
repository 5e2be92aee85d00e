"""What vj declares ahead of a shader. Only what the text uses goes in, since the rest would cost time."""

import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from pathlib import Path

from vj.glsl.declarations import declarations
from vj.glsl.text import uncommented

Prelude = Mapping[str, str]
"""Declarations by the name that they declare, each on one line."""

_USE = re.compile(r"(?<![.\w])([A-Za-z_]\w*)(\(?)")


def prelude_text(name: str) -> str:
    return (Path(__file__).with_name("preludes") / f"{name}.glsl").read_text("utf-8")


@cache
def prelude(*names: str) -> Prelude:
    """From files in `preludes/`, where an empty line ends what belongs to one name."""
    paragraphs = (paragraph for name in names for paragraph in prelude_text(name).split("\n\n"))
    lines = filter(None, (" ".join(uncommented(paragraph).split()) for paragraph in paragraphs))
    return {
        line.split()[1] if line.startswith("struct") else declarations(line)[0].name: line for line in lines
    }


def needed(offered: Prelude, words: Collection[str], taken: Collection[str]) -> dict[str, str]:
    """What the words need, each after what it needs, but for the names that the shader has `taken`."""
    found: dict[str, str] = {}
    seen = set(taken)

    def add(name: str) -> None:
        if name in offered and name not in seen:
            seen.add(name)
            for word, call in _uses(offered[name]):
                # A call to `mix` is no use of an input with that name.
                if not call or f"{word}(" in offered.get(word, ""):
                    add(word)
            found[name] = offered[name]

    for name in offered:
        if name in words:
            add(name)
    return found


@lru_cache(1024)
def _uses(line: str) -> tuple[tuple[str, str], ...]:
    own = {each.name for each in declarations(line)}
    return tuple(use for use in dict.fromkeys(_USE.findall(line)) if use[0] not in own)
