"""A beat grid as it is written: pinned in a show, or kept as a track's correction."""

from itertools import pairwise
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator
lazy import tomlkit

from vj.files.document import FORMAT, Document, Table
from vj.files.places import data_folder
from vj.files.reading import Reading
from vj.files.saving import save_text
from vj.model.address import CONTROLS, LONGEST_TRACK_S
from vj.model.grid import CALM_BPM, Grid
from vj.model.position import BEATS_A_BAR
from vj.model.problem import failure

_BPM = CONTROLS["tempo/bpm"]


class GridTable(Table):
    bpm: float | None = Field(None, ge=_BPM.low, le=_BPM.high)
    first_downbeat: float = Field(0, ge=-1, le=LONGEST_TRACK_S)
    beats: list[float] | None = Field(None, min_length=2)
    downbeats: list[int] | None = Field(None, min_length=1)

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.bpm is None) == (self.beats is None):
            raise ValueError("give either bpm and first_downbeat, or beats and downbeats")
        if any(later - earlier < 0.01 for earlier, later in pairwise(self.beats or ())):
            raise ValueError("beats are seconds, and must rise")
        if any(
            later <= earlier
            for earlier, later in pairwise([-1, *(self.downbeats or ()), len(self.beats or ())])
        ):
            raise ValueError("downbeats are rising indexes into beats, from 0")
        return self

    def grid(self) -> Grid:
        if self.bpm:
            return Grid.steady(self.bpm, self.first_downbeat)
        beats = self.beats or []
        return Grid(tuple(beats), tuple(self.downbeats or range(0, len(beats), BEATS_A_BAR)))


class CorrectionFile(Table):
    track: str = ""
    grid: GridTable


def grid_table(grid: Grid) -> dict[str, Any]:
    """What `GridTable` reads back as the same grid, to the microsecond."""
    if grid.is_steady and grid.bpm:
        return {"bpm": round(grid.bpm, 8), "first_downbeat": round(grid.bar_ruler.time(0), 6)}
    return {"beats": [round(beat, 6) for beat in grid.beats], "downbeats": list(grid.downbeats)}


def pinned_table(grid: Grid) -> dict[str, Any]:
    """For a show. Music with no beat pins the calm grid, which its cues stand on."""
    return grid_table(grid if grid.has_beat else Grid.steady(CALM_BPM, 0))


def correction_path(fingerprint: str) -> Path:
    """Corrections are the user's work, so they are kept apart from the cache."""
    return data_folder() / "grids" / f"{fingerprint}.toml"


def load_correction(fingerprint: str) -> Grid | None:
    path = correction_path(fingerprint)
    return Document.read(path, Reading()).check(CorrectionFile).grid.grid() if path.exists() else None


def save_correction(fingerprint: str, track: Path, grid: Grid | None) -> None:
    """None removes it."""
    path = correction_path(fingerprint)
    if grid:
        name = track.name.encode(errors="replace").decode()
        save_text(path, tomlkit.dumps({"format": FORMAT, "track": name, "grid": grid_table(grid)}))
        return
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise failure(f"cannot remove it: {error.strerror}", path) from None
