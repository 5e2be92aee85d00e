"""One text from a shader and its `#include`s, with the origin of every line."""

import os
import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Protocol

from vj.glsl.declarations import Declared, declarations
from vj.glsl.text import WORD, joined, uncommented
from vj.model.media import Media
from vj.model.problem import failure
from vj.model.shader import Code, Origin

DEEPEST_INCLUDE = 32

_ODD_SPACE = re.compile(r"[\0\f\v\xa0\u2000-\u200d\u2028\u2029\u3000\ufeff\ud800-\udfff]")
_DIRECTIVE = re.compile(
    r"^[ \t]*#[ \t]*(include|version|line|define|if|ifdef|ifndef|endif)\b(.*)", re.MULTILINE
)
_NAME = re.compile(r'"([^"]+)"|<([^>]+)>')


class Reader(Protocol):
    def read(self, path: Path) -> str: ...

    def find(self, name: str, beside: Path) -> Path:
        """The file that an `#include` in `beside` names. Raises ValueError if there is none."""

    def exists(self, path: Path) -> bool:
        """For a file that a shader may have beside it. Its coming or going reloads the shader."""

    def media(self, name: str, beside: Path) -> Media:
        """The picture or clip that a shader in `beside` names. Raises ValueError if there is none."""


@dataclass(frozen=True)
class Source:
    code: Code
    """With spaces for its comments, since drivers refuse some of the characters that people write in them."""
    commented: str
    """The same, character for character, with the comments."""
    version: str = ""
    """What followed `#version`."""

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(WORD.findall(self.code.text))

    @cached_property
    def declared(self) -> tuple[Declared, ...]:
        return declarations(self.code.text)

    @cached_property
    def taken(self) -> frozenset[str]:
        """The names that it surely declares for the whole shader."""
        shared = (each for each in self.declared if each.role in ("global", "function"))
        return frozenset(each.name for each in shared if not each.conditional)

    @cached_property
    def _line_ends(self) -> list[int]:
        return [end.start() for end in re.finditer("\n", self.code.text)]

    def place(self, offset: int) -> tuple[Path, int]:
        return self.code.locate(bisect_left(self._line_ends, offset) + 1)[:2]

    def then(self, other: Source) -> Source:
        return Source(joined(self.code, other.code), self.commented + other.commented)


def expand(path: Path, text: str, reader: Reader, part: str = "", long_comments: bool = False) -> Source:
    """`text` is that of the file, or of a part of it. Each file is included once."""
    expansion = _Expansion(reader, part, long_comments)
    expansion.add((path,), text)
    code = Code("".join(expansion.code), tuple(expansion.origins))
    return Source(code, "".join(expansion.commented), expansion.version)


class _Expansion:
    def __init__(self, reader: Reader, part: str, long_comments: bool) -> None:
        self.code: list[str] = []
        self.commented: list[str] = []
        self.origins: list[Origin] = []
        self.version = ""
        self._reader, self._part, self._long_comments, self._next_line = reader, part, long_comments, 1
        self._seen: set[str] = set()
        self._macros: set[str] = set()
        self._real = cache(os.path.realpath)

    def add(self, chain: tuple[Path, ...], text: str) -> None:
        self._seen.add(self._real(chain[-1]))
        text = _ODD_SPACE.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")) + "\n"
        # A last line that ends in a backslash must not swallow what follows the file.
        text += "\n" * text.endswith("\\\n")
        code = uncommented(text, self._long_comments)
        start, line, depth = 0, 1, 0
        for directive in _DIRECTIVE.finditer(code):
            word, argument = directive[1], directive[2].strip()
            depth += word.startswith("if") - (word == "endif")
            if word.startswith("if") or word == "endif" or (word == "define" and self._is_new(argument)):
                continue
            line = self._append(code[start : directive.start()], text[start : directive.start()], chain, line)
            start = directive.start() if word == "define" else directive.end()
            if word == "define":
                # Some drivers let a macro be defined again, and the later one holds.
                self._insert(f"#undef {_macro(argument)}", chain, line)
            elif word == "include":
                self._include(argument, chain, line, conditional=depth > 0)
            elif word == "version" and len(chain) == 1:
                self.version = argument
        self._append(code[start:], text[start:], chain, line)

    def _is_new(self, definition: str) -> bool:
        known = len(self._macros)
        self._macros.add(_macro(definition))
        return len(self._macros) > known

    def _insert(self, directive: str, chain: tuple[Path, ...], line: int) -> None:
        self._append(f"{directive}\n", f"{directive}\n", chain, line)

    def _append(self, code: str, text: str, chain: tuple[Path, ...], line: int) -> int:
        """Returns the line of the file on which the text ends."""
        self.origins.append(Origin(self._next_line, chain[-1], line, self._part if len(chain) == 1 else ""))
        self.code.append(code)
        self.commented.append(text)
        self._next_line += code.count("\n")
        return line + code.count("\n")

    def _include(self, argument: str, chain: tuple[Path, ...], line: int, conditional: bool) -> None:
        try:
            if not (name := _NAME.fullmatch(argument)):
                raise ValueError('write an include as #include "file.glsl"')
            path = self._reader.find(name[1] or name[2], chain[-1])
        except ValueError as error:
            if not conditional:
                raise failure(str(error), chain[-1], line) from None
            # Only the driver knows whether this side of the #if is taken.
            self._insert(f"#error {' '.join(re.findall(r'[A-Za-z0-9_.]+', str(error)))}", chain, line)
            return
        if self._real(path) in map(self._real, chain):
            raise failure(
                f"include loop: {' > '.join(each.name for each in (*chain, path))}", chain[-1], line
            )
        if len(chain) > DEEPEST_INCLUDE:
            raise failure(f"includes nest deeper than the limit of {DEEPEST_INCLUDE}", chain[-1], line)
        if self._real(path) not in self._seen:
            self.add((*chain, path), self._reader.read(path))


def _macro(definition: str) -> str:
    return name[0] if (name := WORD.match(definition)) else ""
