"""Pictures that a shader can be given, and pixels ready for a texture."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Size = tuple[int, int]


@dataclass(frozen=True)
class Pixels:
    size: Size
    layout: Literal["rgba", "levels", "samples"]
    """Four bytes with straight alpha, one byte, or one float32."""
    data: bytes | memoryview
    """From the bottom row up."""
    grey: bool = False
    """A single channel reads as grey, and not as red."""


@dataclass(frozen=True)
class Photo:
    path: Path
    upside_down: bool = False
    version: object = None
    """Changes when the file does."""


@dataclass(frozen=True)
class Text:
    words: str
    font: Path | str | None = None
    """A file, or the name of an installed font. None finds one that has the letters."""
    written_in: Path | None = None
    version: object = None


@dataclass(frozen=True)
class Clip:
    path: Path
    beats: float | None = None
    """One pass takes this many beats. With None it runs at `speed`, by the position."""
    speed: float = 1
    loop: bool = True
    version: object = None


@dataclass(frozen=True)
class Noise:
    """White noise, made as value-noise look-ups expect: green is red moved by (37, 17), and alpha is blue."""

    side: int
    grey: bool = False
    depth: int = 1
    """Above 1, a volume: that many slices, one above the other in the picture."""
    flipped: bool = False
    """Top to bottom, which makes the move (37, -17)."""


@dataclass(frozen=True)
class Card:
    """A generated test picture, for an input that nothing else feeds."""

    number: int = 0


type Media = Photo | Text | Clip | Noise | Card


@dataclass(frozen=True)
class Glimpse:
    """A picture as it stands at one moment."""

    media: Media
    time: float = 0
    """Into a clip: seconds, or passes if it follows the beat."""
