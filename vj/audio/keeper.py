"""Keeps a device's process alive: when its rows stop coming, another is started."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from typing import Any, Literal

from vj.audio.choice import LOOK_AGAIN_S, Choice
from vj.audio.ring import Ring
from vj.child import Child, Gone
from vj.model.problem import Failure, Problem, warn
from vj.model.sound import Floats

OPENING_S, RETRY_S = 8.0, 0.3
"""How long a process may take to open its device, and how soon one that ended is replaced."""


@dataclass(frozen=True)
class Opened:
    """A device's process says this first."""

    rate: int
    device: str | None
    """None if there is none."""


class Dropout:
    """A device's process says this when the device ran out of sound, or of room for it."""


@dataclass(frozen=True)
class Job:
    noun: Literal["input", "output"]
    run: Callable[..., None]
    """Called with a pipe, a ring, a `Choice` and the arguments."""
    arguments: tuple[object, ...]
    ring_shape: tuple[int, int]
    stalled_s: float


class _Scout:
    """Looks for the device from a process that plays no part, once looking has crashed or hung one."""

    def __init__(self, choice: Choice, direction: Literal["input", "output"], pause_s: float) -> None:
        self._arguments, self._pause_s = (choice, direction), pause_s
        self._child: Child | None = None
        self._due = time.perf_counter()

    def has_found(self) -> bool:
        for message in self._child.messages() if self._child else ():
            if message is True:
                return True
            self._due = time.perf_counter() + self._pause_s
        if time.perf_counter() > self._due:
            self.stop()
            self._child, self._due = Child(_look, *self._arguments), time.perf_counter() + OPENING_S
        return False

    def stop(self) -> None:
        if self._child:
            self._child.stop()


def _look(pipe: Connection[Any, Any], choice: Choice, direction: Literal["input", "output"]) -> None:
    choice.wait_for_device(direction)
    pipe.send(True)


class Keeper:
    def __init__(self, job: Job, choice: Choice, on_open: Callable[[Opened], None]) -> None:
        self._job, self._choice, self._on_open = job, choice, on_open
        self._said: set[Problem] = set()
        self.dropouts = 0
        self._scout: _Scout | None = None
        self._start(choice)

    @property
    def is_required(self) -> bool:
        return self._choice.required

    def wait_until_open(self) -> None:
        """Raises Failure if a device that was required is missing."""
        while not self.opened:
            for message in self._child.messages(wait_s=0.1):
                if isinstance(message, Failure):
                    raise message
                self._hear(message)
            if time.perf_counter() > self._deadline:
                self._replace()

    def send(self, message: object) -> None:
        if self.opened:
            self._child.send(message)

    def rows(self) -> Floats:
        """Those that are new. Call it every frame, as it also keeps watch."""
        for message in self._child.messages():
            self._hear(message)
        if self.opened and self._scout and self._scout.has_found():
            self._replace()
        rows = self._ring.unread() if self.opened else self._none
        if len(rows):
            self._deadline = time.perf_counter() + self._job.stalled_s
        elif time.perf_counter() > self._deadline:
            self._replace()
        return rows

    def _replace(self) -> None:
        self._child.stop()
        if self._scout:
            self._scout.stop()
            self._scout = None
        if not self.opened:
            # Where no device has ever played, the sound system may crash every time, so there is no hurry.
            self._scout = _Scout(self._choice, self._job.noun, LOOK_AGAIN_S if self.dropouts else OPENING_S)
            self._start(
                replace(
                    self._choice, refusal=f"the sound system crashed or hung on opening the {self._job.noun}"
                )
            )
            return
        if self.opened.device:
            self.dropouts += 1
            warn(f"the sound {self._job.noun} stopped; starting it again")
        self._start(self._choice)

    def _start(self, choice: Choice) -> None:
        self.opened: Opened | None = None
        self._ring = Ring(*self._job.ring_shape)
        self._none = self._ring.unread()
        self._child = Child(self._job.run, self._ring, choice, *self._job.arguments)
        self._deadline = time.perf_counter() + OPENING_S

    def _hear(self, message: object) -> None:
        if isinstance(message, Opened):
            was_there = (
                self._choice.was_there or self._choice.name.casefold() in (message.device or "").casefold()
            )
            self.opened, self._choice = message, replace(self._choice, required=False, was_there=was_there)
            self._deadline = time.perf_counter() + OPENING_S if message.device else math.inf
            self._on_open(message)
        elif isinstance(message, Dropout):
            self.dropouts += 1
        elif isinstance(message, Gone):
            self._deadline = min(
                self._deadline, time.perf_counter() + RETRY_S * bool(self.opened and self.opened.device)
            )
        elif isinstance(message, Problem | Failure):
            for problem in (message,) if isinstance(message, Problem) else message.problems:
                if problem not in self._said:
                    self._said.add(problem)
                    problem.report()
