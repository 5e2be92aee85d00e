"""Lays a texture over whatever is aimed at."""

from collections.abc import Callable

import pyglet.gl as gl

from vj.render.programs import Programs
from vj.render.surfaces import Box, Texture

Tint = tuple[float, float, float, float]


class Overlay:
    def __init__(self, programs: Programs) -> None:
        self._programs = programs

    def draw(self, texture: Texture, box: Box, tint: Tint = (1, 1, 1, 1)) -> None:
        gl.glViewport(*box)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA)
        self._programs.own("overlay").draw({"box": box, "tint": tint}, picture=texture)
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
