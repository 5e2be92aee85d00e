"""One frame, described as data."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from vj.model.media import Glimpse, Pixels
from vj.model.shader import ShaderSpec, Uniforms


@dataclass(frozen=True)
class Draw:
    shader: ShaderSpec
    uniforms: Uniforms
    """`mouse` runs from 0 to 1 here, and is in pixels when drawn."""
    textures: Mapping[tuple[str, str], Pixels | Glimpse] = field(default_factory=dict)
    """By a channel's kind and name: the sound, the images, and the feeds that nothing else supplies."""
    has_alpha: bool = False
    name: str = ""
    """An effect's id."""
    mix: float = 1.0
    """How much of an effect shows, against its source."""


@dataclass(frozen=True)
class Feedback[Subject]:
    """Marks a plan that is that of a tick, and depends on the ticks before it."""

    tick: int
    start: int
    """The tick on which it came on."""
    memory: int | None
    """How many ticks back can still be seen. None is all."""
    shaders: tuple[ShaderSpec, ...]
    recall: Callable[[int], Subject] = field(compare=False)
    """The same plan at another tick."""


@dataclass(frozen=True)
class Chain:
    """A scene: its shader, then each effect that is on."""

    scene: Path
    draws: tuple[Draw, ...]
    feedback: Feedback[Chain] | None = None


@dataclass(frozen=True)
class Still:
    """What the layer showed just before a still with this number first appeared."""

    number: int


@dataclass(frozen=True)
class Mix:
    outgoing: Picture
    incoming: Picture
    transition: Draw


type Picture = Chain | Still | Mix


@dataclass(frozen=True)
class LayerPlan:
    number: int
    picture: Picture
    opacity: float = 1.0
    blend: str = "normal"

    @property
    def hides_those_under(self) -> bool:
        return self.opacity == 1 and self.blend == "normal" and _is_opaque(self.picture)


@dataclass(frozen=True)
class FramePlan:
    layers: tuple[LayerPlan, ...]
    """From the bottom up, and only those that can be seen."""
    effects: tuple[Draw, ...] = ()
    feedback: Feedback[FramePlan] | None = None
    brightness: float = 1.0
    frozen: bool = False
    playing: bool = True


def parts_of(plan: FramePlan) -> list[tuple[Path, ShaderSpec]]:
    """Each shader, with the file that stands for it: the scenes come last, and go by their own."""
    effects, scenes = [(draw.shader.path, draw.shader) for draw in plan.effects], []
    pictures = [layer.picture for layer in plan.layers]
    for picture in pictures:
        if isinstance(picture, Mix):
            effects.append((picture.transition.shader.path, picture.transition.shader))
            pictures += picture.outgoing, picture.incoming
        elif isinstance(picture, Chain):
            effects += [(draw.shader.path, draw.shader) for draw in picture.draws[1:]]
            scenes.append((picture.scene, picture.draws[0].shader))
    return effects + scenes


def _is_opaque(picture: Picture) -> bool:
    if isinstance(picture, Mix):
        return _is_opaque(picture.outgoing) and _is_opaque(picture.incoming)
    return isinstance(picture, Chain) and not picture.draws[-1].has_alpha
