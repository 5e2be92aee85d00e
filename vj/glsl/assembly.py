"""Gathers a `ShaderSpec` while a dialect lowers its texts."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from vj.glsl.core import Stage, strict
from vj.glsl.includes import Reader, Source
from vj.glsl.names import safe
from vj.model.control import Control
from vj.model.media import Card, Media
from vj.model.problem import Problem, failure
from vj.model.shader import MOST_CHANNELS, MOST_PASSES, Buffer, Channel, Code, Input, Pass, ShaderSpec

Channels = Mapping[str, Channel]


class Assembly:
    def __init__(self, path: Path, reader: Reader) -> None:
        self.path, self.reader = path, reader
        self.built_ins: dict[str, str] = {}
        self.inputs: dict[str, Input] = {}
        self.controls: dict[str, Control] = {}
        self.buffers: dict[str, Buffer] = {}
        self._images: dict[str, Media] = {}
        self._cards = map(Card, count(1))
        self._warnings: dict[Problem, None] = {}

    def warn(self, message: str, file: Path | None = None, line: int | None = None) -> None:
        self._warnings[Problem(message, file or self.path, line, "warning")] = None

    def parameter(self, uniform: str, controls: Mapping[str, Control], integral: bool = False) -> None:
        self.controls |= controls
        self.inputs[uniform] = Input(uniform, tuple(controls), integral)

    def image(self, name: str, media: Media | None = None) -> Channel:
        """An image input. With no media it shows a test card, and each such input another."""
        if name not in self._images:
            self._images[name] = media or next(self._cards)
        return Channel("image", name)

    def code(self, source: Source, stage: Stage, channels: Channels) -> tuple[Code, Channels]:
        """Any of the channels can be read without being declared. Returns those that are."""
        samplers = {name: f"uniform sampler2D {name};" for name in channels}
        code, supplied = strict(source, replace(stage, offers={**stage.offers, **samplers}))
        for name, line in supplied.items():
            if (
                name.startswith("vj_")
                and line.startswith("uniform")
                and name not in (*channels, *self.inputs)
            ):
                self.built_ins[name] = name.removeprefix("vj_")
        return code, {safe(name): channel for name, channel in channels.items() if name in supplied}

    def spec(self, passes: Iterable[Pass], has_alpha: bool = False) -> ShaderSpec:
        passes = tuple(passes)
        self.limit(len(passes))
        if (most := max(len(each.channels) for each in passes)) > MOST_CHANNELS:
            raise failure(f"it reads {most} images at once, and the limit is {MOST_CHANNELS}", self.path)
        # Only a dialect with no buffers of its own draws into `previous`. In another it reads 0.
        buffers = {
            each.name: Buffer() for step in passes for each in step.channels.values() if each.kind == "buffer"
        }
        self.buffers = buffers | self.buffers
        read = {each.name for step in passes for each in step.channels.values() if each.kind == "image"}
        images = {name: media for name, media in self._images.items() if name in read}
        inputs, warnings = tuple(self.inputs.values()), tuple(self._warnings)
        return ShaderSpec(
            self.path,
            passes,
            self.built_ins,
            inputs,
            self.controls,
            self.buffers,
            images,
            has_alpha,
            warnings,
        )

    def limit(self, passes: int) -> None:
        if passes > MOST_PASSES:
            raise failure(f"it has {passes} passes, and the limit is {MOST_PASSES}", self.path)
