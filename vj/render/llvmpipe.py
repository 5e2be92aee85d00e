"""Lets two threads draw on Mesa's software renderer.

Whenever llvmpipe binds, fills or reads a texture, it looks through the textures that every other context is
drawing with. Mesa 22 lengthens those lists with no lock, so either thread can crash. Here the calls that
touch them take turns. Other drivers are left alone.
"""

import threading
from collections.abc import Callable
from functools import cache

import pyglet.gl as gl

from vj.render.context import BareWindow

_TURN = threading.Lock()
_TOUCH_THE_LISTS = (
    "glClear",
    "glDrawArrays",
    "glDrawElementsBaseVertex",
    "glFenceSync",
    "glFlush",
    "glGenerateMipmap",
    "glReadPixels",
    "glTexSubImage2D",
)


@cache
def take_turns() -> None:
    """Call it with a context current, before a second thread draws."""
    if "llvmpipe" not in gl.gl_info.get_renderer():
        return
    draw_at_once, wait = gl.glDrawArrays, gl.glFinish
    for name in _TOUCH_THE_LISTS:
        setattr(gl, name, _in_turn(getattr(gl, name)))
    BareWindow.flip = _in_turn(BareWindow.flip)
    draw_in_turn, bind, zero = gl.glDrawArrays, _in_turn(gl.glMultiDrawArrays), (gl.GLint * 1)()

    def finish() -> None:
        gl.glFlush()
        wait()

    def draw(mode: int, first: int, count: int) -> None:
        """A draw binds, compiles and paints. The picture must not wait for another thread's compile."""
        if threading.current_thread() is not threading.main_thread():
            finish()
            # With no vertices it only binds, and with too few for a triangle it only compiles.
            bind(mode, zero, zero, 1)
            draw_at_once(mode, first, 2)
        draw_in_turn(mode, first, count)

    vars(gl).update(glDrawArrays=draw, glFinish=finish)


def _in_turn[**Arguments, Result](call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    def in_turn(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with _TURN:
            return call(*arguments, **named)

    return in_turn
