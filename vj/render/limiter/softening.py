"""How much of its flicker each region keeps. It goes by the last seconds of the input, and nothing else."""

from collections import deque

import numpy as np

from vj.render.limiter.regions import SHAPE, Map, Mask, feathered, halo
from vj.render.limiter.rule import SECOND, Look, Tally

RIPPLE = 0.06
"""The swing of luminance that is left of a flash."""
RED_SHARE_KEPT = 0.06
HOLD_S, RELEASE_S = 1.0, 0.5


class Softening:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Map]] = deque()
        self._ends = np.full((2, 2, *SHAPE), -np.inf)
        """When each tile that broke the rule, and each tile that was busy then, is free again."""
        self._last_end = -np.inf

    def is_on(self, elapsed: float) -> bool:
        return elapsed < self._last_end

    def shares(self, look: Look, tally: Tally, breach: Mask | None, elapsed: float) -> Map | None:
        """None while nothing is softened."""
        self._recent.append((elapsed, look.luminance))
        while elapsed - self._recent[0][0] >= SECOND:
            self._recent.popleft()
        if breach is not None:
            self._last_end = elapsed + HOLD_S + RELEASE_S
            self._ends[np.stack([breach, tally.busy])] = self._last_end
        if not self.is_on(elapsed):
            return None
        swing = np.ptp([luminance for _, luminance in self._recent], axis=0)
        broken, busy = np.clip((self._ends - elapsed) / RELEASE_S, 0, 1).astype(np.float32)
        bright, red = np.minimum(busy, [halo(each) if each.any() else each for each in broken])
        # As logarithms, edges and releases look even.
        depth = np.maximum(bright * np.log(np.maximum(swing / RIPPLE, 1)), red * -np.log(RED_SHARE_KEPT))
        return np.exp(-feathered(depth))
