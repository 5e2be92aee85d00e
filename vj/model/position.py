"""A place in the music, as users write it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from vj.model.address import LONGEST_TRACK_S
from vj.model.problem import Failure, failure

BEATS_A_BAR = 4
_NUMBER = r"(\d+(?:\.\d*)?|\.\d+)"
_CLOCK = re.compile(rf"(?:(?:(\d+):)?(\d+):)?{_NUMBER}\s*s?")
_BAR = re.compile(rf"bar\s*{_NUMBER}(?:\s*beat\s*{_NUMBER})?")


@dataclass(frozen=True)
class Position:
    value: float
    unit: Literal["seconds", "bar"] = "seconds"
    """Bar 1 starts on the first downbeat."""

    @classmethod
    def parse(cls, written: str) -> Self:
        text = written.strip().lower()
        if (bar := _BAR.fullmatch(text)) and 1 <= float(bar[2] or 1) < BEATS_A_BAR + 1:
            position = cls(float(bar[1]) + (float(bar[2] or 1) - 1) / BEATS_A_BAR, "bar")
        elif (clock := _CLOCK.fullmatch(text)) and not (clock[2] and float(clock[3]) >= 60):
            position = cls(float(clock[1] or 0) * 3600 + float(clock[2] or 0) * 60 + float(clock[3]))
        else:
            raise ValueError(f"'{written}' is no position: write 64.5, 1:04.5, bar 33 or bar 33 beat 3")
        if position.value > LONGEST_TRACK_S:
            raise ValueError(f"'{written}' is past the limit of {LONGEST_TRACK_S // 3600} hours")
        return position

    def __str__(self) -> str:
        return f"bar {self.value:.10g}" if self.unit == "bar" else clock_text(self.value, 3)


def past_the_end(position: Position, duration: float, track: Path) -> Failure:
    return failure(f"{position} is past its end, at {clock_text(duration, 3)}", track)


def clock_text(seconds: float, decimals: int = 1) -> str:
    """Such as 1:04.5, or 2:01:04.5."""
    minutes, rest = divmod(round(seconds, decimals), 60)
    hours, minutes = divmod(int(minutes), 60)
    tail = f"{rest:0{decimals + 3 if decimals else 2}.{decimals}f}"
    return f"{hours}:{minutes:02}:{tail}" if hours else f"{minutes}:{tail}"
