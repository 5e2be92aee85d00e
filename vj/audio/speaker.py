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
        self._clock = AudioClock()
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
        self._reels[slot] = reel
        self._place = Place(self._place.serial + 1, slot, self._place.laps, Motion.HELD, position)
        self.process.send(Seek(self._place.serial, slot, reel, position, grain))

    def place(self, heard_at: float) -> Place:
        """While the audio process is being replaced, the last one's clock runs on."""
        rows = self.process.rows().tolist()
        self._clock.feed(
            Stamp(device_s, offset_s, Place(int(serial), int(slot), int(laps), Motion(int(motion)), position))
            for device_s, offset_s, serial, slot, laps, motion, position in rows
        )
        loop = self._standing.get(Loop)
        place = self._clock.place(heard_at, loop.span if isinstance(loop, Loop) else None)
        if place and place.serial == self._place.serial:
            self._place = place
        return self._place

    def _take_up(self, opened: Opened) -> None:
        """A new process goes on from where the picture is."""
        self._clock = AudioClock()
        if opened.device:
            log.info("Sound goes to %s", opened.device)
        if self._reels:
            self.seek(self._place.slot, self._reels[self._place.slot], self._place.position)
        for command in self._standing.values():
            self.process.send(command)
