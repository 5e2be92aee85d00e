"""Pixels from the GPU, fetched while it draws the next frames."""

from collections import deque
from ctypes import byref

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from vj.model.media import Size
from vj.render.surfaces import Target

IN_FLIGHT = 2


class Readback:
    """Gives the pictures in their order, as RGBA from the bottom row up."""

    def __init__(self, size: Size) -> None:
        self._size, self._bytes = size, 4 * size[0] * size[1]
        self._spare = [self._buffer() for _ in range(IN_FLIGHT)]
        self._filling: deque[int] = deque()

    def exchange(self, picture: Target) -> NDArray[np.uint8] | None:
        """Starts to read this picture, and gives an earlier one, if there are enough on their way."""
        earlier = None if self._spare else self._oldest()
        self._filling.append(self._spare.pop())
        picture.aim()
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, self._filling[-1])
        gl.glReadPixels(0, 0, *self._size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, 0)
        gl.glFlush()
        return earlier

    def rest(self) -> list[NDArray[np.uint8]]:
        return [self._oldest() for _ in range(len(self._filling))]

    def _oldest(self) -> NDArray[np.uint8]:
        pixels = np.empty((self._size[1], self._size[0], 4), np.uint8)
        self._spare.append(self._filling.popleft())
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self._spare[-1])
        gl.glGetBufferSubData(gl.GL_COPY_READ_BUFFER, 0, self._bytes, pixels.ctypes.data)
        return pixels

    def _buffer(self) -> int:
        name = gl.GLuint()
        gl.glGenBuffers(1, byref(name))
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, name)
        gl.glBufferData(gl.GL_COPY_READ_BUFFER, self._bytes, None, gl.GL_STREAM_READ)
        return name.value
