"""The limiter's work on pixels."""

import math

import numpy as np
from pyglet import gl

from vj.model.media import Pixels, Size
from vj.render.limiter.regions import COLUMNS, ROWS, Map
from vj.render.programs import Programs
from vj.render.surfaces import COLOUR, FINE, FLOATS, LAYOUTS, Box, Target, Texture

AVERAGING_S = 0.28
"""The time constant of each of the average's two stages."""


class Passes:
    """No uniform ever changes, so another thread may draw with the same programs meanwhile."""

    def __init__(self, programs: Programs) -> None:
        self._programs = programs
        self._cells = Target((COLUMNS, ROWS), FLOATS)
        self._shares = Texture((COLUMNS, ROWS), LAYOUTS["samples"])
        self._targets: dict[str, Target] = {}

    def measure(self, picture: Target) -> Map:
        """The linear light of a cell in each tile."""
        self._draw("measure", self._cells, picture=picture)
        cells = np.empty((ROWS, COLUMNS, 4), np.float32)
        gl.glReadPixels(0, 0, COLUMNS, ROWS, gl.GL_RGBA, gl.GL_FLOAT, cells.ctypes.data)
        return np.ascontiguousarray(cells.transpose(2, 0, 1)[:3])

    def keep(self, shown: Target) -> None:
        """As what a hold goes back to."""
        _copy(shown, self._target("last", shown.size))

    def start_average(self, size: Size) -> None:
        """From what was kept."""
        for stage in ("rough", "average"):
            _copy(self._target("last", size), self._target(stage, size))

    def soften(self, picture: Target, shares: Map, passed: float) -> Target:
        """Towards its own running average.

        That is of the encoded values. An average of light would be a bright haze that hides what moves.
        """
        rough, average = self._target("rough", picture.size), self._target("average", picture.size)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_CONSTANT_ALPHA, gl.GL_ONE_MINUS_CONSTANT_ALPHA)
        gl.glBlendColor(0, 0, 0, -math.expm1(-passed / AVERAGING_S))
        self._draw("copy", rough, picture=picture)
        self._draw("copy", average, picture=rough)
        gl.glDisable(gl.GL_BLEND)
        return self._restrain("softened", picture, average, shares)

    def hold(self, picture: Target, shares: Map) -> Target:
        """Towards what was kept."""
        return self._restrain("held", picture, self._target("last", picture.size), shares)

    def delete(self) -> None:
        for texture in (self._cells, self._shares, *self._targets.values()):
            texture.delete()

    def _restrain(self, name: str, picture: Target, anchor: Target, shares: Map) -> Target:
        target = self._target(name, picture.size)
        self._shares.fill(Pixels((COLUMNS, ROWS), "samples", shares.astype(np.float32).tobytes()))
        self._draw("restrain", target, picture=picture, anchor=anchor, shares=self._shares)
        return target

    def _draw(self, name: str, target: Target, **textures: Texture) -> None:
        program = self._programs.own(f"limiter/{name}")
        target.aim()
        for sampler, texture in textures.items():
            unit = program.units[sampler]
            texture.bind(unit)
            gl.glBindSampler(unit, 0)
        program.draw({"tiles": (COLUMNS, ROWS)})

    def _target(self, name: str, size: Size) -> Target:
        """Made when first needed. At a new size it keeps its picture, stretched."""
        old = self._targets.get(name)
        if not old or old.size != size:
            self._targets[name] = new = Target(size, FINE if name in ("rough", "average") else COLOUR)
            new.clear()
            if old:
                _copy(old, new)
                old.delete()
        return self._targets[name]


def _copy(source: Target, target: Target) -> None:
    target.aim()
    source.blit(Box(0, 0, *target.size))
