"""One frame, described as data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from vj.model.shader import ShaderSpec

Uniforms = Mapping[str, tuple[float, ...]]


@dataclass(frozen=True)
class Draw:
    shader: ShaderSpec
    uniforms: Uniforms
    """All but the textures and `resolution`. `mouse` runs from 0 to 1 here, and is in pixels when drawn."""


@dataclass(frozen=True)
class Still:
    """What the layer showed just before a still with this number first appeared."""

    number: int


@dataclass(frozen=True)
class Mix:
    outgoing: "Picture"
    incoming: "Picture"
    transition: Draw


Picture: TypeAlias = Draw | Still | Mix


@dataclass(frozen=True)
class LayerPlan:
    number: int
    picture: Picture
    opacity: float = 1.0


@dataclass(frozen=True)
class FramePlan:
    layers: tuple[LayerPlan, ...]
    """From the bottom up, and only those that can be seen."""
    spectrum: bytes
    waveform: bytes
    brightness: float = 1.0
    frozen: bool = False
