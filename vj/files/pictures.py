"""Image inputs that `--set` fills."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from vj.files.places import MEDIA_SUFFIXES
from vj.files.reading import Reading
from vj.model.address import parse_address
from vj.model.problem import failure
from vj.model.scene import Scene
from vj.model.show import Cue


class FlagPictures:
    def __init__(self, cues: Mapping[str, Cue]) -> None:
        """`cues` is what each flag says."""
        self.flags = {
            flag: (parse_address(text), value)
            for flag, cue in cues.items()
            for text, value in cue.settings
            if isinstance(value, str) and value.lower().endswith(MEDIA_SUFFIXES)
        }
        self._placed = {cue.layer: cue.scene for cue in cues.values() if cue.scene}

    def fill(self, scene: Scene, reading: Reading, is_master: bool = False) -> Scene:
        stages = []
        for stage in scene.stages:
            images = dict(stage.images)
            for flag, (address, file) in self.flags.items():
                name = stage.image_named(address.name)
                if name and (address.layer is None if is_master else self._is_on(address.layer, scene)):
                    try:
                        images[name] = reading.media(file, Path.cwd() / "flag")
                    except ValueError as error:
                        raise failure(f"--set {flag}: {error}") from None
            stages.append(replace(stage, images=images))
        return replace(scene, stages=tuple(stages))

    def check(self, scenes: Iterable[Scene]) -> None:
        stages = [stage for scene in scenes for stage in scene.stages]
        for flag, (address, _) in self.flags.items():
            if not any(stage.image_named(address.name) for stage in stages):
                inputs = sorted({stage.key(name) for stage in stages for name in stage.images})
                raise failure(f"--set {flag}: no such image input; there are {', '.join(inputs) or 'none'}")

    def _is_on(self, layer: int | None, scene: Scene) -> bool:
        """A picture belongs to its scene, so a layer is known only by the scene that a flag puts on it."""
        if layer in self._placed:
            return self._placed[layer] == scene.path
        return layer is not None and scene.path not in self._placed.values()
