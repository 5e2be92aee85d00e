"""Which maps a port's messages reach."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from vj.model.midi import MidiMap, Profile, Rank, Source

NOTE_OFF, NOTE_ON, CONTROL_CHANGE, PITCH_BEND = 0x80, 0x90, 0xB0, 0xE0


def decode(data: Sequence[int]) -> tuple[Source, int] | None:
    """The knob or button, and its amount: 14 bits for a pitch bend, otherwise 7."""
    if len(data) != 3 or (data[1] | data[2]) > 127:
        return None
    status, channel = data[0] & 0xF0, (data[0] & 0x0F) + 1
    if status == CONTROL_CHANGE:
        return Source("cc", channel, data[1]), data[2]
    if status in (NOTE_ON, NOTE_OFF):
        return Source("note", channel, data[1]), data[2] if status == NOTE_ON else 0
    return (Source("bend", channel, 0), data[2] << 7 | data[1]) if status == PITCH_BEND else None


def encode(source: Source, amount: int) -> tuple[int, int, int]:
    return (CONTROL_CHANGE if source.kind == "cc" else NOTE_ON) + source.channel - 1, source.number, amount


class Layout:
    def __init__(self, port: str, maps: Iterable[MidiMap], profile: Profile | None) -> None:
        """A profile takes the place of all the shipped maps."""
        self.profile = profile
        self.maps = [
            each
            for each in (*maps, *(profile.maps if profile else ()))
            if each.device in port.lower() and not (profile and each.rank == Rank.SHIPPED)
        ]
        self._by_number: dict[tuple[str, int | None], list[MidiMap]] = defaultdict(list)
        for each in self.maps:
            for number in {each.number, each.fine} - {None}:
                self._by_number[each.kind, number].append(each)
        self._found: dict[tuple[Source, bool], list[MidiMap]] = {}

    def find(self, source: Source, shifted: bool) -> list[MidiMap]:
        """A control with nothing on the shift layer does the same there as without."""
        if (found := self._found.get((source, shifted))) is None:
            matches = [
                each
                for each in self._by_number.get((source.kind, source.number), ())
                if each.channel in (None, source.channel) and (shifted or not each.shift)
            ]
            best = max(((each.rank, each.shift) for each in matches), default=None)
            found = self._found[source, shifted] = [m for m in matches if (m.rank, m.shift) == best]
        return found
