"""Draws frame plans, in the context that is current when it is made."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

import pyglet.gl as gl

from vj.model.media import Card, Glimpse, Pixels, Size
from vj.model.plan import FramePlan, Still
from vj.render.canvas import Canvas
from vj.render.overlay import Overlay
from vj.render.painter import Painted, Painter
from vj.render.program import prepare_context
from vj.render.programs import Programs
from vj.render.surfaces import Target
from vj.render.uploads import Projector

REPLAY_S = 0.025
"""How much of each paused frame goes to replaying feedback."""


class Renderer:
    def __init__(self, programs: Programs, projector: Projector, size: Size, waits: bool = True) -> None:
        """One that waits is always exact. One for a screen never waits, and becomes exact while paused."""
        prepare_context()
        self.programs, self.projector, self.overlay = programs, projector, Overlay(programs)
        self._painter, self._waits = Painter(programs, projector, size), waits
        self._stills: dict[int, tuple[Still, Painted]] = {}
        self._canvas = Canvas(self._painter, self._stills)
        self._understudy: Canvas | None = None
        """Replays out of sight, and takes over when it has caught up."""
        self._dimmed: Target | None = None
        self._last: FramePlan | None = None

    @property
    def size(self) -> Size:
        return self._painter.size

    def draw(self, plan: FramePlan) -> Target:
        """The target is good until the next call. One opaque layer with no effects is one pass."""
        picture = self._canvas.picture
        if not (plan.frozen and picture):
            try:
                # A replay moves the clips, so the picture that is seen stays as it is meanwhile.
                if not (picture and self._understudy and plan == self._last):
                    picture = self._canvas.draw(plan, math.inf if self._waits else None)
                picture = self._replayed(plan) or picture
                self._painter.uploads.end_frame()
            except Exception:
                self._start_afresh(self._canvas.picture, self._dimmed)
                raise
        self._last = plan
        self._painter.shelf.give(self._dimmed)
        self._dimmed = None
        if plan.brightness == 0:
            self._dimmed = self._painter.black()
        elif plan.brightness < 1:
            self._dimmed = self._painter.blend(None, Painted(picture), "normal", plan.brightness)
        return self._dimmed or picture

    def blame_with(self, blaming: Callable[[Path | None], AbstractContextManager[None]]) -> None:
        self._painter.blaming = blaming

    def layer(self, number: int) -> Target | None:
        """As the last frame drew it, before its opacity. None if that frame did not."""
        drawn = self._canvas.layers.get(number) if self._last and not self._last.frozen else None
        return drawn.target if drawn else None

    def prepare(self, texture: Pixels | Glimpse) -> None:
        """Open a picture's file. Raises Failure."""
        if isinstance(texture, Glimpse) and not isinstance(texture.media, Card):
            self.projector(texture, True)

    def rehearse(self, plan: FramePlan) -> None:
        """Draw a plan for the driver's sake, which puts off most of a compile until then.

        It sets no uniforms, so a renderer that rehearses is good for nothing else.
        """
        self._painter.sets_uniforms = False
        self.draw(plan)
        gl.glFinish()

    def resize(self, size: Size) -> None:
        """Also forgets all feedback."""
        self._start_afresh(None, None)
        self._painter.shelf.empty()
        self._painter.size = size

    def rescale(self, size: Size) -> None:
        """Feedback and a frozen picture go on at the new size."""
        self._painter.size, self._last = size, None
        if self._understudy:
            self._understudy.release()
        self._understudy = None
        self._canvas.rescaled()
        self._painter.shelf.empty()

    def _start_afresh(self, picture: Target | None, dimmed: Target | None) -> None:
        self._painter.shelf.reclaim(picture, dimmed)
        self._stills.clear()
        self._canvas, self._understudy = Canvas(self._painter, self._stills), None
        self._canvas.picture, self._dimmed = picture, dimmed

    def _replayed(self, plan: FramePlan) -> Target | None:
        if plan.playing or self._canvas.is_exact:
            if self._understudy:
                self._understudy.release()
            self._understudy = None
        # A hand that is still scrubbing gets the whole frame.
        elif plan == self._last:
            self._understudy = self._understudy or Canvas(self._painter, self._stills)
            self._understudy.draw(plan, time.perf_counter() + REPLAY_S)
            if self._understudy.is_exact:
                self._canvas.release()
                self._canvas, self._understudy = self._understudy, None
                return self._canvas.picture
        return None
