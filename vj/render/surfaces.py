"""Textures, and the frame buffers that draw into them."""

from ctypes import byref
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

Size = tuple[int, int]


class Box(NamedTuple):
    """In pixels, from the bottom left."""

    x: int
    y: int
    width: int
    height: int


class Format(NamedTuple):
    internal: int
    channels: int
    kind: int


COLOUR = Format(gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE)
LEVELS = Format(gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE)
SAMPLES = Format(gl.GL_R32F, gl.GL_RED, gl.GL_FLOAT)


class Texture:
    def __init__(self, size: Size, layout: Format = COLOUR, data: bytes | None = None) -> None:
        self.size, self.name, self._layout = size, gl.GLuint(), layout
        gl.glGenTextures(1, byref(self.name))
        self.bind(0)
        for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_LINEAR)
        for parameter in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_CLAMP_TO_EDGE)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, layout.internal, *size, 0, layout.channels, layout.kind, data)

    def bind(self, unit: int) -> None:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)

    def fill(self, unit: int, data: bytes) -> None:
        """Also binds it."""
        self.bind(unit)
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, 0, 0, *self.size, self._layout.channels, self._layout.kind, data
        )

    def delete(self) -> None:
        gl.glDeleteTextures(1, byref(self.name))


class Target(Texture):
    """Its frame buffer belongs to the context that made it. It starts black."""

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self._buffer = gl.GLuint()
        gl.glGenFramebuffers(1, byref(self._buffer))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.name, 0)
        self.clear()

    def aim(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer)
        gl.glViewport(0, 0, *self.size)

    def clear(self) -> None:
        """Also aims at it."""
        self.aim()
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def blit(self, box: Box) -> None:
        """Into the frame buffer that is aimed at."""
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer)
        corners = box.x, box.y, box.x + box.width, box.y + box.height
        smoothing = gl.GL_NEAREST if box[2:] == self.size else gl.GL_LINEAR
        gl.glBlitFramebuffer(0, 0, *self.size, *corners, gl.GL_COLOR_BUFFER_BIT, smoothing)

    def pixels(self) -> NDArray[np.uint8]:
        """RGB, from the top row down."""
        rows = np.empty((self.size[1], self.size[0], 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._buffer)
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rows.ctypes.data)
        return rows[::-1, :, :3]

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, byref(self._buffer))
        super().delete()
