"""The limiter's work on pixels."""

import math

import numpy as np
import pyglet.gl as gl

from vj.model.media import Pixels, Size
from vj.render.limiter.regions import COLUMNS, ROWS, Map
from vj.render.programs import Programs
from vj.render.stretch import stretch_onto
from vj.render.surfaces import COLOUR, FINE, FLOATS, LAYOUTS, Target, Texture

AVERAGES_S = {"slow": 0.38, "quick": 0.2}
"""Time constants. They average encoded values: an average of light is a bright haze that hides what moves."""
_TILES = COLUMNS, ROWS
_FOLDED = 4 * COLUMNS, ROWS // 4
"""The same cells in the same order. llvmpipe gives each 64 pixels across to another thread."""
_CONSTANTS = {"tiles": _TILES, "lead": (AVERAGES_S["slow"] / (AVERAGES_S["slow"] - AVERAGES_S["quick"]),)}


class Passes:
    """No uniform ever changes, so another thread may draw with the same programs meanwhile.

    Each program is always given the same formats, as a driver may stall to compile it again for others.
    """

    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._cells = Target(_FOLDED, FLOATS)
        self._shares = {name: Texture(_TILES, LAYOUTS["samples"]) for name in ("soft", "held")}
        self._targets: dict[str, Target] = {}

    def measure(self, picture: Target) -> Map:
        self.sample(picture)
        return self.light()

    def sample(self, picture: Target) -> None:
        """It does not wait."""
        self._draw("measure", self._cells, picture=picture)
        gl.glFlush()

    def light(self) -> Map:
        """Of the picture that was last sampled: the linear light of a cell in each tile."""
        self._cells.aim()
        cells = np.empty((ROWS, COLUMNS, 4), np.float32)
        gl.glReadPixels(0, 0, *_FOLDED, gl.GL_RGBA, gl.GL_FLOAT, cells.ctypes.data)
        return cells.transpose(2, 0, 1)

    def keep(self, shown: Target) -> None:
        """As the last frame."""
        stretch_onto(shown, self._target("last", shown.size))

    def start_average(self, size: Size) -> None:
        """From the last frame."""
        self.average(self._target("last", size), math.inf)

    def average(self, picture: Target, passed: float) -> None:
        for name, time_constant in AVERAGES_S.items():
            target = self._target(name, picture.size)
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFunc(gl.GL_CONSTANT_ALPHA, gl.GL_ONE_MINUS_CONSTANT_ALPHA)
            gl.glBlendColor(0, 0, 0, -math.expm1(-passed / time_constant))
            self._draw("copy", target, picture=picture)
            gl.glDisable(gl.GL_BLEND)

    def restrain(self, picture: Target, soft: Map, held: Map) -> Target:
        """Each region keeps these shares of its distance from the average, and then from the last frame."""
        for texture, shares in zip(self._shares.values(), (soft, held), strict=True):
            texture.fill(Pixels(_TILES, "samples", shares.astype(np.float32).tobytes()))
        anchors = {name: self._target(name, picture.size) for name in (*AVERAGES_S, "last")}
        target = self._target("shown", picture.size)
        self._draw("restrain", target, picture=picture, **anchors, **self._shares)
        return target

    def delete(self) -> None:
        for texture in (self._cells, *self._shares.values(), *self._targets.values()):
            texture.delete()

    def _draw(self, name: str, target: Target, **textures: Texture) -> None:
        target.aim()
        self._programs.own(f"limiter/{name}").draw(_CONSTANTS, **textures)

    def _target(self, name: str, size: Size) -> Target:
        """Made when first needed. At a new size it keeps its picture, stretched."""
        old = self._targets.get(name)
        if not old or old.size != size:
            self._targets[name] = new = Target(size, FINE if name in AVERAGES_S else COLOUR)
            new.clear()
            if old:
                stretch_onto(old, new)
                old.delete()
        return self._targets[name]
