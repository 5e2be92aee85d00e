"""Copies a picture to a screen, or to a smaller picture.

llvmpipe does this up to six times as fast as a blit, so long as it is two separate triangles, a plain lookup
and a BGRA texture. Mesa 22 gets any more than the plain lookup wrong.
"""

from functools import cache

import pyglet.gl as gl

from vj.render.program import Program
from vj.render.surfaces import Box, Texture
from vj.render.uploads import sampler

_VERTEX = """#version 330 core
uniform vec2 flipped;
out vec2 place;
void main() {
    int index = int[](0, 1, 2, 2, 1, 3)[gl_VertexID];
    vec2 corner = vec2(index & 1, index >> 1);
    place = abs(flipped - corner);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
"""
_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 place;
out vec4 colour;
void main() { colour = texture(picture, place); }
"""


def stretch(picture: Texture, box: Box) -> None:
    """Into the frame buffer that is aimed at. A side of the box is negative where it is flipped."""
    program, size = _program(), (abs(box.width), abs(box.height))
    picture.bind(unit := program.units["picture"])
    gl.glBindSampler(unit, sampler("nearest" if size == picture.size else "linear", "clamp"))
    gl.glViewport(box.x + min(box.width, 0), box.y + min(box.height, 0), *size)
    program.set({"flipped": (box.width < 0, box.height < 0)})
    gl.glDrawArrays(gl.GL_TRIANGLES, 0, 6)


@cache
def _program() -> Program:
    """Shared by all contexts."""
    return Program(_FRAGMENT, _VERTEX)
