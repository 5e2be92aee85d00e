"""How the autopilot picks a scene and a transition for a stretch of music."""

import random
from collections.abc import Sequence
from pathlib import Path

from vj.model.scene import MANUAL_TAG, Scene
from vj.model.section import SectionKind
from vj.model.show import Transition

WANTED_ENERGY: dict[SectionKind, float] = {
    "intro": 0.35,
    "build": 0.6,
    "drop": 1,
    "breakdown": 0.05,
    "outro": 0.3,
}
TAG_SECTIONS: dict[str, SectionKind] = {"calm": "breakdown", "ambient": "breakdown", "intense": "drop"}
"""A scene is also favoured for a section whose name is one of its tags."""
FADE_BEATS: dict[SectionKind, float] = {"intro": 4, "build": 2, "drop": 0, "breakdown": 4, "outro": 8}

FIT = 0.25
"""Scenes whose energy is within this of the best are all good enough."""
TAG_WORTH, LIKENESS_COST, CHANCE = 0.2, 0.1, 0.15


class Casting:
    def __init__(self, seed: int) -> None:
        self._dice = random.Random(seed)
        self._shown: list[Scene] = []
        """Each scene once, the newest last."""

    def scene(self, pool: Sequence[Scene], kind: SectionKind, energy: float | None = None) -> Scene:
        """Of the scenes that suit, one that has not been seen; failing that, the one seen longest ago."""
        last = self._shown[-1] if self._shown else None
        pool = [scene for scene in pool if MANUAL_TAG not in scene.tags] or pool
        others = [scene for scene in pool if not last or scene.path != last.path] or pool
        misfits = {
            scene.path: _misfit(scene, kind, WANTED_ENERGY[kind] if energy is None else energy)
            for scene in others
        }
        ages = {scene.path: age for age, scene in enumerate(self._shown)}

        def cost(scene: Scene) -> tuple[int, float]:
            alike = bool(last and set(last.tags) & set(scene.tags))
            return ages.get(scene.path, -1), misfits[
                scene.path
            ] + LIKENESS_COST * alike + CHANCE * self._dice.random()

        chosen = min(
            (scene for scene in others if misfits[scene.path] <= min(misfits.values()) + FIT), key=cost
        )
        self._shown = [*(scene for scene in self._shown if scene.path != chosen.path), chosen]
        return chosen

    def transition(self, fades: Sequence[Path], kind: SectionKind) -> Transition | None:
        """Drops cut. Breakdowns take the first transition, as the gentlest."""
        if not (fades and FADE_BEATS[kind]):
            return None
        shader = fades[0 if kind == "breakdown" else int(self._dice.random() * len(fades))]
        return Transition(shader, FADE_BEATS[kind], in_beats=True)


def _misfit(scene: Scene, kind: SectionKind, energy: float) -> float:
    return abs(scene.energy - energy) - TAG_WORTH * any(
        TAG_SECTIONS.get(tag, tag) == kind for tag in scene.tags
    )
