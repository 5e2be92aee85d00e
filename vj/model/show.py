"""A track with its cues, and everything that is loaded to play it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from vj.model.control import Value
from vj.model.grid import Grid
from vj.model.position import Position
from vj.model.problem import failure
from vj.model.ramp import Ramp
from vj.model.scene import Scene
from vj.model.shader import ShaderSpec

DEMO_TRACK = Path("vj:demo")
"""Stands for the track that vj synthesises."""


def title_of(entry: Path) -> str:
    """A track's or a show's name, for the files that are named after it."""
    return "demo" if entry == DEMO_TRACK else entry.stem.removesuffix(".show")


@dataclass(frozen=True)
class Transition:
    shader: Path
    length: float
    in_beats: bool = False
    """Otherwise the length is in seconds."""


@dataclass(frozen=True)
class Cue:
    at: Position
    layer: int = 1
    scene: Path | None = None
    transition: Transition | None = None
    settings: tuple[tuple[str, Value], ...] = ()
    """Addresses and their values."""
    ramp: Ramp | None = None


@dataclass(frozen=True)
class Show:
    """A bare track is a show with nothing else in it."""

    track: Path | None = None
    cues: tuple[Cue, ...] = ()
    grid: Grid | None = None
    pool: tuple[Path, ...] = ()
    master: Scene = field(default_factory=Scene)

    @cached_property
    def own_pool(self) -> tuple[Path, ...]:
        """What lies on the layers above, such as a logo, is not for the autopilot to pick."""
        return tuple(
            dict.fromkeys([*self.pool, *(cue.scene for cue in self.cues if cue.scene and cue.layer == 1)])
        )

    @property
    def scenes(self) -> tuple[Path, ...]:
        return tuple(dict.fromkeys([*self.pool, *(cue.scene for cue in self.cues if cue.scene)]))


@dataclass(frozen=True)
class Repertoire:
    """All that is loaded, by the file it came from. A reload makes a new one."""

    scenes: Mapping[Path, Scene]
    transitions: Mapping[Path, ShaderSpec]
    shows: Mapping[Path, Show] = field(default_factory=dict)
    chosen: tuple[Path, ...] = ()
    """The scenes that `--scene` named."""
    stock: tuple[Path, ...] = ()
    """The user's scenes and the bundled ones, where some show has no others."""
    presets: tuple[Cue, ...] = ()
    """What `--set` said."""
    fades: tuple[Path, ...] = ()
    """The transitions that the autopilot picks from."""
    master: Scene = field(default_factory=Scene)
    """The effects that `--effect` named."""

    def effects(self, show: Show) -> Scene:
        """On the master: the show's, and then the flags' that it lacks."""
        own, extra = show.master, self.master
        added = tuple(stage for stage in extra.stages if stage.mix_key not in own.controls)
        controls, modulations = {**extra.controls, **own.controls}, {**extra.modulations, **own.modulations}
        return Scene(own.path, own.stages + added, controls, modulations, memory=own.memory)

    def show(self, entry: Path) -> Show:
        return self.shows.get(entry) or Show(entry)

    def track(self, entry: Path) -> Path:
        """Raises Failure if there is none to play."""
        if not (track := self.show(entry).track):
            raise failure('this show names no track: add track = "song.flac"', entry)
        return track

    def pool(self, show: Show) -> tuple[Scene, ...]:
        """The scenes that the autopilot, the keys and the pads pick from."""
        return tuple(
            self.scenes[path] for path in self.chosen or show.own_pool or self.stock if path in self.scenes
        )
