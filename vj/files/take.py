"""Reading a take: JSON Lines, with the setup first and then one event a line."""

import json
import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field
from pydantic_core import from_json

from vj.files.document import FORMAT, Document, Table, check_format
from vj.files.grid import GridTable
from vj.files.places import SCENE, TRANSITION, track_named
from vj.files.setups import found_flags
from vj.model import address
from vj.model.grid import Grid
from vj.model.position import Position
from vj.model.problem import Failure, failure, warn
from vj.model.show import Cue, Transition
from vj.model.take import (
    FREE,
    Dial,
    End,
    Event,
    Fade,
    Flight,
    Launch,
    Move,
    Moves,
    On,
    Pass,
    Regrid,
    Rewind,
    Setup,
    Take,
)

LARGEST_MB, LONGEST_LINE, MOST_PASSES = 1024, 1 << 24, 100
Seconds = Annotated[float, Field(ge=0, le=address.LONGEST_TRACK_S)]
_MOVE_KEYS = frozenset(("at", "to", "scene", "value", "start", "phase"))


class SetupLine(Table):
    format: float = FORMAT
    track: str | None = None
    sound: str = ""
    show: str | None = None
    scenes: list[str] = []
    effects: list[str] = []
    set: list[str] = []


class MoveLine(Table):
    at: Seconds
    to: str
    scene: str | None = None
    value: float | None
    start: float | None = None
    phase: float | None = None


class FadeTable(Table):
    name: str
    seconds: float = Field(gt=0)
    start: float | None = None
    scene: str | None = None
    since: Seconds = 0
    still: Seconds | None = None


class OnTable(Table):
    scene: str
    since: Seconds = 0


class LaunchLine(Table):
    at: Seconds
    to: str
    value: str | None
    since: Seconds | None = None
    fade: FadeTable | None = None
    handover: OnTable | None = None


class FlownTable(Table):
    at: Seconds
    scene: str
    transition: str | None = None
    seconds: float = Field(1, gt=0)


class MarkLine(Table):
    at: Seconds
    grid: GridTable | None = None
    autopilot: list[FlownTable] | None = None
    mark: Literal["overdub", "rewind", "end"] | None = None


