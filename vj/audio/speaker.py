"""The drawing process's handle on the audio process."""

from vj.audio import output
from vj.audio.choice import Choice
from vj.audio.clock import AudioClock
from vj.audio.commands import Click, Follow, Loop, Motion, Place, Play, Seek, Stamp
from vj.audio.keeper import Job, Keeper, Opened
from vj.audio.tape import Reel
from vj.model.problem import log

STAMP_ROWS = 4096
STALLED_S = 0.5


class Speaker:
    def __init__(self, choice: Choice, buffer_s: float) -> None:
        job = Job(
            "output",
            output.serve,
            (buffer_s,),
            (STAMP_ROWS, 2 + len(Place._fields)),
            STALLED_S + 2 * buffer_s,
        )
        self.process = Keeper(job, choice, self._take_up)
        self._clock, self._buffer_s, self._heard_at = AudioClock(), buffer_s, 0.0
        self._bridge: AudioClock | None = None
        """The last process's clock, which runs the picture until the next one's sound is heard."""
        self._standing: dict[type, Play | Loop | Follow | Click] = {}
        """The last command of each kind, for the next process."""
        self._reels: dict[int, Reel] = {}
        self._place = Place(0, 0, 0, Motion.HELD, 0)

    def send(self, command: Play | Loop | Follow | Click) -> None:
        if self._standing.get(type(command)) != command:
            self._standing[type(command)] = command
            if isinstance(command, Follow) and command.reel:
                self._reels[command.slot] = command.reel
            self.process.send(command)

    def seek(self, slot: int, reel: Reel, position: float, grain: bool = False) -> None:
        """`place` is the new one at once, and waits there for the sound."""
        self._reels[slot], self._bridge = reel, None
        self._place = Place(self._place.serial + 1, slot, self._place.laps, Motion.HELD, position)
        self.process.send(Seek(self._place.serial, slot, reel, position, grain))

    def place(self, heard_at: float) -> Place:
        """While the audio process is being replaced, the last one's clock runs on."""
        self._heard_at = heard_at
        rows = self.process.rows().tolist()
        self._clock.feed(
            Stamp(device_s, offset_s, Place(int(serial), int(slot), int(laps), Motion(int(motion)), position))
            for device_s, offset_s, serial, slot, laps, motion, position in rows
        )
        place = self._place_on(self._clock, heard_at)
        place = place if place and place.serial == self._place.serial else None
        if self._standing.get(Play) != Play(True) or (place and place.motion != Motion.HELD):
            self._bridge = None
        if self._bridge and (running := self._place_on(self._bridge, heard_at)):
            self._place = running._replace(serial=self._place.serial)
            if place:
                # The sound is waiting for its tape, which a device at a new rate needs.
                self._rejoin()
        elif place:
            self._place = place
        return self._place

    def _place_on(self, clock: AudioClock, heard_at: float) -> Place | None:
        loop = self._standing.get(Loop)
        return clock.place(heard_at, loop.span if isinstance(loop, Loop) else None)

    def _take_up(self, opened: Opened) -> None:
        """A new process goes on from where the picture is."""
        if self._place.motion == Motion.MOVING:
            self._bridge = self._bridge or self._clock
        self._clock = AudioClock()
        if opened.device:
            log.info("Sound goes to %s", opened.device)
        if self._reels:
            self._rejoin()
        for command in self._standing.values():
            self.process.send(command)

    def _rejoin(self) -> None:
        """Send the sound to where the picture will be by the time that it is heard."""
        ahead = self._bridge and self._place_on(self._bridge, self._heard_at + self._buffer_s)
        _, slot, _, _, position = ahead or self._place
        self._place = self._place._replace(serial=self._place.serial + 1)
        self.process.send(Seek(self._place.serial, slot, self._reels[slot], position))
