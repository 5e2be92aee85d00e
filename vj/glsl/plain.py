"""Plain GLSL, both vj's own and what was written for WebGL, glslViewer or GLSL Sandbox."""

import re
from dataclasses import replace

from vj.glsl.assembly import Assembly
from vj.glsl.core import Stage
from vj.glsl.includes import Source
from vj.glsl.prelude import Prelude, prelude
from vj.glsl.uniforms import PREVIOUS, commented, own_uniforms
from vj.model.shader import Buffer, Channel, Pass, ShaderSpec

_VIEWER_BUFFER = re.compile(r"u_(buffer|doubleBuffer)(\d+)")


def lower(source: Source, assembly: Assembly) -> ShaderSpec:
    number = int(found[1]) if (found := re.match(r"(\d{3})\b", source.version)) else 0
    version = f"{number or 330} core" if number in (0, 330, 400) else Stage.version
    offers, buffers = _offers(source), _viewer_buffers(source)
    own = own_uniforms(source, assembly, {*offers, *buffers}, foreign=False)
    stage = Stage({**offers, **own.offers}, version=version, old=number < 330)
    channels = own.channels | {name: Channel("buffer", name) for name in buffers}
    assembly.limit(len(buffers) + 1)
    passes = []
    for name, macro in buffers.items():
        assembly.buffers[name] = Buffer(persistent=True)
        passes.append(
            Pass(*assembly.code(source, replace(stage, defines=(macro,), feedback=True), channels), name)
        )
    return assembly.spec([*passes, last_pass(source, stage, channels, assembly)])


def last_pass(source: Source, stage: Stage, channels: dict[str, Channel], assembly: Assembly) -> Pass:
    """It draws into `previous`, if it reads that."""
    if not any(replace(each, filter="linear", wrap="clamp") == PREVIOUS for each in channels.values()):
        return Pass(*assembly.code(source, stage, channels))
    assembly.buffers[PREVIOUS.name] = Buffer(persistent=True)
    return Pass(*assembly.code(source, replace(stage, feedback=True), channels), PREVIOUS.name)


def _offers(source: Source) -> Prelude:
    """Other hosts' built-ins, where the text declares them as those hosts do."""
    known = prelude("viewers", "shadertoy")
    uniforms = [each for each, comment in commented(source) if not comment]
    varyings = [
        each for each in source.declared if each.role == "global" and each.storage in ("varying", "in")
    ]
    kinds = {each.name: each.kind for each in (*uniforms, *varyings)}
    offers = {name: known[name] for name, kind in kinds.items() if known.get(name, "").startswith(f"{kind} ")}
    samplers = {
        each.name for each in source.declared if (each.storage, each.kind) == ("uniform", "sampler2D")
    }
    for sampler in sorted(samplers):
        if kinds.get(size := f"{sampler}Resolution") == "vec2":
            offers[size] = f"vec2 {size} = vec2(textureSize({sampler}, 0));"
    return offers


def _viewer_buffers(source: Source) -> dict[str, str]:
    """glslViewer draws `u_buffer0` with `BUFFER_0` defined. For each such buffer, in order, its macro."""
    found = filter(None, map(_VIEWER_BUFFER.fullmatch, source.words))
    ordered = sorted(found, key=lambda each: (each[1], len(each[2]), each[2]))
    macros = {each[0]: f"{'DOUBLE_' * (each[1] != 'buffer')}BUFFER_{each[2]}" for each in ordered}
    return {name: macro for name, macro in macros.items() if macro in source.words}
