"""The last word: it counts the turns of what is shown, and holds back those that would be too many."""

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

    def shares(self, light: Map, softened: Mask, passed: float, reserve: bool) -> Map | None:
        """How far each region may go from what was last shown towards this light. None for all the way."""
        eased = self._held = np.maximum(self._held - passed / EASE_S, 0)
        changed = (softened | (eased > 0)).astype(np.float32)
        if (offending := self._offending(light, changed, reserve)) is not None:
            region = feathered(offending)
            for step in STEPS:
                self._held = np.maximum(eased, region * (1 - step**0.5))
                if self._offending(light, np.maximum(changed, region), reserve) is None:
                    break
        return self._shares() if self._held.any() else None

    def show(self, light: Map) -> None:
        self._light = light
        self.tally.add(Look.of(light))

    def _shares(self) -> Map:
        return np.square(1 - self._held)

    def _offending(self, light: Map, changed: Map, reserve: bool) -> Map | None:
        """The busy tiles round those that would break the rule, as they are held now."""
        look = Look.of(self._light + self._shares() * (light - self._light))
        turns = self.tally.turns(look, 1 + STRICTER_STEP * changed)
        breach = self.tally.breach(self.tally.excess(turns, reserve), 1 + STRICTER_AREA * changed)
        return None if breach is None else halo(breach[0] | breach[1]) * self.tally.busy.any(0)
