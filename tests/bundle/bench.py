"""Draws the bundled shaders so that what is undefined can be seen.

An 8-bit target turns a NaN into a colour, and llvmpipe's `max` swallows one that a GPU may pass on. So
every target here is float, and a call outside its function's domain makes the whole pixel a NaN.
"""

import re
from dataclasses import replace
from functools import cache

import numpy as np
from pyglet import gl

from vj.files.places import BUNDLE, scenes_in
from vj.files.reading import Reading
from vj.files.scene import load_scene
from vj.glsl.dialects import lower

SCENES = scenes_in(BUNDLE / "scenes")
EFFECTS, TRANSITIONS = (sorted((BUNDLE / "shaders" / kind).iterdir()) for kind in ("effects", "transitions"))
USUAL, TALL, WIDE = (96, 54), (54, 96), (192, 54)
LATE = 4 * 3600 + 0.02

_MUST_BE_POSITIVE = {
    "inversesqrt(T x)": "x",
    "log(T x)": "x",
    "log2(T x)": "x",
    "normalize(T x)": "T(length(x))",
    "smoothstep(T x, T y, T z)": "y - x",
    "smoothstep(float x, float y, T z)": "T(y - x)",
}
_MAY_BE_ZERO = {"sqrt(T x)": "x", "pow(T x, T y)": "x", "asin(T x)": "1 - abs(x)", "acos(T x)": "1 - abs(x)"}
_NAMES = "|".join(each.split("(")[0] for each in _MUST_BE_POSITIVE | _MAY_BE_ZERO)
_CONSTANT_OR_CALL = re.compile(rf"\bconst\b[^;(]*=[^;]*;|\b({_NAMES})(?=\()")


def _guards():
    guards = {}
    for signature, margin in (_MUST_BE_POSITIVE | _MAY_BE_ZERO).items():
        call = re.sub(r"\b(T|float) ", "", signature)
        below = "lessThan" if signature in _MAY_BE_ZERO else "lessThanEqual"
        for kind, padding in (("float", ", 1, 1, 1"), ("vec2", ", 1, 1"), ("vec3", ", 1"), ("vec4", "")):
            test = f"any({below}(vec4({margin}{padding}), vec4(0)))"
            guard = f"T guarded_{signature} {{ undefined = undefined || {test}; return {call}; }}"
            head, body = re.sub(r"\bT\b", kind, guard).split("{", 1)
            guards[head] = f"{head}{{{body}"
    return f"bool undefined = false; {' '.join(guards.values())}"


def _guarded(text):
    version, body = text.split("\n", 1)
    colour = re.search(r"\bout vec4 (\w+)", body)[1]
    body = _CONSTANT_OR_CALL.sub(lambda found: f"guarded_{found[1]}" if found[1] else found[0], body)
    # vj keeps a NaN out of feedback, which would hide it.
    body = re.sub(rf"\b{colour} = vj_finite\({colour}\);", "", body).replace("void main(", "void unguarded(")
    spoil = f"if (undefined) {colour} = vec4(uintBitsToFloat(0x7fc00000u));"
    return f"{version}\n{_guards()} {body}\nvoid main() {{ unguarded(); {spoil} }}"


def _lower(path, reading):
    shader = lower(path, reading)
    codes = {
        step.fragment: replace(step.fragment, text=_guarded(step.fragment.text)) for step in shader.passes
    }
    return replace(
        shader, passes=tuple(replace(step, fragment=codes[step.fragment]) for step in shader.passes)
    )


@cache
def load(path):
    return load_scene(path, Reading(_lower))


def turned(scene, key, share):
    """With one control this far along its range."""
    control = scene.controls[key]
    value = control.fit(control.low + share * (control.high - control.low))
    return replace(scene, controls={**scene.controls, key: replace(control, default=value)})


def draw(renderer, plan, size=USUAL):
    """RGB from 0 to 255. Fails on a NaN or an infinity."""
    if renderer.size != size:
        renderer.resize(size)
    renderer.draw(plan).aim()
    pixels = np.empty((size[1], size[0], 4), np.float32)
    gl.glReadPixels(0, 0, *size, gl.GL_RGBA, gl.GL_FLOAT, pixels.ctypes.data)
    assert np.isfinite(pixels).all(), f"{(~np.isfinite(pixels)).any(2).sum()} pixels are undefined"
    return (pixels[..., :3].clip(0, 1) * 255).round()


def shows_something(picture):
    """Not black, not white, and not flat under the grain."""
    grey = picture.max(2)
    return grey.max() > 40 and picture.std((0, 1)).max() > 2


def differ(one, other):
    """By more than grain, over more than a few pixels."""
    return (abs(one - other).max(2) > 6).mean() > 0.003
