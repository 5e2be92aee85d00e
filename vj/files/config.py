"""The shipped config.toml, overlaid by the user's and then by `--config`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, PlainValidator, ValidationInfo, model_validator

from vj.files.document import Document, Table, TransitionName, TransitionTable, folder_of
from vj.files.places import BUNDLE, SCENE, user_folder
from vj.files.reading import Reading
from vj.model import address
from vj.model.control import MidiMap, Value
from vj.model.values import finite, parse_size


def _address(text: str) -> str:
    address.parse_address(text)
    return text


def _value(written: object, info: ValidationInfo) -> Value:
    if isinstance(written, int | float):
        return finite(written)
    pattern = address.parse_address(info.data["to"]).pattern if "to" in info.data else address.PARAM
    if pattern == address.SCENE:
        return str(SCENE.find(str(written), folder_of(info)))
    if pattern in (address.PARAM, address.KNOB):
        return str(written)
    return address.CONTROLS[pattern].number(str(written))


class MapTable(Table):
    cc: int | None = Field(None, ge=0, le=127)
    note: int | None = Field(None, ge=0, le=127)
    to: Annotated[str, AfterValidator(_address)]
    device: str = ""
    channel: int | None = Field(None, ge=1, le=16)
    mode: Literal["absolute", "trigger", "toggle", "hold"] | None = None
    range: list[float] | None = Field(None, min_length=2, max_length=2)
    value: Annotated[Value, PlainValidator(_value)] | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.cc is None) == (self.note is None):
            raise ValueError("give either cc or note")
        return self

    def midi_map(self, rank: int) -> MidiMap:
        span = (self.range[0], self.range[1]) if self.range else None
        kind: Literal["cc", "note"] = "note" if self.cc is None else "cc"
        number = self.cc or self.note or 0
        return MidiMap(
            kind, number, self.to, self.device.lower(), self.channel, self.mode, span, self.value, rank
        )


class Midi(Table):
    map: list[MapTable] = []


class Audio(Table):
    output: str = ""
    input: str = ""
    channels: list[Annotated[int, Field(ge=1, le=256)]] = Field([], max_length=2)
    offset_ms: float = Field(0, ge=-2000, le=2000)
    buffer_ms: float = Field(0, ge=1, le=1000)


class Picture(Table):
    size: Annotated[tuple[int, int], PlainValidator(parse_size)] = (0, 0)


class Launch(Table):
    wait: Literal["now", "beat", "bar", "phrase"] = "now"
    transition: TransitionTable = TransitionTable.model_construct()


class Autopilot(Table):
    transitions: list[TransitionName] = []


class Live(Table):
    beat: Literal["audio", "midi", "link"] = "audio"


class Cache(Table):
    limit_gb: float = Field(0, ge=0)


class ConfigFile(Table):
    """Every key has its real default in the shipped file."""

    audio: Audio = Audio.model_construct()
    picture: Picture = Picture.model_construct()
    launch: Launch = Launch.model_construct()
    autopilot: Autopilot = Autopilot.model_construct()
    live: Live = Live.model_construct()
    cache: Cache = Cache.model_construct()
    midi: Midi = Midi.model_construct()


@dataclass(frozen=True)
class Config:
    audio: Audio
    picture: Picture
    launch: Launch
    autopilot: Autopilot
    live: Live
    cache: Cache
    midi_maps: tuple[MidiMap, ...]


def load_config(extra: Path | None = None) -> Config:
    own = user_folder() / "config.toml"
    paths = [BUNDLE / "config.toml", *([own] if own.exists() else []), *([extra] if extra else [])]
    files = [Document.read(path, Reading()).check(ConfigFile) for path in paths]
    return Config(
        _overlay([file.audio for file in files]),
        _overlay([file.picture for file in files]),
        _overlay([file.launch for file in files]),
        _overlay([file.autopilot for file in files]),
        _overlay([file.live for file in files]),
        _overlay([file.cache for file in files]),
        tuple(table.midi_map(rank) for rank, file in enumerate(files) for table in file.midi.map),
    )


Section = TypeVar("Section", bound=Table)


def _overlay(tables: list[Section]) -> Section:
    written = {key: getattr(table, key) for table in tables for key in table.model_fields_set}
    return tables[0].model_copy(update=written)
