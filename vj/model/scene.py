"""A shader with its effects and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from vj.model.address import KNOB, Address
from vj.model.control import Control
from vj.model.media import Media
from vj.model.moment import NUMBERS
from vj.model.shader import ShaderSpec

MANUAL_TAG = "manual"
"""The autopilot leaves a scene with this tag to the hands."""
ASIDE_TAG = "set aside"
"""A scene with this tag is a stand-in, which shows only on the bottom layer."""
ISF_FEEDS = {"inputImage": "source", "startImage": "outgoing", "endImage": "incoming"}
LFOS = ("sine", "triangle", "saw", "square")
SOURCES = (*NUMBERS, *LFOS)


@dataclass(frozen=True)
class Modulation:
    source: str
    amount: float
    """In the parameter's own units."""
    beats: float = 4
    """The length of an LFO's cycle."""


@dataclass(frozen=True)
class Stage:
    shader: ShaderSpec
    images: Mapping[str, Media] = field(default_factory=dict)
    """For its image inputs, and for the feeds of a filter or a transition that stands as a scene."""
    effect: str = ""
    """Its id, if it is an effect."""
    memory: float | None = None
    """The seconds after which its feedback has forgotten, if the shader says."""

    @property
    def mix_key(self) -> str:
        return f"effect/{self.effect}/mix"

    def image_named(self, key: str) -> str | None:
        """The image input that has this key in the scene, by vj's name for it or by ISF's."""
        names = {self.key(alias): name for alias, name in ISF_FEEDS.items() if name in self.images}
        return (names | {self.key(name): name for name in self.images}).get(key)

    def key(self, own: str) -> str:
        """The scene's key for one of the shader's controls."""
        return f"effect/{self.effect}/param/{own}" if self.effect else own


@dataclass(frozen=True)
class Scene:
    """The master's effects are a scene too, whose every stage is an effect."""

    path: Path = Path()
    stages: tuple[Stage, ...] = ()
    controls: Mapping[str, Control] = field(default_factory=dict)
    """Of all stages, with the scene's values as their defaults."""
    modulations: Mapping[str, Modulation] = field(default_factory=dict)
    knobs: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    energy: float = 0.5
    memory: float | None = None
    alpha: bool | None = None
    """Whether the first stage's alpha counts. None leaves that to its dialect."""

    @property
    def name(self) -> str:
        return self.path.stem

    def key(self, address: Address) -> str | None:
        """The control that a parameter's or a knob's address means in this scene, if it has one."""
        if address.pattern == KNOB:
            return self.knobs[int(address.name) - 1] if int(address.name) <= len(self.knobs) else None
        return address.name if address.name in self.controls else None
