"""The last word: it counts the turns of what is shown, and holds back those that would be too many."""

from collections.abc import Callable

import numpy as np

from vj.render.limiter.regions import SHAPE, Map, Mask, feathered, halo
from vj.render.limiter.rule import Look, Tally

STEPS = 0.5, 0.25, 0.1, 0.04, 0.0
"""How far a held region may go towards its picture in one frame. The first that is safe is taken."""
EASE_S = 0.3
"""How long a hold takes to let go."""
STRICTER_STEP, STRICTER_AREA = 0.25, 0.6
"""What has been changed stays further from the limit, since it would otherwise ride on it."""


class Guard:
    def __init__(self, tally: Tally, light: Map) -> None:
        self.tally, self._light = tally, light
        self._held = np.zeros(SHAPE, np.float32)

    def check(
        self, light: Map, softened: Mask, passed: float, reserve: bool, redraw: Callable[[Map], Map]
    ) -> Map | None:
        """Counts a frame. Gives the share of its change that each region keeps, or None if all is kept.

        `redraw` draws the frame again with such shares, and gives its light.
        """
        eased = self._held = np.maximum(self._held - passed / EASE_S, 0)
        changed = (softened | (eased > 0)).astype(np.float32)
        if (region := self._offending(self._towards(light), changed, reserve)) is not None:
            changed = np.maximum(changed, region)
            for step in STEPS:
                self._held = np.maximum(eased, region * (1 - step**0.5))
                if self._offending(self._towards(light), changed, reserve) is None:
                    break
        if is_held := self._held.any():
            light = redraw(self._shares())
            # Pixels can differ from the forecast. Near black, rounding makes a saturated red of an orange.
            if (region := self._offending(light, changed, reserve)) is not None:
                self._held = np.maximum(self._held, region)
                light = redraw(self._shares())
        self.count(light)
        return self._shares() if is_held else None

    def count(self, light: Map) -> None:
        """A frame that is shown as it is."""
        self._light = light
        self.tally.add(Look.of(light))

    def _shares(self) -> Map:
        return np.square(1 - self._held)

    def _towards(self, light: Map) -> Map:
        return self._light + self._shares() * (light - self._light)

    def _offending(self, light: Map, changed: Map, reserve: bool) -> Map | None:
        """The region to hold: the busy tiles round those in which this light would break the rule."""
        turns = self.tally.turns(Look.of(light), 1 + STRICTER_STEP * changed)
        breach = self.tally.breach(self.tally.excess(turns, reserve), 1 + STRICTER_AREA * changed)
        return None if breach is None else feathered(halo(breach[0] | breach[1]) * self.tally.busy.any(0))
