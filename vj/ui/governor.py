"""Chooses how much smaller than asked the picture is drawn, so that a heavy scene keeps the frame rate."""

import math
from collections import deque
from collections.abc import Hashable
from itertools import islice

STEPS_A_HALVING = 4
"""Of the picture's sides. Two steps halve its pixels."""
FEWEST_PIXELS = 320 * 180
AIM = 0.85
"""After a change, a frame should take this share of its budget."""
SLOW_FRAMES, QUICK_FRAMES = 3, 30
"""How many in a row it takes to go down, and to go up."""
LONGEST_WAIT = 480
"""In frames. Going up is put off for twice as long each time that it soon proves wrong."""
MOST_KNOWN = 256
Subject = tuple[Hashable, ...]
"""The shaders of a picture."""


class Governor:
    def __init__(self, lowest_scale: float) -> None:
        self._lowest, self._step = lowest_scale, 0
        self._loads: deque[float] = deque(maxlen=QUICK_FRAMES)
        self._since_rise = math.inf
        self.is_gauging = False
        """The next frame is a small one, to find what something new costs."""
        self._subject: Subject = ()
        self._known: dict[Subject, int] = {}
        """The step at which each was last drawn, so that it comes back at that one."""

    def scale(self, subject: Subject, pixels: int) -> float:
        """For the next frame of a picture that has this many pixels at full size."""
        if subject != self._subject:
            self._known[self._subject] = self._step
            if len(self._known) > MOST_KNOWN:
                del self._known[next(iter(self._known))]
            # A machine that has never fallen behind is taken on trust.
            self.is_gauging = any(self._known.values()) and bool(set(subject).difference(*self._known))
            self._subject = subject
            self._go(self._known.pop(subject, self._step))
        lowest = min(max(self._lowest, math.sqrt(FEWEST_PIXELS / pixels)), 1)
        last = math.floor(-STEPS_A_HALVING * math.log2(lowest))
        self._step = last if self.is_gauging else min(self._step, last)
        return float(2 ** (-self._step / STEPS_A_HALVING))

    def drew(self, seconds: float, budget_s: float) -> None:
        """One slow frame is a compile or a hiccup, and changes nothing."""
        self._loads.append(seconds / budget_s)
        self._since_rise += 1
        loads, wait = self._loads, self._loads.maxlen or QUICK_FRAMES
        if self.is_gauging:
            self.is_gauging = False
            self._go(max(self._step + _steps(loads[-1]), 0))
        elif len(loads) >= SLOW_FRAMES and (least := min(islice(reversed(loads), SLOW_FRAMES))) > 1:
            self._go(self._step + _steps(least))
            if self._since_rise < LONGEST_WAIT:
                self._loads, self._since_rise = deque(maxlen=min(2 * wait, LONGEST_WAIT)), math.inf
        elif self._step and len(loads) == wait and (steps := _steps(sorted(loads)[-SLOW_FRAMES])) < 0:
            self._go(max(self._step + steps, 0))
            self._since_rise = 0
        elif self._since_rise == LONGEST_WAIT:
            self._loads = deque(maxlen=QUICK_FRAMES)

    def _go(self, step: int) -> None:
        self._step = step
        self._loads.clear()


def _steps(load: float) -> int:
    """Down, to bring this load to the aim."""
    return math.ceil(STEPS_A_HALVING / 2 * math.log2(max(load, 1e-3) / AIM))
