"""WCAG 2.3.1, with margins: which cells turn, how often, and whether too many do so together.

Light is linear RGB, one map for each channel. Turns are four masks: brighter, darker, to red and from red.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from vj.render.limiter.regions import SHAPE, Map, Mask, crowded

STEP = 0.088
"""The change of luminance that is a turn. The rule says 0.1."""
BRIGHTEST = 0.915
"""The rule passes over a turn whose darker side is above 0.8. Cutting luminance off near 0.9 does so too."""
FORGETTING = 0.04
"""Luminance a second, in a calm cell. Or else a change of long ago could decide whether the next counts."""
RED_SHARE, RED_STEP = 0.76, 0.185
"""Red's share of a saturated red, and the distance in u'v' that is a turn. The rule says 0.8 and 0.2."""
MOST_TURNS = 6
SECOND = 0.9999
"""A frame that is just one second old has left the count, whichever way its time was rounded."""
TOGETHER_S = 0.0334

_X, _Y, _Z = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_MEASURES = np.array(
    [_Y, 4 * _X, 9 * _Y, _X + 15 * _Y + 3 * _Z, np.array([1, 0, 0]) - RED_SHARE], dtype=np.float32
)
_GREY = 1e-6
"""Gives black a hue."""


class Look(NamedTuple):
    luminance: Map
    hue: Map
    """u' and v'."""
    red: Mask

    @staticmethod
    def of(light: Map) -> "Look":
        measures = (_MEASURES @ (light.reshape(3, -1) + _GREY)).reshape(-1, *SHAPE)
        return Look(measures[0], measures[1:3] / measures[3], measures[4] >= 0)


class Tally:
    """Follows one stream of pictures."""

    def __init__(self, first: Look, elapsed: float) -> None:
        self.counts = np.zeros((2, *SHAPE), np.uint16)
        """Each cell's turns in the last second: of luminance, and of red."""
        self._low = self._high = np.minimum(first.luminance, BRIGHTEST)
        self._rising = self._falling = np.zeros(SHAPE, bool)
        self._hue, self._red = first.hue, first.red
        self._now = elapsed
        self._turns: deque[tuple[float, Mask]] = deque()
        self._excess: deque[tuple[float, Mask]] = deque()

    @property
    def is_spent(self) -> bool:
        """Whether the next picture could break the rule."""
        return any(crowded(counts >= MOST_TURNS) is not None for counts in self.counts)

    @property
    def busy(self) -> Mask:
        """The cells that are at the limit or near it: of luminance, and of red."""
        return self.counts >= MOST_TURNS - 2

    def fork(self) -> "Tally":
        """For a stream that was the same until now."""
        other = object.__new__(Tally)
        vars(other).update(vars(self), _turns=self._turns.copy(), _excess=self._excess.copy())
        return other

    def advance(self, elapsed: float, slack: float = 0.0) -> None:
        """Call it first in each frame. Turns leave the count `slack` seconds early."""
        passed, self._now = elapsed - self._now, elapsed
        forgotten = (self.counts[0] == 0) * np.float32(FORGETTING * passed)
        self._low, self._high = self._low + forgotten, self._high - forgotten
        while self._turns and elapsed - self._turns[0][0] >= SECOND - slack:
            self.counts = self.counts - self._turns.popleft()[1]
        while self._excess and elapsed - self._excess[0][0] + passed / 2 > TOGETHER_S:
            self._excess.popleft()

    def turns(self, look: Look, strictness: Map | float = 1.0) -> Mask:
        """The turns that this picture would make. A strictness above 1 takes smaller changes for turns."""
        level, step = np.minimum(look.luminance, BRIGHTEST), STEP / strictness
        turns = np.zeros((2, 2, *SHAPE), bool)
        turns[0, 0] = (level - self._low >= step) & ~self._rising
        turns[0, 1] = (self._high - level >= step) & ~self._falling
        if (crossed := look.red != self._red).any():
            crossed &= np.square(look.hue - self._hue).sum(0) > (RED_STEP / strictness) ** 2
            turns[1] = crossed & look.red, crossed & self._red
        return turns

    def excess(self, turns: Mask, reserve: bool = False) -> Mask:
        """Those that are too many. With a reserve, a turn to bright or to red must leave room to go back."""
        excess = turns & (self.counts >= MOST_TURNS)[:, None]
        if reserve:
            # Cells that turn at different times would all go back at once.
            lit = np.stack([self._rising, self._red]) & (self.counts >= MOST_TURNS)
            excess[:, 0] = lit | turns[:, 0] & (self.counts >= MOST_TURNS - 1)
        return excess

    def breach(self, excess: Mask, weights: Map | None = None) -> Mask | None:
        """Where this excess, with that of a moment ago, breaks the rule: for luminance, and for red."""
        if not excess.any():
            return None
        for _, earlier in self._excess:
            excess = excess | earlier
        found = np.zeros((2, *SHAPE), bool)
        for kind, way in np.argwhere(excess.any((2, 3))):
            fields = crowded(excess[kind, way] if weights is None else excess[kind, way] * weights)
            if fields is not None:
                found[kind] |= fields & excess[kind, way]
        return found if found.any() else None

    def add(self, look: Look) -> Mask | None:
        """Count a picture. Gives the cells in which it breaks the rule."""
        turns = self.turns(look)
        breach = None
        if turns.any():
            breach = self.breach(excess := self.excess(turns))
            if excess.any():
                self._excess.append((self._now, excess))
            self._turns.append((self._now, turned := turns[:, 0] | turns[:, 1]))
            self.counts = self.counts + turned
        self._follow_luminance(np.minimum(look.luminance, BRIGHTEST), *turns[0])
        self._follow_hue(look, turns[1, 0] | turns[1, 1])
        return breach

    def _follow_luminance(self, level: Map, brighter: Mask, darker: Mask) -> None:
        self._rising = brighter | self._rising & (level > self._low) & ~darker
        self._falling = darker | self._falling & (level < self._high) & ~brighter
        self._low = np.maximum(np.minimum(self._low, level), level - STEP)
        self._high = np.minimum(np.maximum(self._high, level), level + STEP)

    def _follow_hue(self, look: Look, turned: Mask) -> None:
        """The next turn is measured from the reddest of the reds, or the least red of the others."""
        further = (look.red == self._red) & (look.red == (look.hue[0] > self._hue[0]))
        self._hue, self._red = np.where(turned | further, look.hue, self._hue), self._red ^ turned
