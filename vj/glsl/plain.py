"""Plain GLSL: built-ins are known by name, and parameters by their comments."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vj.glsl.includes import Reader, Source, expand
from vj.glsl.params import SIZES, declares_param, parse_param
from vj.model.control import Control
from vj.model.moment import NUMBERS
from vj.model.problem import Problem, failure, suggestion
from vj.model.shader import TEXTURES, TRANSITION_INPUTS, Input, ShaderSpec, locate

BUILT_INS = {
    **dict.fromkeys((*NUMBERS, "progress"), "float"),
    **dict.fromkeys(("resolution", "mouse"), "vec2"),
    **dict.fromkeys(TEXTURES, "sampler2D"),
}
ALIASES = {f"u_{name}": name for name in ("time", "resolution", "mouse")}

_UNIFORM = re.compile(r"\buniform\s+(?:(?:lowp|mediump|highp)\s+)?(\w+)\s+([^;{]+);")
_DECLARATOR = re.compile(r"(\w+)\s*(\[[^\]]*\])?\s*(?:=\s*((?:[^,(]|\([^)]*\))+))?")
_TRAILING_COMMENT = re.compile(r"[ \t]*(?://[ \t]*([^\n]*)|/\*[ \t]*([^\n]*?)\*/)")


class _Uniform(NamedTuple):
    name: str
    kind: str
    comment: str
    """Empty unless it declares a parameter."""
    place: tuple[Path, int]


def lower(path: Path, reader: Reader) -> ShaderSpec:
    source = expand(path, reader)
    uniforms = {uniform.name: uniform for uniform in _uniforms(source)}
    known = BUILT_INS if "incoming" in uniforms else BUILT_INS.keys() - TRANSITION_INPUTS
    built_ins, inputs, warnings = {}, [], []
    controls: dict[str, Control] = {}
    for name, kind, comment, place in uniforms.values():
        built_in = ALIASES.get(name, name)
        if built_in in known and not comment:
            if kind != BUILT_INS[built_in]:
                raise failure(f"the built-in '{name}' is a {BUILT_INS[built_in]}, not a {kind}", *place)
            built_ins[name] = built_in
        elif kind not in SIZES:
            message = f"nothing fills the {kind} '{name}'{suggestion(name, known)}"
            warnings.append(Problem(message, *place, "warning"))
        else:
            try:
                param = parse_param(name, kind, comment)
            except ValueError as error:
                raise failure(str(error), *place) from None
            if clash := [key for key in param.controls if key in controls]:
                raise failure(f"there are two parameters named '{clash[0]}'", *place)
            if not comment:
                message = (
                    f"'{name}' is no built-in, so it is a parameter from 0 to 1{suggestion(name, known)}"
                )
                warnings.append(Problem(message, *place, "warning"))
            controls |= param.controls
            inputs.append(Input(name, tuple(param.controls), param.integral))
    return ShaderSpec(path, source.code, source.origins, built_ins, tuple(inputs), controls, tuple(warnings))


def _uniforms(source: Source) -> Iterator[_Uniform]:
    """Read from the text, because drivers drop the uniforms that a shader does not use."""
    line, counted = 1, 0
    for statement in _UNIFORM.finditer(source.code):
        line, counted = line + source.code.count("\n", counted, statement.end()), statement.end()
        trailing = _TRAILING_COMMENT.match(source.commented, statement.end())
        comment = (trailing[1] or trailing[2] or "").strip() if trailing else ""
        comment = comment if declares_param(comment) else ""
        for name, array, initial in _DECLARATOR.findall(statement[2]):
            own = (
                f"= {initial.strip()} {comment}"
                if initial and not comment.startswith(("=", "i"))
                else comment
            )
            yield _Uniform(name, statement[1] + array, own.strip(), locate(source.origins, line))
