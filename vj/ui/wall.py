"""What the audience sees: the picture or a card, cut to shape, limited, and put in its place."""

from typing import Literal

from pyglet import gl

from vj.files.venue import SQUARE, Output
from vj.model.media import Size
from vj.model.plan import FramePlan
from vj.render.limiter import Limiter
from vj.render.projection import Easel, perspective, warp
from vj.render.renderer import Renderer
from vj.render.surfaces import Box, Target
from vj.ui import framing
from vj.ui.window import OutputWindow

Card = Literal["test_card", "sync_card"]


class Wall:
    def __init__(self, window: OutputWindow, renderer: Renderer, output: Output, flash_limit: bool) -> None:
        self.window, self.renderer, self.output = window, renderer, output
        self.limiter = Limiter(renderer.programs) if flash_limit else None
        self.card: Card | None = None
        self.picture: Target | None = None
        """The last one that was drawn."""
        self.box = Box(0, 0, *renderer.size)
        """Where it is in the window."""
        self._easel = Easel()

    def draw(self, plan: FramePlan, elapsed: float, since_click: float) -> None:
        room = framing.area(self.output, self.window.get_framebuffer_size())[2:]
        if not all(room):
            return
        if (size := self.output.size or room) != self.renderer.size:
            self.picture = None
            self.renderer.resize(size)
        part = framing.part(self.output, size, room)
        if self.card and plan.brightness:
            picture = self._card(self.card, part[2:], since_click)
        else:
            picture = self._easel.cut(self.renderer.draw(plan), part)
        self.picture = self.limiter.limit(picture, elapsed, not plan.brightness) if self.limiter else picture

    def show(self, picture: Target, window: Size) -> None:
        self.box = framing.place(self.output, picture.size, framing.area(self.output, window))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        if self.output.corners != SQUARE:
            gl.glViewport(0, 0, *window)
            warp(self.renderer.programs, picture, perspective(framing.keystoned(self.output, self.box)))
            return
        if self.box != (0, 0, *window):
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        picture.blit(framing.flipped(self.output, self.box))

    def _card(self, card: Card, size: Size, since_click: float) -> Target:
        target = self._easel.aim(size)
        self.renderer.programs.own(card).draw({"resolution": size, "since": (since_click,)})
        return target
