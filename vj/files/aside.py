"""Scenes, effects and transitions that have brought the drawing down, and what plays in their place."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from vj.files.places import BUNDLE
from vj.files.reading import Reading
from vj.files.scene import load_scene, load_transition
from vj.model.scene import ASIDE_TAG, MANUAL_TAG, Scene
from vj.model.shader import ShaderSpec


class Aside:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = frozenset(paths)

    def scene(self, scene: Scene) -> Scene:
        """It keeps its controls, so that the cues and knobs that name them stay valid."""
        if not self.paths:
            return scene
        if scene.path in self.paths and scene.stages and not scene.stages[0].effect:
            tags = *scene.tags, MANUAL_TAG, ASIDE_TAG
            return replace(scene, stages=self._stand_in.stages, tags=tags, alpha=None)
        kept = tuple(
            stage for stage in scene.stages if self.paths.isdisjoint((scene.path, stage.shader.path))
        )
        return scene if len(kept) == len(scene.stages) else replace(scene, stages=kept)

    def transition(self, shader: ShaderSpec) -> ShaderSpec:
        return self._fade if shader.path in self.paths else shader

    @cached_property
    def _stand_in(self) -> Scene:
        return load_scene(BUNDLE / "shaders" / "stand_in.frag", Reading())

    @cached_property
    def _fade(self) -> ShaderSpec:
        return load_transition(BUNDLE / "shaders" / "transitions" / "fade.frag", Reading())
