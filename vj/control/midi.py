"""MIDI messages to actions, by the `[[midi.map]]` tables."""

from collections import defaultdict
from collections.abc import Iterable

from vj.model.control import Action, Control, Desk, MidiMap, Value

NOTE_OFF, NOTE_ON, CONTROL_CHANGE = 0x80, 0x90, 0xB0


class MidiRouter:
    def __init__(self, maps: Iterable[MidiMap], desk: Desk) -> None:
        self._desk = desk
        self._maps: dict[tuple[str, int], list[MidiMap]] = defaultdict(list)
        for each in maps:
            self._maps[each.kind, each.number].append(each)
        self._down: set[tuple[str, int, int]] = set()
        """The buttons that send CCs and are now pressed."""

    def route(self, port: str, data: list[int]) -> None:
        if len(data) != 3 or (status := data[0] & 0xF0) not in (NOTE_OFF, NOTE_ON, CONTROL_CHANGE):
            return
        channel, number, amount = (data[0] & 0x0F) + 1, data[1], 0 if status == NOTE_OFF else data[2]
        kind = "cc" if status == CONTROL_CHANGE else "note"
        down = amount >= (64 if kind == "cc" else 1)
        pressed = down
        if kind == "cc":
            # Some buttons send only 127, and never a release.
            pressed = down and ((port, channel, number) not in self._down or amount == 127)
            (self._down.add if down else self._down.discard)((port, channel, number))
        matches = [
            each
            for each in self._maps.get((kind, number), ())
            if each.channel in (None, channel) and each.device in port.lower()
        ]
        for each in matches:
            control = self._desk.control(each.to)
            if control and each.rank == max(match.rank for match in matches):
                value = self._value(each, control, amount / 127, down, pressed)
                if value is not None:
                    self._desk.apply(Action(each.to, value))

    def _value(
        self, each: MidiMap, control: Control, travel: float, down: bool, pressed: bool
    ) -> Value | None:
        low, high = each.range or (control.low, control.high)
        on = each.value if each.value is not None else high
        if control.kind == "step" and each.value is None:
            on = control.default
        match each.mode or _usual_mode(each, control):
            case "absolute" if control.log and min(low, high) > 0:
                return float(low * (high / low) ** travel)
            case "absolute":
                return low + (high - low) * travel
            case "hold":
                return on if down else low
            case "toggle" if pressed:
                lit = on if not isinstance(on, str) else control.number(on) if on in control.choices else None
                return low if self._desk.value(each.to) == lit else on
            case "trigger" if pressed:
                return on
        return None


def _usual_mode(each: MidiMap, control: Control) -> str:
    if each.value is not None or control.kind in ("trigger", "step"):
        return "trigger"
    if control.kind == "switch":
        return "toggle"
    return "absolute" if each.kind == "cc" else "hold"
