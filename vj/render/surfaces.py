"""Textures, and the frame buffers that draw into them."""

import threading
from ctypes import byref
from typing import NamedTuple

import numpy as np
import pyglet
import pyglet.gl as gl
from numpy.typing import NDArray

from vj.model.media import Pixels, Size

MOST_SPARE_TARGETS = 24
IDLE_TAKES = 3000
"""A spare target is deleted once so many others have been taken, which is some seconds of frames."""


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


COLOUR = Format(gl.GL_RGBA, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE)
"""Asked for in this way, Mesa stores it as BGRA, as it does a window."""
FINE = Format(gl.GL_RGBA16, gl.GL_RGBA, gl.GL_UNSIGNED_SHORT)
FLOATS = Format(gl.GL_RGBA32F, gl.GL_RGBA, gl.GL_FLOAT)
LAYOUTS = {
    "rgba": Format(gl.GL_RGBA8, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE),
    "levels": Format(gl.GL_R8, gl.GL_RED, gl.GL_UNSIGNED_BYTE),
    "samples": Format(gl.GL_R32F, gl.GL_RED, gl.GL_FLOAT),
}


class Texture:
    """Making or filling one uses unit 0, which no shader's channel is on."""

    def __init__(self, size: Size, layout: Format = COLOUR) -> None:
        self.size, self.layout, self.name = size, layout, gl.GLuint()
        self._opaque = self._has_mipmaps = False
        gl.glGenTextures(1, byref(self.name))
        self.bind(0)
        for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_LINEAR)
        for parameter in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_CLAMP_TO_EDGE)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, layout.internal, *size, 0, layout.channels, layout.kind, None)

    @staticmethod
    def of(pixels: Pixels) -> Texture:
        texture = Texture(pixels.size, LAYOUTS[pixels.layout])
        for channel in (gl.GL_TEXTURE_SWIZZLE_G, gl.GL_TEXTURE_SWIZZLE_B) if pixels.grey else ():
            gl.glTexParameteri(gl.GL_TEXTURE_2D, channel, gl.GL_RED)
        texture.fill(pixels)
        return texture

    def bind(self, unit: int, opaque: bool = False, mipmaps: bool = False) -> None:
        """Opaque, its alpha reads as 1."""
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        if opaque != self._opaque:
            gl.glTexParameteri(
                gl.GL_TEXTURE_2D, gl.GL_TEXTURE_SWIZZLE_A, gl.GL_ONE if opaque else gl.GL_ALPHA
            )
            self._opaque = opaque
        if mipmaps and not self._has_mipmaps:
            gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
            self._has_mipmaps = True

    def fill(self, pixels: Pixels, corner: tuple[int, int] = (0, 0)) -> None:
        self.bind(0)
        layout, address = LAYOUTS[pixels.layout], np.frombuffer(pixels.data, np.uint8).ctypes.data
        gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, *corner, *pixels.size, layout.channels, layout.kind, address)
        self._has_mipmaps = False

    def delete(self) -> None:
        gl.glDeleteTextures(1, byref(self.name))


class Target(Texture):
    """Its frame buffer belongs to the context that made it."""

    def __init__(self, size: Size, layout: Format = COLOUR) -> None:
        super().__init__(size, layout)
        self._buffer, self._context = gl.GLuint(), _context()
        gl.glGenFramebuffers(1, byref(self._buffer))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._buffer)
        gl.glFramebufferTexture2D(gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.name, 0)

    def aim(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._own_buffer())
        gl.glViewport(0, 0, *self.size)
        self._has_mipmaps = False

    def clear(self) -> None:
        """Also aims at it."""
        self.aim()
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def pixels(self) -> NDArray[np.uint8]:
        """RGB, from the top row down."""
        rows = np.empty((self.size[1], self.size[0], 4), np.uint8)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._own_buffer())
        gl.glReadPixels(0, 0, *self.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rows.ctypes.data)
        return rows[::-1, :, :3]

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, byref(self._own_buffer()))
        super().delete()

    def _own_buffer(self) -> gl.GLuint:
        """Mesa shares frame buffers between contexts, and so hides a fault that other drivers show."""
        assert not pyglet.options.debug_gl or self._context is _context(), "a target of another context"
        return self._buffer


def _context() -> object:
    """pyglet knows only the main thread's. Any other thread keeps one context for life."""
    thread = threading.current_thread()
    return gl.current_context if thread is threading.main_thread() else thread


class Shelf:
    """Targets that are not in use, so that no frame has to make one. They hold whatever was last drawn."""

    def __init__(self) -> None:
        self._spare: dict[Target, int] = {}
        """With how many had been taken when each came back, the oldest first."""
        self._lent: dict[Target, int] = {}
        """With how many hold each."""
        self._taken = 0

    def take(self, size: Size, layout: Format = COLOUR) -> Target:
        for target in reversed(self._spare):
            if target.size == size and target.layout == layout:
                del self._spare[target]
                break
        else:
            target = Target(size, layout)
        self._lent[target] = 1
        self._taken += 1
        return target

    def share(self, target: Target) -> Target:
        """It must then be given back once more."""
        self._lent[target] += 1
        return target

    def give(self, *targets: Target | None) -> None:
        for target in filter(None, targets):
            if holders := self._lent.pop(target) - 1:
                self._lent[target] = holders
                continue
            self._spare[target] = self._taken
            oldest = next(iter(self._spare))
            if len(self._spare) > MOST_SPARE_TARGETS or self._taken - self._spare[oldest] > IDLE_TAKES:
                del self._spare[oldest]
                oldest.delete()

    def reclaim(self, *keep: Target | None) -> None:
        """Take back all that is lent but these."""
        self._lent = dict.fromkeys(self._lent, 1)
        self.give(*(self._lent.keys() - set(keep)))

    def empty(self) -> None:
        while self._spare:
            self._spare.popitem()[0].delete()
