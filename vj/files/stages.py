"""A shader with the `params` that a file gives it, and chains of effects."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from vj.files.document import Document, EffectName, Keys, Table
from vj.files.media import MediaTable
from vj.files.reading import Reading
from vj.files.settings import unknown_param
from vj.model.address import CONTROLS
from vj.model.control import Control
from vj.model.media import Card
from vj.model.moment import CLOCKS
from vj.model.problem import failure, suggestion
from vj.model.scene import LFOS, SOURCES, Modulation, Stage
from vj.model.shader import ShaderSpec
from vj.model.values import USUAL_PICTURE, components

MOST_EFFECTS = 32
MOST_BUFFER_PIXELS = 1 << 27
"""Of one shader's buffers together, for a 1920x1080 picture: 2 GB of floats."""
_MEMORY = re.compile(r"//[ \t]*memory[ \t]*=[ \t]*(\d+\.?\d*)")


class ParamTable(Table):
    """Written as a table, or as the value alone."""

    value: Any = None
    by: str | None = None
    amount: float | None = None
    beats: float | None = Field(None, ge=1 / 64)

    @model_validator(mode="before")
    @classmethod
    def _from_value(cls, data: object) -> object:
        return data if isinstance(data, dict) else {"value": data}

    @field_validator("by")
    @classmethod
    def _known_source(cls, source: str) -> str:
        if source not in SOURCES:
            hint = suggestion(source, SOURCES) or f"; there are {', '.join(SOURCES)}"
            raise ValueError(f"no modulation source '{source}'{hint}")
        return source

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if (self.by is None) != (self.amount is None):
            raise ValueError("modulation needs both `by` and `amount`")
        if self.beats and self.by not in LFOS:
            raise ValueError(f"`beats` goes with an LFO: {', '.join(LFOS)}")
        return self


class EffectTable(Table):
    """Written as a table, or as the shader's name alone."""

    shader: EffectName
    id: str | None = Field(None, pattern=r"^[^/]+$")
    mix: Any = None
    params: dict[str, Any] = {}

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: object) -> object:
        return {"shader": data} if isinstance(data, str) else data


@dataclass
class Rack:
    """The stages of a scene or of the master, as they are put together."""

    document: Document
    reading: Reading
    stages: list[Stage] = field(default_factory=list)
    controls: dict[str, Control] = field(default_factory=dict)
    modulations: dict[str, Modulation] = field(default_factory=dict)

    def add(
        self, path: Path, params: Mapping[str, object], keys: Keys = ("params",), effect: str = ""
    ) -> None:
        shader = self.reading.shader(path)
        feeds = {
            name: Card(name == "incoming")
            for kind, name in sorted(shader.channels)
            if kind == "feed" and not effect
        }
        images, memory = {**feeds, **shader.images}, _MEMORY.search(self.reading.read(path))
        stage = Stage(shader, images, effect, float(memory[1]) if memory else None)
        _refuse_absurd_buffers(shader)
        self.stages.append(stage)
        self.controls |= {stage.key(key): control for key, control in shader.controls.items()}
        for name, written in params.items():
            place = ("media",) if written is self.document.data.get("media") else (*keys, name)
            try:
                if image := stage.image_named(stage.key(name)):
                    table = self.document.check(MediaTable, written, place)
                    images[image] = table.media(self.document.path, self.reading)
                elif not any(name in (key, key.partition("/")[0]) for key in shader.controls):
                    raise unknown_param(name, [*shader.controls, *images])
                else:
                    self._set(stage, name, self.document.check(ParamTable, written, place))
            except ValueError as error:
                raise self.document.fault(place, str(error)) from None

    def add_effects(self, effects: Sequence[EffectTable]) -> None:
        for index, effect in enumerate(effects):
            name = effect.id or effect.shader.stem
            if any(stage.effect == name for stage in self.stages):
                raise self.document.fault(("effects", index), f"'{name}' is there twice; give one an `id`")
            self.add(effect.shader, effect.params, ("effects", index, "params"), name)
            stage, keys = self.stages[-1], ("effects", index, "mix")
            if not stage.shader.is_effect:
                raise failure("this is no effect: it does not read a source picture", effect.shader)
            self.controls[stage.mix_key] = CONTROLS["master/effect/ID/mix"]
            try:
                self._tune([stage.mix_key], stage.mix_key, self.document.check(ParamTable, effect.mix, keys))
            except ValueError as error:
                raise self.document.fault(keys, str(error)) from None

    def _set(self, stage: Stage, name: str, param: ParamTable) -> None:
        own = [key for key in stage.shader.controls if name in (key, key.partition("/")[0])]
        if param.by in CLOCKS and any(each.integral and own[0] in each.keys for each in stage.shader.inputs):
            raise ValueError(
                f"'{param.by}' grows without end, so it cannot drive a speed; use a level or a hit"
            )
        self._tune([stage.key(key) for key in own], stage.key(name), param)

    def _tune(self, keys: list[str], name: str, param: ParamTable) -> None:
        for key, value in components(name, param.value) if param.value is not None else ():
            if key not in keys:
                raise ValueError(f"it takes {len(keys)} value{'s' * (len(keys) > 1)}")
            control = self.controls[key]
            self.controls[key] = replace(control, default=control.written(value))
        if param.by and param.amount is not None:
            self.modulations |= dict.fromkeys(
                keys, Modulation(param.by, param.amount, param.beats or Modulation.beats)
            )


def _refuse_absurd_buffers(shader: ShaderSpec) -> None:
    sizes = (each.size(USUAL_PICTURE, {}) if each.size else USUAL_PICTURE for each in shader.buffers.values())
    if (pixels := sum(width * height for width, height in sizes)) > MOST_BUFFER_PIXELS:
        raise failure(f"its buffers have {pixels} pixels, and the limit is {MOST_BUFFER_PIXELS}", shader.path)
