"""The uniforms that a text declares itself: built-ins are known by name, and parameters by their comments."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from vj.glsl.assembly import Assembly
from vj.glsl.declarations import Declared
from vj.glsl.includes import Source
from vj.glsl.names import safe
from vj.glsl.params import SIZES, declares_param, parse_param
from vj.model.moment import NUMBERS
from vj.model.problem import failure, suggestion
from vj.model.shader import Channel

PREVIOUS = Channel("buffer", "previous")
CHANNELS = {
    **{name: Channel("sound", name) for name in ("spectrum", "waveform")},
    **{name: Channel("feed", name) for name in ("source", "outgoing", "incoming")},
    "previous": PREVIOUS,
}
BUILT_INS = {
    **dict.fromkeys((*NUMBERS, "progress", "master_palette"), "float"),
    **dict.fromkeys(("resolution", "mouse"), "vec2"),
    **dict.fromkeys(CHANNELS, "sampler2D"),
}
ALIASES = {f"u_{name}": name for name in ("time", "resolution", "mouse")} | {"backbuffer": "previous"}

_COMMENT = re.compile(r"[ \t]*(?:;[ \t]*)?(?://[ \t]*([^\n]*)|/\*[ \t]*([^\n]*?)\*/)")
_FILE = re.compile(r'=\s*"([^"]+)"')


@dataclass
class Own:
    """What a text's own uniforms add to its stage."""

    channels: dict[str, Channel] = field(default_factory=dict)
    offers: dict[str, str] = field(default_factory=dict)


def own_uniforms(
    source: Source, assembly: Assembly, given: Collection[str] = (), foreign: bool = True
) -> Own:
    """Passes over those `given` by the dialect. A `foreign` text never meant its comments for vj, so a fault
    in one is only a warning."""
    uniforms = {each.name: (each, comment) for each, comment in commented(source) if each.name not in given}
    known = BUILT_INS if "incoming" in uniforms else BUILT_INS.keys() - {"outgoing", "progress"}
    own = Own()
    for uniform, comment in uniforms.values():
        try:
            if warning := _fill(uniform, comment, known, own, assembly):
                assembly.warn(warning, *source.place(uniform.after))
        except ValueError as error:
            if not foreign:
                raise failure(str(error), *source.place(uniform.after)) from None
            assembly.warn(str(error), *source.place(uniform.after))
            if uniform.kind == "sampler2D":
                own.channels[uniform.name] = assembly.image(uniform.name)
    return own


def commented(source: Source) -> Iterator[tuple[Declared, str]]:
    """Each uniform, with any comment that makes it a parameter. Not from the driver, which drops some."""
    for each in source.declared:
        if (each.role, each.storage) == ("global", "uniform"):
            found = _COMMENT.match(source.commented, each.after) or _COMMENT.match(source.commented, each.end)
            comment = (found[1] or found[2] or "").strip() if found else ""
            comment = comment if declares_param(comment) else ""
            if each.initial and not comment.startswith(("=", "i")):
                comment = f"= {each.initial} {comment}".strip()
            yield each, comment


def _fill(uniform: Declared, comment: str, known: Collection[str], own: Own, assembly: Assembly) -> str:
    """Returns any warning. Raises ValueError."""
    name, kind = uniform.name, uniform.kind + uniform.array
    built_in = ALIASES.get(name, name)
    if built_in in known and not comment:
        if (built_in, kind) == ("resolution", "vec3"):
            own.offers[name] = f"uniform vec2 {name}_vj_size; vec3 {name} = vec3({name}_vj_size, 1.0);"
            name = f"{name}_vj_size"
        elif kind != BUILT_INS[built_in]:
            raise ValueError(f"the built-in '{name}' is a {BUILT_INS[built_in]}, not a {kind}")
        if built_in in CHANNELS:
            own.channels[name] = CHANNELS[built_in]
        else:
            assembly.built_ins[name] = built_in
    elif kind == "sampler2D":
        file = _FILE.match(comment)
        if comment and not file:
            raise ValueError(f"cannot read '{comment}': write it like = \"logo.png\"")
        own.channels[name] = assembly.image(
            name, assembly.reader.media(file[1], assembly.path) if file else None
        )
        if not comment and (nearest := suggestion(name, CHANNELS)):
            return f"'{name}' is no built-in, so it is an image input{nearest}"
    elif kind not in SIZES:
        return f"nothing fills the {kind} '{name}'{suggestion(name, known)}"
    else:
        _parameter(name, kind, comment, own, assembly)
        if not comment:
            return f"'{name}' is no built-in, so it is a parameter from 0 to 1{suggestion(name, known)}"
    return ""


def _parameter(name: str, kind: str, comment: str, own: Own, assembly: Assembly) -> None:
    param, uniform = parse_param(name, kind, comment), safe(name)
    if kind.startswith("ivec"):
        uniform = f"{name}_vj_whole"
        own.offers[name] = f"uniform {kind[1:]} {uniform}; {kind} {name} = {kind}(round({uniform}));"
    # Each pass of a shader may declare the same uniform.
    if uniform not in assembly.inputs and (
        clash := [key for key in param.controls if key in assembly.controls]
    ):
        raise ValueError(f"there are two parameters named '{clash[0]}'")
    assembly.parameter(uniform, param.controls, param.integral)
