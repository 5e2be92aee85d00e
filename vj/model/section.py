"""The parts of a track."""

from dataclasses import dataclass
from typing import Literal

SectionKind = Literal["intro", "build", "drop", "breakdown", "outro"]


@dataclass(frozen=True)
class Section:
    start: float
    """Seconds. The section lasts until the next one starts."""
    kind: SectionKind
