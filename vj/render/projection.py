"""The last steps to a screen: cutting a part out of the picture, and keystone."""

from functools import lru_cache

import numpy as np

from vj.model.media import Size
from vj.model.sound import Floats
from vj.render.programs import Programs
from vj.render.stretch import stretch
from vj.render.surfaces import Box, Target

Point = tuple[float, float]
_UNIT_SQUARE = ((0, 0), (1, 0), (1, 1), (0, 1))


class Easel:
    """One target, of whatever size was last asked for."""

    def __init__(self) -> None:
        self._target: Target | None = None

    def aim(self, size: Size) -> Target:
        if not self._target or self._target.size != size:
            if self._target:
                self._target.delete()
            self._target = Target(size)
        self._target.aim()
        return self._target

    def cut(self, picture: Target, part: Box) -> Target:
        if part[2:] == picture.size:
            return picture
        target = self.aim(part[2:])
        stretch(picture, Box(-part.x, -part.y, *picture.size))
        return target


@lru_cache(maxsize=4)
def perspective(corners: tuple[Point, ...]) -> Floats:
    """Takes a point to its place in a picture with these corners, anticlockwise from its bottom left."""
    rows = [
        row
        for (x, y), (u, v) in zip(corners, _UNIT_SQUARE, strict=True)
        for row in ((x, y, 1, 0, 0, 0, -u * x, -u * y, -u), (0, 0, 0, x, y, 1, -v * x, -v * y, -v))
    ]
    to_picture = np.linalg.svd(np.array(rows))[2][-1].reshape(3, 3)
    return np.asarray(to_picture / (to_picture[2] @ (*np.mean(corners, 0), 1)))


def warp(programs: Programs, picture: Target, to_picture: Floats) -> None:
    """Draw it over the viewport, in a `perspective` from pixels."""
    rows = dict(zip(("to_u", "to_v", "to_w"), map(tuple, to_picture.tolist()), strict=True))
    programs.own("keystone").draw(rows, picture=picture)
