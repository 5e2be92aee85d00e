"""A shader of any dialect, as passes that are ready for the driver, with what each wants filled in."""

import math
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from vj.model.control import Control
from vj.model.media import Media, Size
from vj.model.problem import Problem

MOST_PASSES, MOST_CHANNELS = 32, 16
TICKS_A_SECOND = 60
"""Feedback advances this often, by the position and not by the frame."""

DRAWN = {"resolution": "vec2", "picture_size": "vec2", "pass": "int", "tick": "int"}
"""The built-ins that only the renderer knows: the size of the pass's target and of the whole picture, the
pass's index, and the ticks since the buffers were cleared (with no feedback, since position 0)."""

Uniforms = Mapping[str, tuple[float, ...]]


def tick_at(position: float) -> int:
    return math.floor(position * TICKS_A_SECOND + 1e-6)


class Origin(NamedTuple):
    """From this line of the code on, the text is that of a user's file."""

    first: int
    file: Path
    line: int
    part: str = ""
    """Where one file holds several texts: which, such as "Buffer A". The line then counts within it."""


@dataclass(frozen=True)
class Code:
    text: str
    origins: tuple[Origin, ...]

    def locate(self, line: int) -> tuple[Path, int, str]:
        """The user's file, line and part."""
        origin = self.origins[max(bisect_right(self.origins, line, key=lambda each: each.first) - 1, 0)]
        return origin.file, max(origin.line + line - origin.first, 1), origin.part


@dataclass(frozen=True)
class Channel:
    """What a `sampler2D` reads."""

    kind: Literal["buffer", "feed", "image", "sound"]
    name: str
    """A buffer's name; `source`, `outgoing` or `incoming`; a key of `images`; or a sound texture:
    `spectrum`, `waveform`, `shadertoy`, or `wave:N` and `fft:N` with N samples or bins."""
    filter: Literal["nearest", "linear", "mipmap"] = "linear"
    wrap: Literal["clamp", "repeat"] = "clamp"


@dataclass(frozen=True)
class Pass:
    fragment: Code
    channels: Mapping[str, Channel] = field(default_factory=dict)
    """By uniform. A buffer reads as it was last written: in this tick, or else in the one before."""
    target: str | None = None
    """A buffer's name. The last pass is the output, with or without one."""
    vertex: Code | None = None
    """Is drawn as a strip of four vertices with no attributes, so it goes by `gl_VertexID`."""


@dataclass(frozen=True)
class Buffer:
    persistent: bool = False
    """Keeps its picture from tick to tick, which makes the shader a feedback shader. It starts at 0."""
    floating: bool = False
    """32-bit float. A persistent buffer always is."""
    size: Callable[[Size, Uniforms], Size] | None = None
    """Gives a size that a texture can have, and compares equal by value. None is the picture's size."""


@dataclass(frozen=True)
class Input:
    """A uniform that parameters fill."""

    uniform: str
    keys: tuple[str, ...]
    """One control for each component. A trigger is 1 for one frame."""
    integral: bool = False
    """The control is a speed, and the uniform gets its integral."""


@dataclass(frozen=True)
class ShaderSpec:
    path: Path
    passes: tuple[Pass, ...]
    built_ins: Mapping[str, str]
    """What fills each uniform: one of `NUMBERS` or `DRAWN`, `mouse`, `master_palette` or `progress`."""
    inputs: tuple[Input, ...] = ()
    controls: Mapping[str, Control] = field(default_factory=dict)
    """By key: `order`, or `tint/x` for a vector's component."""
    buffers: Mapping[str, Buffer] = field(default_factory=dict)
    images: Mapping[str, Media] = field(default_factory=dict)
    """What each image input shows until a scene says otherwise."""
    has_alpha: bool = False
    """Its alpha is straight, and means how much it covers. Otherwise it is opaque, whatever it writes."""
    warnings: tuple[Problem, ...] = ()
    covers: bool = False
    """As an effect, it is opaque even on a picture that has alpha."""

    @cached_property
    def channels(self) -> frozenset[tuple[str, str]]:
        """The kind and name of everything that it reads."""
        return frozenset((each.kind, each.name) for step in self.passes for each in step.channels.values())

    @cached_property
    def feeds(self) -> tuple[str, ...]:
        return tuple(name for kind, name in self.channels if kind == "feed")

    @cached_property
    def sized(self) -> tuple[tuple[str, str], ...]:
        """The built-ins that the renderer fills or scales, each with its meaning."""
        return tuple(each for each in self.built_ins.items() if each[1] in (*DRAWN, "mouse"))

    @cached_property
    def has_feedback(self) -> bool:
        return any(buffer.persistent for buffer in self.buffers.values())

    @property
    def is_transition(self) -> bool:
        return ("feed", "incoming") in self.channels

    @property
    def is_effect(self) -> bool:
        return ("feed", "source") in self.channels
