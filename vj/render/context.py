"""Windows that bring nothing but a GL context."""

import sys
from typing import Any

import pyglet
import pyglet.gl as gl

from vj.model.problem import failure


class BareWindow(pyglet.window.Window):  # type: ignore[misc]
    """Without pyglet's own shader and matrices, which take time to make and which vj never uses."""

    def __init__(self, width: int = 1, height: int = 1, **options: Any) -> None:
        config = gl.Config(  # type: ignore[abstract]
            double_buffer=True, major_version=3, minor_version=3, forward_compatible=True
        )
        try:
            super().__init__(width, height, config=config, **options)
        except (pyglet.window.WindowException, gl.ContextException) as error:
            cause = str(error) or "this display offers no such window"
            raise failure(f"vj needs OpenGL 3.3, and the graphics driver said: {cause}") from None

    def _create_projection(self) -> None:
        pass

    def _on_internal_resize(self, width: int, height: int) -> None:
        pass

    def _on_internal_scale(self, scale: float, dpi: int) -> None:
        pass


def hidden_context() -> BareWindow:
    """It shares programs and textures with the current context, if there is one, and becomes current."""
    window = BareWindow(visible=False, vsync=False)
    pyglet.app.windows.remove(window)
    return window


def adopt(window: BareWindow) -> None:
    """Make a window's context current on this thread alone. pyglet's own way changes its global state."""
    context: Any = window.context
    if pyglet.options.headless:
        from pyglet.libs.egl import egl

        egl.eglBindAPI(egl.EGL_OPENGL_API)
        egl.eglMakeCurrent(
            context.display_connection, context.egl_surface, context.egl_surface, context.egl_context
        )
    elif sys.platform == "win32":
        from pyglet.gl import wgl

        wgl.wglMakeCurrent(context.canvas.hdc, context._context)
    elif sys.platform == "darwin":
        context._nscontext.makeCurrentContext()
    else:
        from pyglet.gl import glx

        glx.glXMakeContextCurrent(  # type: ignore[has-type]
            context.x_display, context.glx_window, context.glx_window, context.glx_context
        )
