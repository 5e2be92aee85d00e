"""A shader with its settings."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from vj.model.address import KNOB, Address
from vj.model.control import Control
from vj.model.moment import NUMBERS
from vj.model.shader import ShaderSpec

LFOS = ("sine", "triangle", "saw", "square")
SOURCES = (*NUMBERS, *LFOS)


@dataclass(frozen=True)
class Modulation:
    source: str
    amount: float
    """In the parameter's own units."""
    beats: float = 4
    """The length of an LFO's cycle."""


@dataclass(frozen=True)
class Scene:
    path: Path
    shader: ShaderSpec
    controls: Mapping[str, Control]
    """The shader's, with the scene's values as their defaults."""
    modulations: Mapping[str, Modulation]
    knobs: tuple[str, ...]
    tags: tuple[str, ...] = ()
    energy: float = 0.5

    @property
    def name(self) -> str:
        return self.path.stem

    def key(self, address: Address) -> str | None:
        """The control that a parameter's or a knob's address means in this scene, if it has one."""
        if address.pattern == KNOB:
            return self.knobs[int(address.name) - 1] if int(address.name) <= len(self.knobs) else None
        return address.name if address.name in self.controls else None
