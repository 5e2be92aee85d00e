"""The drawing process's handle on the audio process. It starts another if that one dies or hangs."""

import time
from dataclasses import replace

from vj.audio import output
from vj.audio.child import Child, Gone
from vj.audio.choice import Choice
from vj.audio.clock import AudioClock
from vj.audio.commands import Click, Follow, Loop, Motion, Opened, Place, Play, Seek, Stamp
from vj.audio.ring import Ring
from vj.audio.tape import Reel
from vj.model.problem import Failure, Problem, warn

STAMP_ROWS = 4096
STALLED_S, OPENING_S = 0.5, 8.0
"""How long the audio process may go without a stamp, and how long it may take to open a device."""
RETRY_S = 1.0


class Speaker:
    def __init__(self, choice: Choice, buffer_s: float) -> None:
        self.opened: Opened | None = None
        self._choice, self._buffer_s = choice, buffer_s
        self._standing: dict[type, Play | Loop | Follow | Click] = {}
        """The last command of each kind, for the next process."""
        self._reels: dict[int, Reel] = {}
        self._said: set[Problem] = set()
        self._place, self._place_time = Place(0, 0, 0, Motion.HELD, 0), 0.0
        self._start()

    def wait_until_open(self) -> None:
        """Raises Failure if a device that was required is missing."""
        while not self.opened and time.perf_counter() < self._deadline:
            for message in self._child.messages(wait_s=0.1):
                if isinstance(message, Failure):
                    raise message
                self._hear(message)

    def send(self, command: Play | Loop | Follow | Click) -> None:
        if self._standing.get(type(command)) != command:
            self._standing[type(command)] = command
            if isinstance(command, Follow) and command.reel:
                self._reels[command.slot] = command.reel
            if self.opened:
                self._child.send(command)

    def seek(self, slot: int, reel: Reel, position: float, grain: bool = False) -> None:
        """`place` is the new one at once, and waits there for the sound."""
        self._reels[slot] = reel
        self._place = Place(self._place.serial + 1, slot, self._place.laps, Motion.HELD, position)
        if self.opened:
            self._child.send(Seek(self._place.serial, slot, reel, position, grain))

    def place(self, heard_at: float) -> Place:
        """Call it every frame: it also keeps watch."""
        for message in self._child.messages():
            self._hear(message)
        self._read_stamps()
        place = self._clock.place(heard_at)
        if place and place.serial == self._place.serial:
            self._place = place
        elif not self.opened and self._standing.get(Play) == Play(True):
            moved = self._place.position + heard_at - self._place_time
            self._place = self._place._replace(motion=Motion.MOVING, position=moved)
        self._place_time = heard_at
        return self._place

    def close(self) -> None:
        self._child.stop()

    def _start(self) -> None:
        self.opened, self._ring, self._clock = None, Ring(STAMP_ROWS, 2 + len(Place._fields)), AudioClock()
        self._child = Child(output.serve, self._ring, self._choice, self._buffer_s)
        self._deadline = time.perf_counter() + OPENING_S

    def _hear(self, message: object) -> None:
        if isinstance(message, Opened):
            self.opened = message
            if self._reels:
                self.seek(self._place.slot, self._reels[self._place.slot], self._place.position)
            for command in self._standing.values():
                self._child.send(command)
        elif isinstance(message, Gone):
            self._deadline = min(self._deadline, time.perf_counter() + RETRY_S)
        elif isinstance(message, Problem | Failure):
            for problem in {message} if isinstance(message, Problem) else set(message.problems):
                if problem not in self._said:
                    self._said.add(problem)
                    problem.report()

    def _read_stamps(self) -> None:
        rows = self._ring.unread().tolist()
        self._clock.feed(
            Stamp(device_s, offset_s, Place(int(serial), int(slot), int(laps), Motion(int(motion)), position))
            for device_s, offset_s, serial, slot, laps, motion, position in rows
        )
        if rows:
            self._deadline = time.perf_counter() + STALLED_S + 2 * self._buffer_s
        elif time.perf_counter() > self._deadline:
            if self.opened:
                warn("the sound output stopped; starting it again")
            self._child.stop()
            self._choice = replace(self._choice, required=False)
            self._start()
