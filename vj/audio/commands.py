"""What the drawing process tells the audio process, and what it hears back. Times are seconds of a track."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from vj.audio.tape import Reel
from vj.model.grid import Grid


@dataclass(frozen=True)
class Seek:
    serial: int
    """Stamps carry it once the seek is done."""
    slot: int
    """The track's place in the running order."""
    reel: Reel
    position: float
    grain: bool = False
    """While paused, let a moment of it be heard."""


@dataclass(frozen=True)
class Play:
    playing: bool


@dataclass(frozen=True)
class Loop:
    span: tuple[float, float] | None


@dataclass(frozen=True)
class Follow:
    """What comes after the present track, with no gap."""

    slot: int
    reel: Reel | None


@dataclass(frozen=True)
class Click:
    slot: int
    grid: Grid
    """With every beat written out. An empty one is no click."""
    alone: bool = False
    """Without the music."""


Command = Seek | Play | Loop | Follow | Click


class Motion(IntEnum):
    HELD = 0
    MOVING = 1
    ENDED = 2


class Place(NamedTuple):
    serial: int
    slot: int
    laps: int
    """How many times a loop has gone round."""
    motion: Motion
    position: float


class Stamp(NamedTuple):
    """From this point of the device's stream on, the sound is that of this place."""

    device_s: float
    """The device's count of frames, which never seeks."""
    offset_s: float
    """Add this for the time at which it is heard, on `time.perf_counter`."""
    place: Place
