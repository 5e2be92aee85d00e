"""Scene files, and shaders that stand in for them."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from vj.files.document import Document, ShaderName, Table
from vj.files.reading import Reading
from vj.files.settings import unknown_param
from vj.glsl.plain import lower
from vj.model.address import KNOBS
from vj.model.control import Control
from vj.model.moment import CLOCKS
from vj.model.problem import failure, suggestion
from vj.model.scene import LFOS, SOURCES, Modulation, Scene
from vj.model.shader import ShaderSpec
from vj.model.values import components


class ParamTable(Table):
    value: Any = None
    by: str | None = None
    amount: float | None = None
    beats: float | None = Field(None, ge=1 / 64)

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


class SceneFile(Table):
    shader: ShaderName
    knobs: list[str] | None = Field(None, max_length=KNOBS)
    tags: list[str] = []
    energy: float = Field(0.5, ge=0, le=1)
    params: dict[
        str,
        Annotated[
            ParamTable, BeforeValidator(lambda data: data if isinstance(data, dict) else {"value": data})
        ],
    ] = {}


def load_scene(path: Path, reading: Reading) -> Scene:
    if path.suffix.lower() != ".toml":
        return bare_scene(_generator(path, reading))
    document = Document.read(path, reading)
    file = document.check(SceneFile)
    shader = _generator(file.shader, reading)
    controls = dict(shader.controls)
    modulations: dict[str, Modulation] = {}
    for name, param in file.params.items():
        try:
            controls |= _with_value(shader, name, param.value)
            modulations |= _modulations(shader, name, param)
        except ValueError as error:
            raise document.fault(("params", name), str(error)) from None
    for index, knob in enumerate(file.knobs or ()):
        if knob not in controls:
            hint = f"a knob turns one component, such as '{knob}/x'" if f"{knob}/x" in controls else None
            raise document.fault(("knobs", index), hint or str(unknown_param(knob, controls)))
    knobs = _first_knobs(shader) if file.knobs is None else tuple(file.knobs)
    return Scene(path, shader, controls, modulations, knobs, tuple(file.tags), file.energy)


def bare_scene(shader: ShaderSpec) -> Scene:
    return Scene(shader.path, shader, shader.controls, {}, _first_knobs(shader))


def load_transition(path: Path, reading: Reading) -> ShaderSpec:
    shader = lower(path, reading)
    if not shader.is_transition:
        raise failure("this is no transition: it does not declare `uniform sampler2D incoming`", path)
    return shader


def _generator(path: Path, reading: Reading) -> ShaderSpec:
    shader = lower(path, reading)
    if shader.is_transition:
        raise failure("this is a transition, not a scene", path)
    return shader


def _first_knobs(shader: ShaderSpec) -> tuple[str, ...]:
    """In the order of the text, with the components of vectors last."""
    return tuple(sorted(shader.controls, key=lambda key: "/" in key)[:KNOBS])


def _with_value(shader: ShaderSpec, name: str, written: object) -> dict[str, Control]:
    controls = {}
    for key, value in components(name, written) if written is not None else ():
        if not (control := shader.controls.get(key)):
            raise unknown_param(key, shader.controls)
        controls[key] = replace(control, default=control.fit(control.number(value)))
    return controls


def _modulations(shader: ShaderSpec, name: str, param: ParamTable) -> dict[str, Modulation]:
    keys = [key for key in shader.controls if name in (key, key.partition("/")[0])]
    if not keys:
        raise unknown_param(name, shader.controls)
    if param.by is None or param.amount is None:
        return {}
    if param.by in CLOCKS and any(each.integral and keys[0] in each.keys for each in shader.inputs):
        raise ValueError(f"'{param.by}' grows without end, so it cannot drive a speed; use a level or a hit")
    return dict.fromkeys(keys, Modulation(param.by, param.amount, param.beats or Modulation.beats))
