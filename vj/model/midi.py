"""What ties a controller's knobs, buttons and lights to addresses."""

import re
import sys
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from vj.model.control import Value

SHIFT = "shift"
"""In place of an address: the button opens its controller's shift layer."""

Kind = Literal["cc", "note", "bend"]
Mode = Literal["absolute", "trigger", "toggle", "hold"]
Encoding = Literal["twos", "offset", "signed"]


class Rank(IntEnum):
    """Of the maps that match a message, only those of the highest rank act."""

    SHIPPED = 0
    PROFILE = 1
    OWN = 2
    LEARNED = 3
    FLAG = 4


class Source(NamedTuple):
    """One knob or button of a controller. Channels count from 1, and a pitch bend's number is 0."""

    kind: Kind
    channel: int
    number: int

    def __str__(self) -> str:
        return f"channel {self.channel} {self.kind}" + f" {self.number}" * (self.kind != "bend")


class Glow(NamedTuple):
    value: int
    channel: int | None = None
    """Where it is not the button's own: some pads take their manner from the channel."""


@dataclass(frozen=True)
class Led:
    """A scene's pad is `off` while it has no scene, and `on` while that is playing."""

    off: Glow
    on: Glow
    loaded: Glow
    pending: Glow


@dataclass(frozen=True)
class MidiMap:
    kind: Kind
    number: int
    to: str
    device: str = ""
    """Part of a port's name, in lower case."""
    channel: int | None = None
    """None for any."""
    mode: Mode | None = None
    """None for the mode that suits the control."""
    range: tuple[float, float] | None = None
    value: Value | None = None
    """What a press sends."""
    invert: bool = False
    curve: float = 1
    """The power to which the knob's travel is raised."""
    pickup: bool = False
    velocity: bool = False
    shift: bool = False
    fine: int | None = None
    """The CC that carries the low 7 bits of 14."""
    relative: Encoding | None = None
    step: float | None = None
    """For each tick of an encoder, in the control's own units."""
    led: Led | None = None
    rank: Rank = Rank.SHIPPED


@dataclass(frozen=True)
class PortPattern:
    port: str
    unless: tuple[str, ...] = ()

    def matches(self, name: str) -> bool:
        name = name.lower()
        return self.port.lower() in name and not any(part.lower() in name for part in self.unless)


@dataclass(frozen=True)
class Profile:
    name: str
    pattern: PortPattern
    greeting: tuple[int, ...]
    """A message that the controller is sent before its lights."""
    maps: tuple[MidiMap, ...]


def plain(port: str) -> str:
    """Its name without the numbers at the end, which change when it is plugged in again."""
    return re.sub(r" \d+$" if sys.platform == "win32" else r" \d+:\d+$", "", port)
