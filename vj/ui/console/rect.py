"""A place in the console."""

from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def x(self, share: float) -> float:
        return self.left + share * (self.right - self.left)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def but(
        self,
        left: float | None = None,
        top: float | None = None,
        right: float | None = None,
        bottom: float | None = None,
    ) -> Rect:
        """With other edges. A frame does this hundreds of times, and `_replace` is several times slower."""
        edges = (
            self[0] if left is None else left,
            self[1] if top is None else top,
            self[2] if right is None else right,
            self[3] if bottom is None else bottom,
        )
        return tuple.__new__(Rect, edges)
