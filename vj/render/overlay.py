"""Lays a texture over whatever is aimed at."""

from collections.abc import Callable

from pyglet import gl

from vj.render.program import Program
from vj.render.surfaces import Box, Texture

_SOURCE = """#version 330 core
uniform sampler2D picture;
uniform vec4 box, tint;
uniform float own_alpha;
out vec4 colour;

void main() {
    vec4 texel = texture(picture, (gl_FragCoord.xy - box.xy) / box.zw);
    colour = tint * vec4(texel.rgb, mix(1.0, texel.a, own_alpha));
}
"""

Tint = tuple[float, float, float, float]


class Overlay:
    def __init__(self) -> None:
        self._program = Program(_SOURCE)

    def draw(self, texture: Texture, box: Box, tint: Tint = (1, 1, 1, 1), own_alpha: bool = True) -> None:
        texture.bind(0)
        gl.glViewport(*box)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._program.draw({"box": box, "tint": tint, "own_alpha": (own_alpha,)})
        gl.glDisable(gl.GL_BLEND)


class Sprite:
    """A texture that is made again only when what it shows has changed."""

    def __init__(self) -> None:
        self._kept: tuple[object, Texture] | None = None

    def of(self, subject: object, make: Callable[[], Texture]) -> Texture:
        if not self._kept or self._kept[0] != subject:
            if self._kept:
                self._kept[1].delete()
            self._kept = subject, make()
        return self._kept[1]
