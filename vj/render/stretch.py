"""Copies a picture to a screen, or to another picture.

llvmpipe does this up to six times as fast as a blit, so long as it is two separate triangles, a plain lookup
and a BGRA texture. Mesa 22 gets any more than the plain lookup wrong. Unlike a blit, it can also be compiled
ahead, in another context.
"""

from functools import cache

import pyglet.gl as gl

from vj.model.media import Size
from vj.render.program import Program
from vj.render.surfaces import COLOUR, FINE, FLOATS, Box, Target, Texture
from vj.render.uploads import sampler

_VERTEX = """#version 330 core
out vec2 place;
void main() {
    int index = int[](0, 1, 2, 2, 1, 3)[gl_VertexID];
    vec2 corner = vec2(index & 1, index >> 1);
    place = abs(vec2(%d, %d) - corner);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
"""
_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 place;
out vec4 colour;
void main() { colour = texture(picture, place); }
"""
_UNIT = 0
"""No shader's channel is on it, so a copy can be made while channels are being bound."""


def stretch(picture: Texture, box: Box) -> None:
    """Into the frame buffer that is aimed at. A side of the box is negative where it is flipped."""
    size = abs(box.width), abs(box.height)
    gl.glUseProgram(_program(box.width < 0, box.height < 0).name)
    picture.bind(_UNIT)
    gl.glBindSampler(_UNIT, sampler("nearest" if size == picture.size else "linear", "clamp"))
    gl.glViewport(box.x + min(box.width, 0), box.y + min(box.height, 0), *size)
    gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6)


def stretch_onto(picture: Texture, target: Target) -> Target:
    target.aim()
    stretch(picture, Box(0, 0, *target.size))
    return target


def rehearse(size: Size) -> None:
    """Compile all that a change of scale needs. Any thread with a prepared, shared context may."""
    for layout in (COLOUR, FINE, FLOATS):
        picture = Target(size, layout)
        picture.clear()
        stretch_onto(picture, Target((1, 1), layout)).delete()
        picture.delete()
    gl.glFinish()


@cache
def _program(flips_across: bool, flips_up: bool) -> Program:
    """Shared by all contexts and threads, which is why the flips are not uniforms."""
    program = Program(_FRAGMENT, _VERTEX % (flips_across, flips_up))
    program.set({"picture": (_UNIT,)})
    gl.glFinish()
    return program
