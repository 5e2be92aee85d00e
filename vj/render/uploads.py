"""The sound and the media as textures, each sent to the GPU only when it has changed."""

from collections.abc import Callable
from ctypes import byref
from functools import cache

import pyglet.gl as gl

from vj.model.media import Glimpse, Pixels
from vj.render.surfaces import Texture

SPARE_PIXELS = 1 << 24
"""Textures that the last frame did not use are kept up to this much."""

Projector = Callable[[Glimpse, bool], Pixels]
"""Gives a picture's pixels. With True it waits for a clip's exact frame."""


class Uploads:
    def __init__(self, projector: Projector) -> None:
        self._projector = projector
        self._textures: dict[object, tuple[Pixels, Texture]] = {}
        """The one used longest ago first."""
        self._used: set[object] = set()

    def texture(self, name: str, given: Pixels | Glimpse, wait: bool) -> Texture:
        key, pixels = (
            (name, given) if isinstance(given, Pixels) else (given.media, self._projector(given, wait))
        )
        held, texture = self._textures.pop(key, (None, None))
        if texture and texture.size != pixels.size:
            texture.delete()
            texture = None
        if not texture:
            texture = Texture.of(pixels)
        elif held is not pixels and not (given is pixels and held == pixels):
            texture.fill(pixels)
        self._textures[key] = pixels, texture
        self._used.add(key)
        return texture

    def end_frame(self) -> None:
        spare = 0
        for key in reversed([key for key in self._textures if key not in self._used]):
            texture = self._textures[key][1]
            if (spare := spare + texture.size[0] * texture.size[1]) > SPARE_PIXELS:
                self._textures.pop(key)[1].delete()
        self._used = set()


@cache
def sampler(filtering: str, wrap: str) -> int:
    """Shared by all contexts."""
    name = gl.GLuint()
    gl.glGenSamplers(1, byref(name))
    near = gl.GL_NEAREST if filtering == "nearest" else gl.GL_LINEAR
    gl.glSamplerParameteri(name, gl.GL_TEXTURE_MAG_FILTER, near)
    gl.glSamplerParameteri(
        name, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR if filtering == "mipmap" else near
    )
    for side in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glSamplerParameteri(name, side, gl.GL_REPEAT if wrap == "repeat" else gl.GL_CLAMP_TO_EDGE)
    return name.value
