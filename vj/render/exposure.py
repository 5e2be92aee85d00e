"""Supersampling and motion blur: many pixels and many pictures become one, as light does on film."""

from collections.abc import Iterable

import pyglet.gl as gl

from vj.model.media import Size
from vj.model.shader import Uniforms
from vj.render.programs import Programs
from vj.render.surfaces import FLOATS, Target


class Exposure:
    def __init__(self, programs: Programs, size: Size) -> None:
        self._programs, self._light, self._developed = programs, Target(size, FLOATS), Target(size)

    def mean(self, pictures: Iterable[Target]) -> Target:
        """Each is a whole number of times the size, and may be drawn over by the next."""
        self._light.clear()
        for picture in pictures:
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
            self._pass("expose", picture, self._light, {"side": (picture.size[0] // self._light.size[0],)})
            gl.glDisable(gl.GL_BLEND)
        self._pass("develop", self._light, self._developed, {})
        return self._developed

    def _pass(self, shader: str, source: Target, target: Target, uniforms: Uniforms) -> None:
        target.aim()
        self._programs.own(shader).draw(uniforms, source=source)
