"""The `[midi]` table, which is the same in a config, a profile and the file of learned maps."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from vj.files.document import Table, folder_of
from vj.files.places import SCENE
from vj.model import address
from vj.model.control import Value
from vj.model.midi import SHIFT, Encoding, Glow, Kind, Led, MidiMap, Mode, Rank
from vj.model.values import finite

COUNTER = "#"
"""In an address, the place of a knob in its row, from 1."""


def _address(text: str) -> str:
    if text != SHIFT:
        address.parse_address(text.replace(COUNTER, "1"))
    return text


def _value(written: object, info: ValidationInfo) -> Value:
    if isinstance(written, int | float):
        return finite(written)
    to = info.data.get("to", SHIFT).replace(COUNTER, "1")
    pattern = address.PARAM if to == SHIFT else address.parse_address(to).pattern
    if pattern == address.SCENE:
        return str(SCENE.find(str(written), folder_of(info)))
    if pattern in (address.PARAM, address.KNOB):
        return str(written)
    return address.CONTROLS[pattern].number(str(written))


def _glow(written: object) -> Glow:
    match written:
        case int(value) if 0 <= value <= 127:
            return Glow(value)
        case [int(value), int(channel)] if 0 <= value <= 127 and 1 <= channel <= 16:
            return Glow(value, channel)
    raise ValueError("expected a value from 0 to 127, or [value, channel]")


Number = Annotated[int, Field(ge=0, le=127)]
Row = Annotated[list[Number], BeforeValidator(lambda it: it if isinstance(it, list) else [it])]
Channel = Annotated[int, Field(ge=1, le=16)]
GlowValue = Annotated[Glow, PlainValidator(_glow)]


class LedTable(Table):
    off: GlowValue = Glow(0)
    on: GlowValue = Glow(127)
    loaded: GlowValue | None = None
    pending: GlowValue | None = None

    def led(self) -> Led:
        return Led(self.off, self.on, self.loaded or self.off, self.pending or self.on)


class MapTable(Table):
    cc: Row = []
    note: Row = []
    bend: bool = False
    to: Annotated[str, AfterValidator(_address)]
    device: str = ""
    channel: Channel | None = None
    mode: Mode | None = None
    range: list[float] | None = Field(None, min_length=2, max_length=2)
    value: Annotated[Value, PlainValidator(_value)] | None = None
    invert: bool = False
    curve: float = Field(1, ge=0.1, le=10)
    pickup: bool | None = None
    velocity: bool = False
    shift: bool = False
    fine: Number | None = None
    relative: Encoding | None = None
    step: float | None = None
    led: Annotated[str | bool, PlainValidator(lambda it: it if isinstance(it, bool) else str(it))] = False

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if bool(self.cc) + bool(self.note) + self.bend != 1:
            raise ValueError("give either cc or note, or bend = true")
        if self.fine is not None and (len(self.cc) != 1 or self.fine in self.cc or self.relative):
            raise ValueError("fine goes with one other cc, which is not relative")
        if self.relative and (self.mode or not self.cc):
            raise ValueError("relative goes with a cc, and with no mode")
        if self.step is not None and not self.relative:
            raise ValueError("step goes with relative")
        if self.bend and self.led:
            raise ValueError("a pitch bend has no led")
        _address(self.to.replace(COUNTER, str(len(self.cc or self.note or [0]))))
        return self

    def midi_maps(self, rank: Rank, led: Led | None, channel: int | None) -> Iterator[MidiMap]:
        kind: Kind = "cc" if self.cc else "note" if self.note else "bend"
        for index, number in enumerate(self.cc or self.note or [0]):
            value = self.value
            yield MidiMap(
                kind,
                number,
                self.to.replace(COUNTER, str(index + 1)),
                self.device.lower(),
                self.channel or channel,
                self.mode,
                (self.range[0], self.range[1]) if self.range else None,
                value + index if isinstance(value, float) and COUNTER not in self.to else value,
                self.invert,
                self.curve,
                rank == Rank.PROFILE if self.pickup is None else self.pickup,
                self.velocity,
                self.shift,
                self.fine,
                self.relative,
                self.step,
                led,
                rank,
            )


class Midi(Table):
    map: list[MapTable] = []
    leds: dict[str, LedTable] = {}

    @model_validator(mode="after")
    def _leds_exist(self) -> Self:
        for table in self.map:
            if isinstance(table.led, str) and table.led not in self.leds:
                raise ValueError(f"led = '{table.led}' needs a table [midi.leds.{table.led}]")
        return self

    def midi_maps(self, rank: Rank, channel: int | None = None) -> Iterator[MidiMap]:
        """`channel` is for the maps that name none."""
        leds: dict[str | bool, Led] = {name: table.led() for name, table in self.leds.items()}
        leds[True] = LedTable.model_construct().led()
        for table in self.map:
            yield from table.midi_maps(rank, leds.get(table.led), channel)
