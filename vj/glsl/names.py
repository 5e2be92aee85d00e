"""The words that changed their meaning between a shader's GLSL and the core profile."""

import re
from collections.abc import Iterable

from vj.glsl.includes import Source

_UNUSED_KEYWORDS = frozenset(
    """active asm buffer cast char class coherent common enum extern external filter fixed goto half inline
    input interface long namespace noinline output packed partition patch precise public readonly register
    resource restrict row_major sample shared short sizeof static subroutine superp template this typedef
    union unsigned using volatile writeonly image1D image2D image3D imageCube hvec2 hvec3 hvec4 fvec2 fvec3
    fvec4""".split()  # noqa: SIM905
)
"""Reserved, and of no use to a picture, so that wherever one stands it is the shader's own name.
Only NVIDIA reserves `char` and `register`."""
_KEYWORDS = _UNUSED_KEYWORDS | frozenset(
    """case centroid default double dmat2 dmat3 dmat4 dvec2 dvec3 dvec4 flat layout noperspective smooth
    switch uint uvec2 uvec3 uvec4 mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3""".split()  # noqa: SIM905
)
_LATER_FUNCTIONS = frozenset(
    """outerProduct isinf isnan modf roundEven fma frexp ldexp noise1 noise2 noise3 noise4 bitCount
    bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB uaddCarry usubBorrow umulExtended
    imulExtended packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8 textureLod textureGrad textureSize
    textureGather textureOffset textureQueryLod texelFetch""".split()  # noqa: SIM905
)
"""WebGL 1 lacks them, so shaders bring their own."""

_SPELLINGS = {
    "texture2DLod": "textureLod",
    "texture2DLodEXT": "textureLod",
    "texture2DGradEXT": "textureGrad",
    "texture2DProj": "textureProj",
    "textureCube": "texture",
    "textureCubeLod": "textureLod",
    "textureCubeLodEXT": "textureLod",
    "sampler2DRect": "sampler2D",
    # A macro that is always defined, as these extensions are now part of the language.
    "GL_OES_standard_derivatives": "GL_core_profile",
    "GL_EXT_shader_texture_lod": "GL_core_profile",
}
_SUPPLIED = """texture2D texture2DRect ftransform gl_TexCoord gl_Color gl_Vertex gl_MultiTexCoord0
    gl_ModelViewProjectionMatrix packHalf2x16 unpackHalf2x16 packSnorm2x16 unpackSnorm2x16""".split()  # noqa: SIM905
"""Gone from the core profile, or newer than version 410. The prelude has each, with `vj_` in front."""
_WRITES_COORD = re.compile(r"\bgl_FragCoord(?:\.\w+)?\s*[-+*/]?=(?!=)")
_LOOK_UPS = ("texture", "textureLod", "textureGrad", "texelFetch", "textureSize")


def safe(name: str) -> str:
    """What a variable of this name is called in the lowered text."""
    return f"{name}_vj" if name in _KEYWORDS else name


def renames(source: Source, given: Iterable[str], old: bool, solid: bool) -> dict[str, str]:
    """`given` are the names that the dialect declares. With `solid`, some look-ups have three dimensions."""
    new = _SPELLINGS | {name: f"vj_{name}" for name in _SUPPLIED}
    if solid:
        new |= {name: f"vj_{name}" for name in _LOOK_UPS} | {
            "samplerCube": "vj_Cube",
            "sampler3D": "sampler2D",
        }
        new |= {name: new.get(spelling, spelling) for name, spelling in _SPELLINGS.items()}
    new |= {name: f"{name}_vj" for name in source.taken & {*_SPELLINGS, *_SUPPLIED}}
    own = {*given, *(each.name for each in source.declared), *(_UNUSED_KEYWORDS if old else ())}
    new |= {name: safe(name) for name in own & _KEYWORDS}
    if old:
        functions = {each.name for each in source.declared if each.role == "function"}
        new |= {name: f"{name}_vj" for name in source.taken & functions & _LATER_FUNCTIONS}
        if _WRITES_COORD.search(source.code.text):
            new["gl_FragCoord"] = "vj_frag_coord"
    return new
