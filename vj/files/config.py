"""The shipped config.toml, overlaid by the user's, by the venue's and then by `--config`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from vj.files.document import Document, Table, TransitionName, TransitionTable
from vj.files.learned import learned_maps
from vj.files.maps import Midi
from vj.files.places import BUNDLE, user_folder
from vj.files.reading import Reading
from vj.files.venue import Output, venue_path
from vj.model.midi import SHIFT, MidiMap, Rank
from vj.model.values import parse_size


class Audio(Table):
    output: str = ""
    input: str = ""
    channels: list[Annotated[int, Field(ge=1, le=256)]] = Field([], max_length=2)
    offset_ms: float = Field(0, ge=-2000, le=2000)
    buffer_ms: float = Field(0, ge=1, le=1000)


class Picture(Table):
    size: Annotated[tuple[int, int], PlainValidator(parse_size)] = (0, 0)
    flash_limit: bool = True
    lowest_scale: float = Field(1, gt=0, le=1)


class Launch(Table):
    wait: Literal["now", "beat", "bar", "phrase"] = "now"
    transition: TransitionTable = TransitionTable.model_construct()


class Autopilot(Table):
    transitions: list[TransitionName] = []


class Live(Table):
    beat: Literal["audio", "midi", "link"] = "audio"


class Cache(Table):
    limit_gb: float = Field(0, ge=0)


class Osc(Table):
    port: int = Field(0, ge=0, le=65535)
    host: str = Field("", min_length=1)


class ConfigFile(Table):
    """Every key has its real default in the shipped file."""

    audio: Audio = Audio.model_construct()
    picture: Picture = Picture.model_construct()
    output: Output = Output.model_construct()
    launch: Launch = Launch.model_construct()
    autopilot: Autopilot = Autopilot.model_construct()
    live: Live = Live.model_construct()
    cache: Cache = Cache.model_construct()
    osc: Osc = Osc.model_construct()
    midi: Midi = Midi.model_construct()


@dataclass(frozen=True)
class Config:
    audio: Audio
    picture: Picture
    output: Output
    launch: Launch
    autopilot: Autopilot
    live: Live
    cache: Cache
    osc: Osc
    midi: tuple[MidiMap, ...]

    @property
    def midi_maps(self) -> list[MidiMap]:
        """Those that lead to an address."""
        return [each for each in self.midi if each.to != SHIFT]


def load_config(extra: Path | None = None) -> Config:
    own = [(Rank.OWN, path) for path in (user_folder() / "config.toml", venue_path()) if path.exists()]
    paths = [(Rank.SHIPPED, BUNDLE / "config.toml"), *own, (Rank.FLAG, extra)]
    ranked = [(rank, Document.read(path, Reading()).check(ConfigFile)) for rank, path in paths if path]
    files = [file for _, file in ranked]
    return Config(
        _overlay([file.audio for file in files]),
        _overlay([file.picture for file in files]),
        _overlay([file.output for file in files]),
        _overlay([file.launch for file in files]),
        _overlay([file.autopilot for file in files]),
        _overlay([file.live for file in files]),
        _overlay([file.cache for file in files]),
        _overlay([file.osc for file in files]),
        (*(each for rank, file in ranked for each in file.midi.midi_maps(rank)), *learned_maps()),
    )


def _overlay[Section: Table](tables: list[Section]) -> Section:
    written = {key: getattr(table, key) for table in tables for key in table.model_fields_set}
    return tables[0].model_copy(update=written)
