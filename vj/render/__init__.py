"""`FramePlan` to pixels. The only folder that calls GL, besides the windows in `ui`.

pyglet reads its options when `pyglet.gl` is first imported, so they are set here. On Linux vj draws
through EGL, with no display, unless `use_display` is called first. `import pyglet.gl as gl` gives the module
itself, where `from pyglet import gl` may give a proxy that slows every call.
"""

import os
import sys

import pyglet

pyglet.options.debug_gl = bool(os.environ.get("VJ_DEBUG_GL"))
pyglet.options.shadow_window = False
pyglet.options.headless = sys.platform == "linux"


def use_display() -> None:
    pyglet.options.headless = False
