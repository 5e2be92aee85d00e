"""A shader, ready for the driver, with what it wants filled in."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from vj.model.control import Control
from vj.model.problem import Problem

TEXTURES = ("spectrum", "waveform", "outgoing", "incoming")
TRANSITION_INPUTS = ("outgoing", "incoming", "progress")


class Origin(NamedTuple):
    """From this line of the source on, the text is that of a user's file."""

    first: int
    file: Path
    line: int


@dataclass(frozen=True)
class Input:
    """A uniform that parameters fill."""

    uniform: str
    keys: tuple[str, ...]
    """One control for each component."""
    integral: bool = False
    """The control is a speed, and the uniform gets its integral."""


@dataclass(frozen=True)
class ShaderSpec:
    path: Path
    source: str
    origins: tuple[Origin, ...]
    built_ins: Mapping[str, str]
    """For each uniform that vj fills, the built-in's own name."""
    inputs: tuple[Input, ...]
    controls: Mapping[str, Control]
    """By key: `order`, or `tint/x` for a vector's component."""
    warnings: tuple[Problem, ...] = ()

    @property
    def is_transition(self) -> bool:
        return "incoming" in self.built_ins


def locate(origins: tuple[Origin, ...], line: int) -> tuple[Path, int]:
    """The user's file and line for a line of the source."""
    origin = origins[max(bisect_right(origins, line, key=lambda origin: origin.first) - 1, 0)]
    return origin.file, max(origin.line + line - origin.first, 1)
