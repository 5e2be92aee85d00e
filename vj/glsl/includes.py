"""One text from a shader and its `#include`s, with the origin of every line."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from vj.model.problem import failure
from vj.model.shader import Origin

DEEPEST_INCLUDE = 32

_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(include|version|line)\b[ \t]*(.*?)[ \t]*$", re.MULTILINE)
_NAME = re.compile(r'"([^"]+)"|<([^>]+)>')


class Reader(Protocol):
    def read(self, path: Path) -> str: ...

    def find(self, name: str, beside: Path) -> Path:
        """The file that an `#include` in `beside` names. Raises ValueError if there is none."""


@dataclass(frozen=True)
class Source:
    code: str
    """With spaces for its comments, since drivers refuse some of the characters that people write in them."""
    commented: str
    """The same, character for character, with the comments."""
    origins: tuple[Origin, ...]


def expand(path: Path, reader: Reader) -> Source:
    """Each file is included once. Without a `#version`, the shader is GLSL 330."""
    expansion = _Expansion(reader)
    expansion.add((path,))
    header = f"#version {expansion.version or '330 core'}\n"
    return Source(
        header + "".join(expansion.code), header + "".join(expansion.commented), tuple(expansion.origins)
    )


class _Expansion:
    def __init__(self, reader: Reader) -> None:
        self.code: list[str] = []
        self.commented: list[str] = []
        self.origins: list[Origin] = []
        self.version = ""
        self._reader, self._next_line = reader, 2
        self._seen: set[Path] = set()

    def add(self, chain: tuple[Path, ...]) -> None:
        path = chain[-1]
        self._seen.add(path.resolve())
        text = self._reader.read(path).replace("\N{NO-BREAK SPACE}", " ") + "\n"
        code = _COMMENT.sub(lambda comment: re.sub(r"[^\n]", " ", comment[0]), text)
        start, line = 0, 1
        for directive in _DIRECTIVE.finditer(code):
            line = self._append(code[start : directive.start()], text[start : directive.start()], path, line)
            start = directive.end()
            if directive[1] == "include":
                self._include(directive[2], chain, line)
            elif directive[1] == "version" and len(chain) == 1:
                self.version = directive[2]
        self._append(code[start:], text[start:], path, line)

    def _append(self, code: str, text: str, path: Path, line: int) -> int:
        """Returns the line of the file on which the text ends."""
        self.origins.append(Origin(self._next_line, path, line))
        self.code.append(code)
        self.commented.append(text)
        self._next_line += code.count("\n")
        return line + code.count("\n")

    def _include(self, argument: str, chain: tuple[Path, ...], line: int) -> None:
        if not (name := _NAME.fullmatch(argument)):
            raise failure('write an include as #include "file.glsl"', chain[-1], line)
        try:
            path = self._reader.find(name[1] or name[2], chain[-1])
        except ValueError as error:
            raise failure(str(error), chain[-1], line) from None
        if path.resolve() in map(Path.resolve, chain):
            raise failure(
                f"include loop: {' > '.join(each.name for each in (*chain, path))}", chain[-1], line
            )
        if len(chain) > DEEPEST_INCLUDE:
            raise failure(f"includes nest deeper than the limit of {DEEPEST_INCLUDE}", chain[-1], line)
        if path.resolve() not in self._seen:
            self.add((*chain, path))
