"""What vj declares ahead of a shader. Only what the text uses goes in, since the rest would cost time."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib.resources import files

from vj.glsl.declarations import declarations
from vj.glsl.text import WORD, uncommented

Prelude = Mapping[str, str]
"""Declarations by the name that they declare, each on one line, and after those that it needs."""


@cache
def prelude(*names: str) -> Prelude:
    """From files in `preludes/`, where an empty line ends what belongs to one name."""
    text = "\n\n".join((files("vj.glsl") / "preludes" / f"{name}.glsl").read_text("utf-8") for name in names)
    lines = filter(None, (" ".join(uncommented(paragraph).split()) for paragraph in text.split("\n\n")))
    return {
        line.split()[1] if line.startswith("struct") else declarations(line)[0].name: line for line in lines
    }


def needed(offered: Prelude, words: Iterable[str], taken: Collection[str]) -> dict[str, str]:
    """What the words need, and what that needs, but for the names that the shader has `taken` itself."""
    found: set[str] = set()
    waiting = set(words)
    while waiting := {word for word in waiting - found if word in offered and word not in taken}:
        found |= waiting
        waiting = {word for name in waiting for word in WORD.findall(offered[name])}
    return {name: line for name, line in offered.items() if name in found}
