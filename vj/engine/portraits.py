"""Small pictures of scenes, drawn on the reloader's thread to one moment of made-up, lively music."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from vj.engine.lifeline import lifeline
from vj.engine.track import Track, unheard
from vj.media.projector import Projector
from vj.model.media import Pixels
from vj.model.moment import SPECTRUM_BANDS, Moment
from vj.model.scene import Scene
from vj.model.show import Repertoire
from vj.model.sound import RATE, Samples
from vj.perform.performance import Performance
from vj.render.programs import Programs
from vj.render.renderer import Renderer

SIZE = (256, 144)
POSITION_S = 2.15
"""Just after a downbeat, and long enough for feedback to show."""
LOUDNESS = 0.6


class Portraits:
    @cached_property
    def _renderer(self) -> Renderer:
        """With programs and clips of its own, as uniforms and a clip's place are not for two threads."""
        return Renderer(Programs(), Projector(), SIZE)

    def draw(self, scene: Scene) -> Pixels:
        """Raises Failure."""
        repertoire = Repertoire({scene.path: scene}, {}, chosen=(scene.path,))
        moment, score = Track(Path(), None, unheard(POSITION_S + 1)).listen(repertoire, POSITION_S)
        lively = _lively(moment.at)(POSITION_S)
        with lifeline.trying(scene.path, in_full=True):
            rows = self._renderer.draw(Performance(score, lively).plan(lively)).pixels()[::-1]
        self._renderer.programs.forget()
        return Pixels(SIZE, "rgba", np.pad(rows, ((0, 0), (0, 0), (0, 1)), constant_values=255).tobytes())


def _lively(silent: Callable[[float], Moment]) -> Callable[[float], Moment]:
    bands = np.linspace(0, 1, SPECTRUM_BANDS)

    def at(position: float) -> Moment:
        def samples(start: int, stop: int) -> Samples:
            time = np.arange(start, stop)[:, None] / RATE + position
            return np.asarray(np.sin(2 * np.pi * time * (110, 330, 880)) @ (0.4, 0.2, 0.08), np.float32)

        moment = silent(position)
        hit = float(np.exp(-4 * moment.beat.phase))
        values = {name: hit if name.endswith("_hit") else LOUDNESS for name in moment.values}
        values |= {"build": 0.0, "drop": 0.0}
        spectrum = (0.85 - 0.45 * bands) * (0.8 + 0.2 * np.sin(40 * bands + 5 * position)) * (0.8 + 0.2 * hit)
        return replace(
            moment,
            values=values,
            totals={name: value * position for name, value in values.items()},
            spectrum=(255 * spectrum).astype(np.uint8).tobytes(),
            samples=samples,
            recall=at,
        )

    return at
