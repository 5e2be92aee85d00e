"""Show files: a track, its cues, and the grid that they stand on."""

import datetime
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from vj.files.document import Document, SceneName, Table, TransitionTable
from vj.files.grid import GridTable
from vj.files.places import track_named
from vj.files.reading import Reading
from vj.files.scene import MasterFile, master_of
from vj.files.settings import check_setting, setting_cue
from vj.model.address import LAYERS, LONGEST_TRACK_S
from vj.model.position import Position
from vj.model.problem import failure
from vj.model.ramp import EaseName, Ramp
from vj.model.scene import Scene
from vj.model.show import Cue, Show

MOST_CUES = 100_000


def written_position(written: object) -> Position:
    if isinstance(written, bool) or not isinstance(written, str | int | float | datetime.time):
        raise ValueError('expected a position such as 64.5, "1:04.5" or "bar 33"')
    return Position.parse(f"{written:f}" if isinstance(written, float) else str(written))


Written = Annotated[Position, PlainValidator(written_position)]


class RampTable(Table):
    beats: float | None = Field(None, ge=0, le=10 * LONGEST_TRACK_S)
    seconds: float | None = Field(None, ge=0, le=LONGEST_TRACK_S)
    until: Written | None = None
    ease: EaseName = "linear"
    ends_here: bool = False

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if sum(length is not None for length in (self.beats, self.seconds, self.until)) != 1:
            raise ValueError("give one of beats, seconds and until")
        if self.until and self.ends_here:
            raise ValueError("a ramp that ends here takes beats or seconds, not until")
        return self

    def ramp(self) -> Ramp:
        length = self.beats or self.seconds or 0
        return Ramp(length, self.beats is not None, self.ease, self.ends_here, self.until)


class CueTable(Table):
    at: Written
    layer: int = Field(1, ge=1, le=LAYERS)
    scene: Any = None
    transition: Any = None
    """These two are checked apart, as each name takes a search on disk and cues repeat them."""
    set: dict[str, Any] = {}
    ramp: RampTable | None = None


class EntranceTable(Table):
    scene: SceneName | None = None
    transition: TransitionTable | None = None


class ShowFile(MasterFile):
    track: str | None = None
    grid: GridTable | None = None
    scenes: list[SceneName] = []
    cue: list[CueTable] = Field([], max_length=MOST_CUES)


def is_scene(document: Document) -> bool:
    """Scenes and shows share a suffix."""
    return bool(document.data.keys() & {"shader", "media"})


def load_show(path: Path, reading: Reading, scenes_of: Callable[[Show], Iterable[Scene]]) -> Show:
    """`scenes_of` loads what the show may play, so that a misspelt parameter is caught here."""
    document = Document.read(path, reading)
    if is_scene(document):
        raise failure("this is a scene, not a show; it goes after --scene", path)
    file = document.check(ShowFile)
    cues = list(_cues(document, file))
    track = None if file.track is None else track_named(path.parent, file.track)
    grid = file.grid.grid() if file.grid else None
    show = Show(
        track, tuple(cue for _, cue in cues), grid, tuple(file.scenes), master_of(document, file, reading)
    )
    scenes = list(scenes_of(show))
    for index, cue in cues:
        for address, value in cue.settings:
            try:
                check_setting(address, value, scenes, show.master)
            except ValueError as error:
                raise document.fault(("cue", index, "set"), str(error)) from None
    return show


def _cues(document: Document, file: ShowFile) -> Iterator[tuple[int, Cue]]:
    entrances: dict[str, EntranceTable] = {}
    for index, cue in enumerate(file.cue):
        named = {"scene": cue.scene, "transition": cue.transition}
        if not (entrance := entrances.get(repr(named))):
            entrance = entrances[repr(named)] = document.check(EntranceTable, named, ("cue", index))
        ramp = cue.ramp.ramp() if cue.ramp else None
        if ramp and not cue.set:
            raise document.fault(("cue", index, "ramp"), "a ramp needs values to go to: add set = { … }")
        if ramp and ramp.until and ramp.until.unit == cue.at.unit and ramp.until.value < cue.at.value:
            raise document.fault(("cue", index, "ramp", "until"), f"{ramp.until} is before the cue")
        if entrance.scene:
            transition = entrance.transition.transition() if entrance.transition else None
            yield index, Cue(cue.at, cue.layer, entrance.scene, transition)
        elif entrance.transition or not cue.set:
            raise document.fault(("cue", index), "this cue needs a scene")
        for name, value in cue.set.items():
            try:
                setting = setting_cue(cue.at, name, value, cue.layer, document.path.parent)
            except ValueError as error:
                raise document.fault(("cue", index, "set", name), str(error)) from None
            yield index, replace(setting, ramp=ramp) if ramp and setting.settings else setting