def load_take(path: Path) -> Take:
    """Raises Failure."""
    try:
        if path.stat().st_size > LARGEST_MB << 20:
            raise failure(f"it is larger than the limit of {LARGEST_MB} MB", path)
        with path.open(encoding="utf-8-sig", errors="surrogateescape") as file:
            return _Reader(path).take(iter(lambda: file.readline(LONGEST_LINE), ""))
    except OSError as error:
        raise failure(f"cannot read it: {error.strerror}", path) from None


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path, self._folder = path, path.absolute().parent
        self._setup: Setup | None = None
        self._passes = [Pass()]
        self._lanes: dict[tuple[object, object], Moves] = {}
        """The present pass's, by address and scene as they are written."""
        self._scene = cache(lambda name: SCENE.find(name, self._folder))
        self._transition = cache(lambda name: TRANSITION.find(name, self._folder))

    def take(self, lines: Iterable[str]) -> Take:
        for number, text in enumerate(lines, 1):
            if self._add_plain_move(text):
                continue
            try:
                line = json.loads(text)
            except ValueError, RecursionError:
                if text.isspace():
                    continue
                if not self._setup:
                    break
                if text.endswith("\n") or len(text) == LONGEST_LINE:
                    raise failure(f"not valid JSON: `{text.strip()[:80]}`", self._path, number) from None
                warn("its last line is cut off; using the rest", self._path)
                break
            try:
                self._read(line)
            except ValueError as error:
                raise failure(str(error), self._path, number) from None
        if not self._setup:
            raise failure('this is no take: one is UTF-8 text, and starts with {"format": 1, …}', self._path)
        for each in self._passes:
            each.end = max([each.end, *(moves.at[-1] for moves in each.moves.values())])
        return Take(self._path, self._setup, tuple(self._passes))

    def _add_plain_move(self, text: str) -> bool:
        """Nearly every line is one, so it gets a quicker parser, and no check against its table."""
        try:
            line = from_json(text)
            moves, at, value = self._lanes[line["to"], line.get("scene")], line["at"], line["value"]
            start, phase = line.get("start", FREE), line.get("phase", FREE)
            total = value + line.get("start", 0) + line.get("phase", 0)
            if not (
                0 <= at <= address.LONGEST_TRACK_S and math.isfinite(total) and line.keys() <= _MOVE_KEYS
            ):
                return False
        except ValueError, TypeError, LookupError, AttributeError, OverflowError:
            return False
        moves.add(at, value, start, phase)
        return True

    def _read(self, line: object) -> None:
        if not isinstance(line, dict):
            raise ValueError("expected one {…} on each line")
        if not self._setup or line.keys() == {"sound"}:
            self._read_setup(line)
        elif "to" not in line:
            self._read_mark(self._checked(MarkLine, line), line)
        elif (to := address.parse_address(str(line["to"]))).pattern == address.SCENE and to.layer:
            self._add(self._launch(self._checked(LaunchLine, line), to.layer))
        else:
            move = self._move(self._checked(MoveLine, line), to)
            self._add(move)
            self._lanes[line["to"], line.get("scene")] = self._passes[-1].moves[move.dial]

    def _read_setup(self, line: dict[str, Any]) -> None:
        if self._setup:
            self._setup = replace(self._setup, sound=self._checked(SetupLine, line).sound)
            return
        if "format" not in line:
            raise ValueError('this is no take: one starts with {"format": 1, …}')
        check_format(line["format"])
        read = self._checked(SetupLine, line)
        track, show = (
            None if name is None else track_named(self._folder, name) for name in (read.track, read.show)
        )
        flags = Setup(track, read.sound, show, tuple(read.scenes), tuple(read.effects), tuple(read.set))
        self._setup = found_flags(flags, self._folder)

    def _read_mark(self, read: MarkLine, line: dict[str, Any]) -> None:
        if read.mark == "overdub":
            if len(self._passes) == MOST_PASSES:
                raise ValueError(f"a take holds at most {MOST_PASSES} passes")
            self._passes.append(Pass())
        if read.mark:
            self._lanes.clear()
            self._add(Rewind(read.at) if read.mark == "rewind" else End(read.at))
        if "grid" in line:
            self._add(Regrid(read.at, read.grid.grid() if read.grid else Grid()))
        if read.autopilot is not None:
            self._add(
                Flight(read.at, tuple(sorted(map(self._cue, read.autopilot), key=lambda c: c.at.value)))
            )

    def _cue(self, flown: FlownTable) -> Cue:
        transition = (
            Transition(self._transition(flown.transition), flown.seconds) if flown.transition else None
        )
        return Cue(Position(flown.at), 1, self._scene(flown.scene), transition)

    def _move(self, read: MoveLine, to: address.Address) -> Move:
        is_kept = to.pattern in (*address.SCORED, "master/freeze") and to.pattern != address.KNOB
        if not is_kept or to.layer == address.SELECTED:
            raise ValueError(
                f"a take cannot hold '{read.to}', but only the values and scenes that it leads to"
            )
        if (read.scene is None) == bool(to.pattern == address.PARAM and to.layer):
            raise ValueError(f"'{read.to}' {'takes no' if read.scene else 'needs a'} scene")
        numbers = (FREE if number is None else number for number in (read.value, read.start, read.phase))
        return Move(read.at, Dial(read.to, None if read.scene is None else self._scene(read.scene)), *numbers)

    def _launch(self, read: LaunchLine, layer: int) -> Launch:
        on = (
            On(self._scene(read.value), read.at if read.since is None else read.since) if read.value else None
        )
        handover = On(self._scene(read.handover.scene), read.handover.since) if read.handover else None
        launch = Launch(read.at, layer, read.value is None, on, None, handover)
        if not (fade := read.fade):
            return launch
        outgoing = On(self._scene(fade.scene), fade.since) if fade.scene else fade.still
        start = read.at if fade.start is None else fade.start
        return launch._replace(fade=Fade(self._transition(fade.name), start, fade.seconds, outgoing))

    def _add(self, event: Event) -> None:
        self._passes[-1].add(event)

    def _checked[Line: Table](self, schema: type[Line], line: dict[str, Any]) -> Line:
        try:
            return Document(self._path, "", line).check(schema)
        except Failure as error:
            raise ValueError(error.problems[0].message) from None
