"""Which place of the track is audible at a given time, from the audio process's stamps."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import attrgetter

from vj.audio.commands import Motion, Place, Stamp

WINDOW_S, KEPT_S = 1.0, 3.0
PERCENTILE = 0.1
"""A callback can run late but never early, so the low offsets are the true ones."""
SLEW = 0.01
"""The clock runs at most this much fast or slow while it catches up."""
SNAP_S = 0.05
REVIEW_S = 0.1
"""How often a clock that has a full window of stamps looks at it again."""
_device_s, _offset_s = attrgetter("device_s"), attrgetter("offset_s")


class AudioClock:
    def __init__(self) -> None:
        self._stamps: list[Stamp] = []
        self._offset = self._aim = self._review_at = 0.0

    def feed(self, stamps: Iterable[Stamp]) -> None:
        before = self._stamps[-1].device_s if self._stamps else None
        self._stamps += stamps
        if not self._stamps or (newest := self._stamps[-1].device_s) == before:
            return
        if before is None or newest >= self._review_at:
            del self._stamps[: bisect_left(self._stamps, newest - KEPT_S, key=_device_s)]
            first = bisect_left(self._stamps, newest - WINDOW_S, key=_device_s)
            offsets = sorted(map(_offset_s, self._stamps[first:]))
            self._aim = offsets[int(PERCENTILE * len(offsets))]
            self._review_at = newest + REVIEW_S * bool(first)
        error = self._aim - self._offset
        if before is None or abs(error) > SNAP_S:
            self._offset += error
        else:
            self._offset += min(max(error, SLEW * (before - newest)), SLEW * (newest - before))

    def place(self, time: float, loop: tuple[float, float] | None = None) -> Place | None:
        """Past the newest stamp, the sound is taken to go on as it was."""
        index = bisect_right(self._stamps, time - self._offset, key=_device_s) - 1
        if index < 0:
            return None
        device_s, _, place = self._stamps[index]
        moved = (time - self._offset - device_s) * (place.motion == Motion.MOVING)
        if loop and place.position < loop[1] <= place.position + moved:
            laps, into = divmod(place.position + moved - loop[0], loop[1] - loop[0])
            return place._replace(laps=place.laps + int(laps), position=loop[0] + into)
        return Place(*place[:-1], place.position + moved)
