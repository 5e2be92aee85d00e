"""Tells which dialect a file is in, and lowers it."""

from dataclasses import replace
from pathlib import Path

from vj.glsl import plain, transitions
from vj.glsl.assembly import Assembly
from vj.glsl.includes import Reader, expand
from vj.glsl.isf import header, passes
from vj.glsl.shadertoy import export, pasted
from vj.model.shader import ShaderSpec

_ONLY_IN_ISF = {"RENDERSIZE", "isf_FragNormCoord", "vv_FragNormCoord"}


def lower(path: Path, reader: Reader) -> ShaderSpec:
    """Goes by the text, since the same suffixes serve every dialect. Raises Failure."""
    text, assembly = reader.read(path), Assembly(path, reader)
    if path.suffix.lower() == ".json" or text.lstrip().startswith(("{", "[")):
        return replace(export.lower(text, assembly), covers=True)
    source = expand(path, text, reader)
    if (fields := header.find(text, path)) is not None:
        return passes.lower(source, fields, assembly)
    declared = {each.name for each in source.declared}
    if "main" not in declared:
        if "transition" in declared and ("mainImage" not in source.words or "getToColor" in source.words):
            return transitions.lower(source, assembly)
        if "mainImage" in source.words:
            return replace(pasted.lower(text, assembly), covers=True)
    if any(f"define {name}" not in source.code.text for name in _ONLY_IN_ISF & source.words - declared):
        return passes.lower(source, {}, assembly)
    return plain.lower(source, assembly)
