"""A cue's gradual way to its value."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from vj.model.position import Position

EaseName = Literal["linear", "in", "out", "smooth"]


class Ease(NamedTuple):
    """From 0 to 1, as the share of the ramp that has passed goes from 0 to 1."""

    value: Callable[[float], float]
    area: Callable[[float], float]
    """The integral of the value, so that a speed can ramp."""


EASES: dict[EaseName, Ease] = {
    "linear": Ease(lambda x: x, lambda x: x**2 / 2),
    "in": Ease(lambda x: x**3, lambda x: x**4 / 4),
    "out": Ease(lambda x: 1 - (1 - x) ** 3, lambda x: x + ((1 - x) ** 4 - 1) / 4),
    "smooth": Ease(lambda x: x**2 * (3 - 2 * x), lambda x: x**3 - x**4 / 2),
}


@dataclass(frozen=True)
class Ramp:
    length: float = 0
    in_beats: bool = False
    """Otherwise the length is in seconds."""
    ease: EaseName = "linear"
    ends_here: bool = False
    """It arrives at its cue's position. Otherwise it starts there."""
    until: Position | None = None
    """Stands in for a length."""
