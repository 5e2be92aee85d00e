"""The buffers of one feedback chain, and which ticks it must run to get to a given one."""

from typing import Any

from vj.model.plan import Feedback
from vj.model.shader import ShaderSpec
from vj.render.surfaces import Shelf, Target

MOST_TICKS_A_FRAME = 2

BufferKey = tuple[str, str]
"""An effect's id, and a buffer's name."""


class Memory:
    """A tick can be drawn again and again, as knobs turn. Only the move to another tick makes it history."""

    def __init__(self, shelf: Shelf) -> None:
        self.is_exact = False
        """Whether it holds what a replay from the start would give."""
        self.was_hidden = False
        self.ages: dict[str, int] = {}
        """For each effect's id, the ticks since its buffers were cleared."""
        self._shelf = shelf
        self._before: dict[BufferKey, Target] = {}
        self._written: dict[BufferKey, Target] = {}
        self._shaders: tuple[ShaderSpec, ...] = ()
        self.start = self._first = self._tick = 0

    def replay(self, feedback: Feedback[Any]) -> range:
        """Every tick that it takes to be exact."""
        first = _first_needed(feedback)
        goes_on = (self._shaders, self.start) == (feedback.shaders, feedback.start) and self.is_exact
        if not (goes_on and self._first <= first <= self._tick + 1 <= feedback.tick + 1):
            self._restart(feedback, first)
        return range(min(self._tick + 1, feedback.tick), feedback.tick + 1)

    def keep_up(self, feedback: Feedback[Any]) -> range:
        """No more ticks than a frame has time for. After a seek, the buffers stay as they are."""
        earliest = feedback.tick + 1 - MOST_TICKS_A_FRAME
        cued_again = (
            feedback.start != self.start and earliest <= self._tick + 1 <= feedback.start <= feedback.tick
        )
        if (
            feedback.shaders != self._shaders
            or cued_again
            or (self.was_hidden and feedback.start != self.start)
        ):
            self._restart(feedback, max(_first_needed(feedback), earliest))
        self.is_exact &= feedback.start == self.start and earliest <= self._tick + 1 <= feedback.tick + 1
        return range(min(max(self._tick + 1, earliest), feedback.tick), feedback.tick + 1)

    def begin(self, tick: int) -> None:
        self.was_hidden = False
        if tick == self._tick:
            self._shelf.give(*self._written.values())
        else:
            # What this tick did not write belongs to an effect that was off, and is forgotten.
            self._shelf.give(*self._before.values())
            self._before, self._tick = self._written, tick
            self.ages = {name: self.ages.get(name, 0) + 1 for name, _ in self._written}
        self._written = {}

    def read(self, key: BufferKey) -> Target | None:
        return self._written.get(key) or self._before.get(key)

    def write(self, key: BufferKey, target: Target) -> None:
        self._shelf.give(self._written.get(key))
        self._written[key] = target

    def release(self) -> None:
        self._shelf.give(*self._before.values(), *self._written.values())
        self._before, self._written = {}, {}

    def _restart(self, feedback: Feedback[Any], first: int) -> None:
        self.release()
        self._shaders, self.start, self._first = feedback.shaders, feedback.start, first
        self._tick, self.is_exact = first - 1, first == _first_needed(feedback)


def _first_needed(feedback: Feedback[Any]) -> int:
    forgotten = feedback.start if feedback.memory is None else feedback.tick - feedback.memory
    return min(max(feedback.start, forgotten), feedback.tick)
