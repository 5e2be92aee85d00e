"""The pictures of an export, each as it will be seen: exposed, and then limited."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from vj.engine.step import Engine
from vj.export.frames import Frames
from vj.model.media import Size
from vj.model.plan import FramePlan
from vj.model.problem import failure
from vj.model.values import LONGEST_SIDE
from vj.render.exposure import Exposure
from vj.render.limiter import WARM_UP_S, Limiter
from vj.render.renderer import Renderer
from vj.render.surfaces import Target

SAME_STRETCH_S = 1.0
"""The limiter's work is reported as one stretch across a pause this short."""


@dataclass(frozen=True)
class Optics:
    size: Size
    supersample: int = 1
    blur_samples: int = 1
    shutter_degrees: float = 180
    flash_limit: bool = True

    def __post_init__(self) -> None:
        if max(self.drawn_size) > LONGEST_SIDE:
            raise failure(
                f"--supersample {self.supersample} would draw {self.drawn_size[0]}x{self.drawn_size[1]}, "
                f"and each side of a picture is at most {LONGEST_SIDE} pixels"
            )

    @property
    def drawn_size(self) -> Size:
        return self.size[0] * self.supersample, self.size[1] * self.supersample

    @property
    def instants(self) -> list[float]:
        """In frames. The shutter opens at the frame's own time, so a cut that falls there stays clean."""
        return [
            self.shutter_degrees / 360 * sample / self.blur_samples for sample in range(self.blur_samples)
        ]


class Camera:
    def __init__(self, engine: Engine, renderer: Renderer, optics: Optics) -> None:
        """The renderer has the optics' `drawn_size`."""
        self.limited: list[tuple[float, float]] = []
        """From and to which position the flash limiter has acted."""
        self._engine, self._renderer, self._instants = engine, renderer, optics.instants
        is_plain = optics.supersample == optics.blur_samples == 1
        self._exposure = None if is_plain else Exposure(renderer.programs, optics.size)
        self._limiter = Limiter(renderer.programs) if optics.flash_limit else None
        self._drawn: tuple[FramePlan, Target] | None = None

    def lead_in(self, frames: Frames) -> range:
        """The frames that are drawn only to warm up the limiter."""
        return frames.lead_in(WARM_UP_S if self._limiter else 0)

    def film(self, frames: Frames, advance: Callable[[], object] = lambda: None) -> Iterator[Target]:
        """Each picture is good until the next. Calls `advance` for each frame, the lead-in's too."""
        for number in self.lead_in(frames):
            self._shoot(frames, number)
            advance()
        for number in frames.numbers:
            picture = self._shoot(frames, number)
            if self._limiter and self._limiter.acting:
                start, stop = frames.position(number), frames.position(number + 1)
                if self.limited and start - self.limited[-1][1] < SAME_STRETCH_S:
                    start = self.limited.pop()[0]
                self.limited.append((start, stop))
            advance()
            yield picture

    def _shoot(self, frames: Frames, number: int) -> Target:
        plans = [self._engine.step(frames.position(number + instant)) for instant in self._instants]
        picture = self._exposure.mean(map(self._draw, plans)) if self._exposure else self._draw(plans[0])
        if not self._limiter:
            return picture
        blackout = all(plan.brightness == 0 for plan in plans)
        return self._limiter.limit(picture, frames.position(number), blackout)

    def _draw(self, plan: FramePlan) -> Target:
        # Feedback stands still between its ticks.
        if not self._drawn or plan != self._drawn[0]:
            self._drawn = plan, self._renderer.draw(plan)
        return self._drawn[1]
