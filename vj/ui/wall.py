"""What the audience sees: the picture or a card, cut to shape, limited, and put in its place."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import pyglet.gl as gl

from vj.engine.lifeline import lifeline
from vj.files.venue import SQUARE, Output
from vj.model.media import Size
from vj.model.plan import FramePlan, parts_of
from vj.model.problem import blaming
from vj.render.limiter import Limiter
from vj.render.projection import Easel, perspective, warp
from vj.render.renderer import Renderer
from vj.render.stretch import stretch
from vj.render.surfaces import Box, Target
from vj.ui import framing
from vj.ui.governor import Governor
from vj.ui.pacing import USUAL_RATE
from vj.ui.window import OutputWindow

Card = Literal["test_card", "sync_card"]
FRAME_SHARE = 0.8
"""Of a frame's time, for the picture. The rest is for the window and the console."""
PAUSED_BUDGET_S = 0.1
WARY_S = 30
"""For this long after a restart, the minder is told of each part as it is drawn."""


class Wall:
    def __init__(
        self, window: OutputWindow, renderer: Renderer, output: Output, flash_limit: bool, lowest_scale: float
    ) -> None:
        self.window, self.renderer, self.output = window, renderer, output
        self.limiter = Limiter(renderer.programs) if flash_limit else None
        self.card: Card | None = None
        self.picture: Target | None = None
        """The last one that was drawn."""
        self.box = Box(0, 0, *renderer.size)
        """Where it is in the window."""
        self.scale = 1.0
        """Under 1 while the picture is too heavy to draw at its full size."""
        self._easel, self._governor = Easel(), Governor(lowest_scale)
        self._layout: framing.Layout | None = None
        self._wary_until = time.perf_counter() + WARY_S
        self._drawn: Path | None = None
        if lifeline.handed_on:
            renderer.blame_with(self._warily)

    def make_ready(self) -> None:
        """Before the controls are read, so that this adds nothing to their delay."""
        if self.limiter:
            self.limiter.catch_up()

    def draw(self, plan: FramePlan, elapsed: float, since_click: float) -> None:
        if not (layout := self._laid_out(self.window.get_framebuffer_size())):
            return
        whole = layout.whole
        if self.card and plan.brightness:
            self.picture = self._limited(self._card(self.card, layout.part[2:], since_click), plan, elapsed)
            return
        size, started, cpu = self._scaled(plan, whole), time.perf_counter(), time.thread_time()
        picture = self.renderer.draw(plan)
        if self._governor.is_gauging and not plan.frozen:
            # This thread's part is the same at any size, and would make a quick GPU seem slow.
            own_s = time.thread_time() - cpu
            gl.glFinish()
            self._note(plan, started + own_s)
            if (size := self._scaled(plan, whole)) != picture.size:
                started, picture = time.perf_counter(), self.renderer.draw(plan)
        part = layout.part if size == whole else framing.part(self.output, size, layout.room[2:])
        self.picture = self._limited(self._easel.cut(picture, part), plan, elapsed)
        self._note(plan, started)

    def show(self, picture: Target, window: Size) -> None:
        self.box = layout.place if (layout := self._laid_out(window)) else self.box
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        if self.output.corners != SQUARE:
            gl.glViewport(0, 0, *window)
            warp(self.renderer.programs, picture, perspective(framing.keystoned(self.output, self.box)))
            return
        if self.box != (0, 0, *window):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        stretch(picture, framing.flipped(self.output, self.box))

    def rest(self) -> None:
        """Once the picture is out."""
        if self.limiter:
            self.limiter.glance()

    def _scaled(self, plan: FramePlan, whole: Size) -> Size:
        """Sets the renderer's size. A frozen picture keeps its scale, as each change would blur it."""
        if not plan.frozen:
            shaders = tuple([id(shader) for _, shader in parts_of(plan)])
            self.scale = self._governor.scale(shaders, whole[0] * whole[1])
        size = max(round(whole[0] * self.scale), 1), max(round(whole[1] * self.scale), 1)
        if size != self.renderer.size:
            self.picture = None
            self.renderer.rescale(size)
        return size

    def _note(self, plan: FramePlan, started: float) -> None:
        """A frozen picture costs nothing, which says nothing of its scene."""
        if not plan.frozen:
            frame_s = 1 / min(self.window.rate or USUAL_RATE, USUAL_RATE)
            budget_s = FRAME_SHARE * frame_s if plan.playing else PAUSED_BUDGET_S
            self._governor.drew(time.perf_counter() - started, budget_s)

    @contextmanager
    def _warily(self, part: Path | None) -> Iterator[None]:
        """A driver draws later than it is asked to, so only waiting for each part shows which is stuck."""
        if time.perf_counter() > self._wary_until:
            self.renderer.blame_with(blaming)
        outer = self._drawn
        self._turn_to(part or outer)
        try:
            with blaming(part):
                yield
        finally:
            self._turn_to(outer)

    def _turn_to(self, part: Path | None) -> None:
        if part != self._drawn:
            gl.glFinish()
            self._drawn = part
            lifeline.say(drawn=part)

    def _limited(self, picture: Target, plan: FramePlan, elapsed: float) -> Target:
        """Returns once the picture is drawn."""
        if self.limiter:
            picture = self.limiter.limit(picture, elapsed, not plan.brightness, defer=True)
        gl.glFinish()
        return picture

    def _laid_out(self, window: Size) -> framing.Layout | None:
        """None while the window has no size."""
        if not (self._layout and self._layout.output is self.output and self._layout.window == window):
            self._layout = framing.lay_out(self.output, window)
        return self._layout

    def _card(self, card: Card, size: Size, since_click: float) -> Target:
        target = self._easel.aim(size)
        self.renderer.programs.own(card).draw({"resolution": size, "since": (since_click,)})
        return target
