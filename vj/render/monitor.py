"""A small copy of a picture, for the console to show."""

from vj.render.projection import Easel
from vj.render.stretch import stretch_onto
from vj.render.surfaces import Target

MOST_HALVINGS = 4


class Monitor:
    def __init__(self) -> None:
        self._easels = [Easel() for _ in range(MOST_HALVINGS)]

    def copy(self, picture: Target, width: int) -> Target:
        """From one to two times this wide. Halving step by step keeps fine patterns from shimmering."""
        for easel in self._easels:
            share = 2 if picture.size[0] >= 2 * width else 1
            size = max(picture.size[0] // share, 1), max(picture.size[1] // share, 1)
            picture = stretch_onto(picture, easel.aim(size))
            if size[0] < 2 * width:
                break
        return picture
