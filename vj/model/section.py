"""The parts of a track."""

from dataclasses import dataclass
from typing import Literal

SectionKind = Literal["intro", "build", "drop", "breakdown", "outro"]
SECTION_COLOURS: dict[SectionKind, tuple[int, int, int]] = {
    "intro": (135, 140, 160),
    "build": (255, 190, 90),
    "drop": (255, 70, 110),
    "breakdown": (80, 160, 255),
    "outro": (135, 140, 160),
}


@dataclass(frozen=True)
class Section:
    start: float
    """Seconds. The section lasts until the next one starts."""
    kind: SectionKind
