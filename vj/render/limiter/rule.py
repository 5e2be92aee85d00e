"""WCAG 2.3.1, with margins: which cells turn, how often, and whether too many do so together.

Light is linear RGB and a 1, a map for each. Turns are four masks: brighter, darker, to red and from red.
This runs in every frame, where a numpy call costs far more than its arithmetic, so it makes few.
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
_TURNS = (0, 0), (0, 1), (1, 0), (1, 1)

_X, _Y, _Z = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
_WEIGHTS = np.array([_Y, _Y, -_Y, 4 * _X, 9 * _Y, _X + 15 * _Y + 3 * _Z, np.array([1, 0, 0]) - RED_SHARE])
_GREY = 1e-6
"""Gives black a hue."""
_MEASURES = np.column_stack([_WEIGHTS, _GREY * _WEIGHTS.sum(1)]).astype(np.float32)


class Look(NamedTuple):
    luminance: Map
    levels: Map
    """The luminance that counts, and its negative, so that getting darker is a rise too."""
    hue: Map
    """u' and v'."""
    red: Mask

    @staticmethod
    def of(light: Map) -> Look:
        measures = (_MEASURES @ light.reshape(4, -1)).reshape(-1, *SHAPE)
        np.negative(np.minimum(measures[0], BRIGHTEST, out=measures[1]), out=measures[2])
        return Look(measures[0], measures[1:3], measures[3:5] / measures[5], measures[6] >= 0)


class Tally:
    """Follows one stream of pictures."""

    def __init__(self, first: Look, elapsed: float) -> None:
        self.counts = np.zeros((2, *SHAPE), np.uint16)
        """Each cell's turns in the last second: of luminance, and of red."""
        self._floors = first.levels
        """What the next rise of each level is measured from."""
        self._rising = np.zeros((2, *SHAPE), bool)
        self._hue, self._red = first.hue, first.red
        self._now = elapsed
        self._turns: deque[tuple[float, Mask]] = deque()
        self._excess: deque[tuple[float, Mask]] = deque()

    @property
    def is_spent(self) -> bool:
        """Whether the next picture could break the rule."""
        full = self.counts >= MOST_TURNS
        for _, earlier in self._excess:
            full = full | earlier[:, 0] | earlier[:, 1]
        bright, red = full
        return crowded(bright) is not None or crowded(red) is not None

    @property
    def busy(self) -> Mask:
        """The cells that are at the limit or near it: of luminance, and of red."""
        return self.counts >= MOST_TURNS - 2

    def fork(self) -> Tally:
        """For a stream that was the same until now."""
        other = object.__new__(Tally)
        vars(other).update(vars(self), _turns=self._turns.copy(), _excess=self._excess.copy())
        return other

    def advance(self, elapsed: float, slack: float = 0.0) -> None:
        """Call it first in each frame. Turns leave the count `slack` seconds early."""
        passed, self._now = elapsed - self._now, elapsed
        self._floors = self._floors + (self.counts[0] == 0) * np.float32(FORGETTING * passed)
        while self._turns and elapsed - self._turns[0][0] >= SECOND - slack:
            self.counts = self.counts - self._turns.popleft()[1]
        while self._excess and elapsed - self._excess[0][0] + passed / 2 > TOGETHER_S:
            self._excess.popleft()

    def turns(self, look: Look, strictness: Map | float = 1.0) -> Mask:
        """The turns that this picture would make. A strictness above 1 takes smaller changes for turns."""
        turns = np.zeros((2, 2, *SHAPE), bool)
        np.greater(look.levels - self._floors >= STEP / strictness, self._rising, out=turns[0])
        if np.count_nonzero(crossed := look.red != self._red):
            across, up = np.square(look.hue - self._hue)
            crossed &= across + up > (RED_STEP / strictness) ** 2
            turns[1, 0], turns[1, 1] = crossed & look.red, crossed & self._red
        return turns

    def excess(self, turns: Mask, reserve: bool = False) -> Mask:
        """Those that are too many. With a reserve, a turn to bright or to red must leave room to go back."""
        excess = turns & (self.counts >= MOST_TURNS)[:, None]
        if reserve:
            # Cells that turn at different times would all go back at once.
            lit = np.stack([self._rising[0], self._red]) & (self.counts >= MOST_TURNS)
            excess[:, 0] = lit | turns[:, 0] & (self.counts >= MOST_TURNS - 1)
        return excess

    def breach(self, excess: Mask, weights: Map | None = None) -> Mask | None:
        """Where this excess, with that of a moment ago, breaks the rule: for luminance, and for red."""
        if not np.count_nonzero(excess):
            return None
        for _, earlier in self._excess:
            excess = excess | earlier
        found = np.zeros((2, *SHAPE), bool)
        for kind, way in _TURNS:
            if (fields := crowded(excess[kind, way], weights)) is not None:
                found[kind] |= fields & excess[kind, way]
        return found if np.count_nonzero(found) else None

    def add(self, look: Look) -> Mask | None:
        """Count a picture. Gives the cells in which it breaks the rule."""
        turns, breach = self.turns(look), None
        if np.count_nonzero(turned := turns[:, 0] | turns[:, 1]):
            if np.count_nonzero(excess := self.excess(turns)):
                breach = self.breach(excess)
                self._excess.append((self._now, excess))
            self._turns.append((self._now, turned))
            self.counts = self.counts + turned
        self._follow_luminance(look.levels, turns[0])
        self._follow_hue(look, turned[1])
        return breach

    def _follow_luminance(self, levels: Map, turns: Mask) -> None:
        self._rising = turns | (self._rising & (levels > self._floors) > turns[::-1])
        self._floors = np.maximum(np.minimum(self._floors, levels), levels - STEP)

    def _follow_hue(self, look: Look, turned: Mask) -> None:
        """The next turn is measured from the reddest of the reds, or the least red of the others."""
        further = (look.red == self._red) & (look.red == (look.hue[0] > self._hue[0]))
        self._hue, self._red = np.where(turned | further, look.hue, self._hue), self._red ^ turned
