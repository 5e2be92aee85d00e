"""Takes each frame through the rule, the softening and the guard."""

import math
from collections import deque

import numpy as np
import pyglet.gl as gl

from vj.model.media import Size
from vj.render.limiter.guard import Guard
from vj.render.limiter.passes import Passes
from vj.render.limiter.regions import SHAPE, Map
from vj.render.limiter.rule import Look, Tally
from vj.render.limiter.softening import Softening
from vj.render.programs import Programs
from vj.render.surfaces import Target

WARM_UP_S = 6.0
"""A limiter that starts this much earlier gives the same frames as one that has always run."""
WATCH_S = 1.5
"""How long the guard stays after the last change to the picture, or the last blackout."""
MASHING_S = 2.0
"""Blackout is being mashed while there were two in this time."""
MOST_SLACK_S = 0.03
"""A late frame brings a flash nearer to those after it. That alone should not soften a fast beat."""
PACE_FRAMES = 150
_UNTOUCHED = np.ones(SHAPE, np.float32)


class Limiter:
    """Belongs to the context that is current when it is made."""

    def __init__(self, programs: Programs) -> None:
        self.acting = 0.0
        """The share of the picture that was softened in the last frame."""
        self._passes, self._softening = Passes(programs), Softening()
        self._input: Tally | None = None
        self._guard: Guard | None = None
        """There is none while what is shown has long been the input itself."""
        self._light = np.zeros((4, *SHAPE), np.float32)
        self._elapsed = self._changed_at = -math.inf
        self._blackouts = deque([-math.inf] * 2, maxlen=2)
        """When each of the last two was last seen."""
        self._steps: deque[float] = deque(maxlen=PACE_FRAMES)
        self._is_averaging = self._is_sampled = False
        self._owed: Target | None = None

    def limit(self, picture: Target, elapsed: float, blackout: bool = False, defer: bool = False) -> Target:
        """The picture itself, unless it must be changed. The target is good until the next call.

        With `defer`, one that cannot break the rule is not waited for. It must then stay as it is until
        `catch_up`.
        """
        self.catch_up()
        if not self._input:
            self._input, self._elapsed = Tally(Look.of(self._passes.measure(picture)), elapsed), elapsed
        if blackout:
            if self._blackouts[-1] == self._elapsed:
                self._blackouts.pop()
            self._blackouts.append(elapsed)
            self._changed_at = elapsed
        passed, self._elapsed = elapsed - self._elapsed, elapsed
        if elapsed - self._changed_at > WATCH_S:
            self._guard = None
        self._input.advance(elapsed, self._slack(passed))
        self.acting = 0.0
        if defer and not (blackout or self._guard or self._softening.is_on(elapsed) or self._input.is_spent):
            self._owed, self._is_sampled = picture, False
            return picture
        return self._judged(picture, self._input, self._passes.measure(picture), passed, blackout)

    def glance(self) -> None:
        """Have a deferred picture measured while there is nothing else to draw."""
        if self._owed and not self._is_sampled:
            self._passes.sample(self._owed)
            self._is_sampled = True

    def catch_up(self) -> None:
        """Count a deferred picture."""
        if self._owed and self._input:
            self.glance()
            picture, self._owed = self._owed, None
            self._judged(picture, self._input, self._passes.light(), 0, False)

    def delete(self) -> None:
        self._passes.delete()

    def _judged(self, picture: Target, tally: Tally, light: Map, passed: float, blackout: bool) -> Target:
        look, before = Look.of(light), tally.fork()
        soft = self._softening.shares(look, tally, tally.add(look), self._elapsed)
        if self._guard:
            self._guard.tally.advance(self._elapsed)
        elif blackout or soft is not None:
            self._guard = Guard(before, self._light)

        self._light = light
        if self._guard and blackout:
            self._guard.count(light)
            self._is_averaging = False
        elif self._guard:
            picture = self._restrained(picture, self._guard, soft, passed)
        if self._guard or tally.is_spent:
            self._passes.keep(picture)
        return picture

    def _slack(self, passed: float) -> float:
        """How uneven the last frames were. In an export that is nothing."""
        if passed:
            self._steps.append(passed)
        return min(max(self._steps, default=0) - min(self._steps, default=0), MOST_SLACK_S)

    def _restrained(self, picture: Target, guard: Guard, soft: Map | None, passed: float) -> Target:
        shown, shares = picture, _UNTOUCHED if soft is None else soft

        def redraw(held: Map) -> Map:
            nonlocal shown
            shown = self._passes.restrain(picture, shares, held)
            return self._passes.measure(shown)

        if soft is not None:
            if not self._is_averaging:
                self._passes.start_average(picture.size)
            self._passes.average(picture, passed)
        self._is_averaging = soft is not None
        light = self._light if soft is None else redraw(_UNTOUCHED)
        # A blackout is never held back, so while it is being mashed a turn is kept in reserve for the next.
        reserve = self._elapsed - self._blackouts[0] < MASHING_S
        held = guard.check(light, shares < 1, passed, reserve, redraw)
        if shown is not picture:
            kept = shares if held is None else shares * held
            self.acting, self._changed_at = float(np.mean(kept < 1)), self._elapsed
        return shown


def rehearse(programs: Programs, size: Size = (3, 3)) -> None:
    """Compile all that a limiter needs. Any thread with a prepared, shared context may.

    A tiny size will do, if its sides are powers of two where the picture's are: llvmpipe tells those apart.
    """
    passes, picture = Passes(programs), Target(size)
    picture.clear()
    passes.start_average(size)
    passes.measure(passes.restrain(picture, _UNTOUCHED, _UNTOUCHED))
    gl.glFinish()
    passes.delete()
    picture.delete()
