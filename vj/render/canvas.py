"""A whole frame: chains, transitions, layers and the master, with the feedback that they keep."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pyglet.gl as gl

from vj.model.plan import Chain, Draw, Feedback, FramePlan, Mix, Picture, Still
from vj.render.memory import Memory
from vj.render.painter import Painted, Painter
from vj.render.surfaces import Target

_UNCHANGED_OVER_BLACK = ("normal", "add", "screen", "difference", "lighten")


class Owner(NamedTuple):
    """Whose feedback a memory holds. Layer 0 is the master."""

    layer: int
    scene: Path | None = None
    is_leaving: bool = False
    """Tells the two sides apart while a scene fades into itself."""


class Canvas:
    def __init__(self, painter: Painter, stills: dict[int, tuple[Still, Painted]]) -> None:
        self.picture: Target | None = None
        """The last one, before brightness."""
        self._painter, self._shelf, self._stills = painter, painter.shelf, stills
        self._memories: dict[Owner, Memory] = {}
        self.layers: dict[int, Painted] = {}
        self._used: set[Owner] = set()
        self._deadline: float | None = None
        self._is_behind = False

    @property
    def is_exact(self) -> bool:
        return not self._is_behind and all(memory.is_exact for memory in self._memories.values())

    def draw(self, plan: FramePlan, deadline: float | None) -> Target:
        """With a deadline, feedback is replayed until it is exact or time is up. With none it keeps up."""
        self._deadline, self._is_behind, self._used = deadline, False, set()
        self._painter.waits = deadline is not None
        picture = self._ticked(Owner(0), plan, plan.feedback, self._mixdown).target
        self._shelf.give(self.picture)
        self.picture = picture
        for key in self._memories.keys() - self._used:
            # A layer that is hidden for a moment goes on from where it was.
            self._memories[key].was_hidden = True
            if not key.layer or key.layer in self.layers:
                self._memories.pop(key).release()
        return picture

    def rescaled(self) -> None:
        """The painter has another size. Feedback goes on from its buffers, stretched."""
        if old := self.picture:
            self.picture = self._painter.copy(old)
            self._shelf.give(old)
        for memory in self._memories.values():
            memory.is_exact = False

    def release(self) -> None:
        self._shelf.give(self.picture, *(layer.target for layer in self.layers.values()))
        for memory in self._memories.values():
            memory.release()

    def _ticked[Subject: (Chain, FramePlan)](
        self,
        key: Owner,
        subject: Subject,
        feedback: Feedback[Subject] | None,
        paint: Callable[[Subject, Memory | None], Painted],
    ) -> Painted:
        if not feedback:
            return paint(subject, None)
        self._used.add(key)
        memory = self._memories.setdefault(key, Memory(self._shelf))
        deadline = self._deadline
        # What this depends on must be exact at each of its ticks, however long that takes.
        self._deadline = deadline and math.inf
        ticks = memory.keep_up(feedback) if deadline is None else memory.replay(feedback)
        for tick in _since_last_off(feedback, ticks) if deadline == math.inf else ticks:
            memory.begin(tick)
            painted = paint(subject if tick == feedback.tick else feedback.recall(tick), memory)
            if tick == feedback.tick:
                break
            if deadline is not None:
                # Or a GPU would let the whole replay queue up.
                gl.glFinish()
                if time.perf_counter() > deadline:
                    self._is_behind = True
                    break
            self._shelf.give(painted.target)
        self._deadline = deadline
        return painted

    def _mixdown(self, plan: FramePlan, memory: Memory | None) -> Painted:
        layers = {layer.number: self._paint(layer.picture, layer.number) for layer in plan.layers}
        self._shelf.give(*(layer.target for layer in self.layers.values()))
        self.layers = layers
        mixed: Target | None = None
        spare: list[Target] = []
        for layer in plan.layers:
            if not mixed and layer.opacity == 1 and layer.blend in _UNCHANGED_OVER_BLACK:
                mixed = layers[layer.number].target
            else:
                spare.append(
                    mixed := self._painter.blend(mixed, layers[layer.number], layer.blend, layer.opacity)
                )
        if not mixed:
            spare.append(mixed := self._painter.black())
        if plan.effects:
            result = self._through(plan.effects, Painted(mixed), memory)
        else:
            result = Painted(spare.pop() if spare else self._shelf.share(mixed))
        self._shelf.give(*spare)
        return result

    def _paint(self, picture: Picture, layer: int) -> Painted:
        if isinstance(picture, Still):
            still = self._still(picture, layer)
            return Painted(self._painter.copy(still.target), still.has_alpha)
        if isinstance(picture, Mix):
            old, new = picture.outgoing, picture.incoming
            if isinstance(old, Chain) and isinstance(new, Chain) and old.scene == new.scene:
                outgoing = self._leaving(old, layer)
            else:
                outgoing = self._paint(old, layer)
            feeds = {"outgoing": outgoing, "incoming": self._paint(new, layer)}
            with self._painter.blaming(picture.transition.shader.path):
                mixed = self._painter.shade(picture.transition, feeds, None, premultiply=False)
            self._shelf.give(*(feed.target for feed in feeds.values()))
            return Painted(mixed.target, any(feed.has_alpha for feed in feeds.values()))
        return self._chain(picture, Owner(layer, picture.scene))

    def _leaving(self, chain: Chain, layer: int) -> Painted:
        staying, leaving = Owner(layer, chain.scene), Owner(layer, chain.scene, True)
        if leaving not in self._memories and staying in self._memories:
            self._memories[leaving] = self._memories.pop(staying)
        return self._chain(chain, leaving)

    def _chain(self, chain: Chain, owner: Owner) -> Painted:
        def paint(chain: Chain, memory: Memory | None) -> Painted:
            return self._through(chain.draws, None, memory)

        with self._painter.blaming(chain.scene):
            return self._ticked(owner, chain, chain.feedback, paint)

    def _through(self, draws: Sequence[Draw], source: Painted | None, memory: Memory | None) -> Painted:
        painted = source
        for draw in draws:
            before = painted
            with self._painter.blaming(draw.shader.path if draw.name else None):
                painted = self._painter.shade(
                    draw, {"source": before} if before else {}, memory, draw is draws[-1]
                )
            if before and before is not source:
                self._shelf.give(before.target)
        assert painted
        return painted

    def _still(self, still: Still, layer: int) -> Painted:
        kept = self._stills.get(layer)
        if not kept or kept[0] != still:
            last = self.layers.get(layer)
            taken = (
                Painted(self._painter.copy(last.target, last.target.size), last.has_alpha)
                if last
                else Painted(self._painter.black(), True)
            )
            self._shelf.give(kept[1].target if kept else None)
            kept = self._stills[layer] = still, taken
        return kept[1]


def _since_last_off[Subject: (Chain, FramePlan)](feedback: Feedback[Subject], ticks: range) -> range:
    """An effect that is off forgets, so one that a beat switches on need not replay the scene each time."""
    for tick in reversed(ticks[1:-1]):
        then = feedback.recall(tick)
        draws = then.draws if isinstance(then, Chain) else then.effects
        if not any(draw.shader.has_feedback for draw in draws):
            return range(tick, ticks.stop)
        if draws[0].shader.has_feedback and not draws[0].name:
            break  # The scene's own shader is never off.
    return ticks
