"""Pixels from the GPU, fetched while it draws the next frames."""

from collections import deque
from collections.abc import Callable
from ctypes import POINTER, byref, c_ubyte, cast

import numpy as np
import pyglet.gl as gl
from numpy.typing import NDArray

from vj.model.media import Size
from vj.render.surfaces import Target

IN_FLIGHT = 2


class Readback:
    def __init__(self, size: Size, deliver: Callable[[NDArray[np.uint8]], object]) -> None:
        """`deliver` gets each picture as BGRA from the bottom row up, in memory that is only lent to it."""
        self._size, self._bytes, self._deliver = size, 4 * size[0] * size[1], deliver
        self._spare = [self._buffer() for _ in range(IN_FLIGHT)]
        self._filling: deque[int] = deque()

    def read(self, picture: Target) -> None:
        """Starts to read this picture, and delivers an earlier one."""
        self._filling.append(self._spare.pop())
        picture.aim()
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, self._filling[-1])
        gl.glReadPixels(0, 0, *self._size, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, None)
        gl.glBindBuffer(gl.GL_PIXEL_PACK_BUFFER, 0)
        gl.glFlush()
        if not self._spare:
            self._deliver_oldest()

    def drain(self) -> None:
        while self._filling:
            self._deliver_oldest()

    def _deliver_oldest(self) -> None:
        self._spare.append(self._filling.popleft())
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, self._spare[-1])
        mapped = gl.glMapBufferRange(gl.GL_COPY_READ_BUFFER, 0, self._bytes, gl.GL_MAP_READ_BIT)
        try:
            self._deliver(np.ctypeslib.as_array(cast(mapped, POINTER(c_ubyte)), (*self._size[::-1], 4)))
        finally:
            gl.glUnmapBuffer(gl.GL_COPY_READ_BUFFER)

    def _buffer(self) -> int:
        name = gl.GLuint()
        gl.glGenBuffers(1, byref(name))
        gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, name)
        gl.glBufferData(gl.GL_COPY_READ_BUFFER, self._bytes, None, gl.GL_STREAM_READ)
        return name.value
