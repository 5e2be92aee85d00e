"""Anything that can be set: its range, and the actions that set it."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal, Protocol

from vj.model.problem import suggestion

Value = float | str
"""A number in the control's own units, the name of one of its choices, or a scene's path."""

Standing = Literal["empty", "loaded", "pending", "playing"]

RELEASE = "default"
"""As a cue's value, gives the control back to the scene file."""


@dataclass(frozen=True)
class Control:
    kind: Literal["number", "whole", "switch", "trigger", "step", "scene"]
    """A trigger has no value, or is 1 for one frame. A step moves something by its value."""
    low: float = 0
    high: float = 1
    default: float = 0
    log: bool = False
    """Equal turns of a knob multiply the value equally."""
    choices: tuple[str, ...] = ()
    about: str = ""
    values: tuple[int, ...] = ()
    """What the shader gets for each choice, where that is not its place in the list."""

    def fit(self, value: float) -> float:
        """The nearest value that the control can have."""
        value = min(max(value, self.low), self.high)
        return (
            float(int(value + 0.5 - self.low) + self.low)
            if self.kind in ("whole", "switch", "trigger")
            else value
        )

    def written(self, value: Value) -> float:
        """A value from a file or a flag, where a choice goes by its name or by what the shader gets."""
        if isinstance(value, str) or not self.values:
            return self.fit(self.number(value))
        if value not in self.values:
            raise ValueError(f"{value:g} is not one of {', '.join(map(str, self.values))}")
        return float(self.values.index(int(value)))

    def number(self, value: Value) -> float:
        if not isinstance(value, str):
            return value
        if value in self.choices:
            return float(self.choices.index(value))
        if self.choices:
            raise ValueError(
                f"'{value}' is not one of {', '.join(self.choices)}{suggestion(value, self.choices)}"
            )
        raise ValueError(f"'{value}' is not a number")


@dataclass(frozen=True)
class Action:
    address: str
    value: Value = 1.0


class Controls(Protocol):
    def control(self, address: str) -> Control | None:
        """None where nothing is there just now, such as a knob that the scene does not have."""

    def value(self, address: str) -> float: ...

    def apply(self, action: Action) -> None: ...


class Desk(Controls, Protocol):
    """What a controller plays."""

    def owner(self, address: str) -> Hashable:
        """Differs whenever the address comes to mean another control, as after a change of scene."""

    def standing(self, address: str, scene: Value) -> Standing:
        """Of the scene that this value would launch at a `layer/N/scene` address."""
