"""A show's cues as the timeline lays them out: a row for each layer, and one for those that set values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vj.files.edits.cues import Mark
from vj.model.control import Value
from vj.model.grid import Grid
from vj.model.show import Cue
from vj.perform.score import sloped

VALUES = 0
"""In place of a layer: the row of the cues that only set values."""


class Block(NamedTuple):
    start: float
    cue: Cue
    is_written: bool
    setters: Sequence[Cue] = ()
    """Those of its `[[cue]]` table, which move and go with it."""

    @property
    def mark(self) -> Mark:
        return self.cue.at, self.cue.layer if self.cue.scene else None

    @property
    def row(self) -> int:
        return self.cue.layer if self.cue.scene else VALUES

    @property
    def settings(self) -> list[str]:
        return [
            f"{_short(address)} {'→' if cue.ramp else '='} {_text(value)}"
            for cue in self.setters
            for address, value in cue.settings
        ]

    def ramp(self, grid: Grid) -> tuple[float, float] | None:
        """When it starts and ends."""
        start, slope = sloped(self.setters[0], self.start, grid) if self.setters else (0, None)
        return (start, slope.end) if slope else None


def written_blocks(cues: Iterable[Cue], grid: Grid) -> Iterator[Block]:
    # The cues that one table was loaded as share their very `at`.
    for _, group in groupby(cues, lambda cue: id(cue.at)):
        table = list(group)
        start, setters = grid.seconds(table[0].at), [cue for cue in table if not cue.scene]
        for cue in [cue for cue in table if cue.scene] or table[:1]:
            yield Block(start, cue, True, setters)


def _text(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:.4g}"


def _short(address: str) -> str:
    return address.removeprefix("layer/1/param/").replace("layer/", "L").replace("/param/", " ")
