"""Each scene on its own, in a breakdown, a build and a drop."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PIL import Image

from vj.engine.offline import Offline
from vj.engine.rehearsal import compile_only
from vj.engine.step import Engine
from vj.files.config import Config
from vj.files.library import Library
from vj.files.playlist import is_show
from vj.files.reading import Reading
from vj.files.request import Request
from vj.files.scene import load_scene
from vj.model.control import Value
from vj.model.plan import FramePlan
from vj.model.position import Position
from vj.model.problem import reporting
from vj.model.scene import Scene
from vj.model.section import SectionKind
from vj.model.show import Cue, Repertoire, Show
from vj.model.structure import Structure
from vj.render.renderer import Renderer

MOODS: dict[SectionKind, tuple[float, float]] = {
    "breakdown": (0.5, 0.1),
    "build": (0.85, 0.4),
    "drop": (0.15, 0.7),
}
"""How far into such a section its picture is taken, and how far into a track that has none."""
AFTER_BEAT_S = 0.05
LEAD_S = 4.0
"""A scene comes on this long before its picture is taken, for its feedback to fill."""


@dataclass(frozen=True)
class Entry:
    scene: Scene
    pictures: tuple[Image.Image, ...]


class Audition:
    """A show's music, with any scene in place of its cues."""

    def __init__(self, renderer: Renderer, show: Show, config: Config, lead: float = LEAD_S) -> None:
        """With a show that names no track, there is silence."""
        self._renderer, self._show, self._config, self.lead = renderer, show, config, lead
        self._entry = show.track or Path()
        self._music = Offline(self._entry, Repertoire({}, {}, {self._entry: show}), config)
        self._music.listen(0, Repertoire({}, {}, {self._entry: Show(grid=show.grid)}))
        self.structure = self._music.track.structure

    def plan(self, scene: Scene, position: float, settings: Sequence[tuple[str, Value]] = ()) -> FramePlan:
        """The settings are addresses and values, which hold from when the scene comes on."""
        cue = Cue(Position(max(position - self.lead, 0)), scene=scene.path, settings=tuple(settings))
        show = replace(self._show, cues=(cue,), pool=(), master=Scene())
        repertoire = Repertoire({scene.path: scene}, {}, {self._entry: show})
        return Engine(self._music, repertoire, self._config, position).step(position)

    def picture(self, scene: Scene, position: float) -> Image.Image:
        return Image.fromarray(self._renderer.draw(self.plan(scene, position)).pixels())

    def entries(self, paths: Iterable[Path]) -> Iterator[Entry]:
        """With a picture for each of the `moments`. A broken scene is reported and left out."""
        for path in paths:
            with reporting():
                scene = load_scene(path, Reading())
                yield Entry(scene, tuple(self.picture(scene, at) for at in moments(self.structure)))


def show_of(entry: Path, renderer: Renderer, config: Config) -> Show:
    """Of a track or a show file. Raises Failure."""
    if not is_show(entry):
        return Show(entry)
    return Library(Request([entry]), config, partial(compile_only, renderer)).repertoire().show(entry)


def moments(structure: Structure) -> list[float]:
    """One for each of the `MOODS`, in the longest section of its kind, and just after a downbeat."""
    ends = [*(section.start for section in structure.sections[1:]), structure.duration]
    found = []
    for kind, (within, otherwise) in MOODS.items():
        spans = [
            (end - section.start, section.start)
            for section, end in zip(structure.sections, ends, strict=True)
            if section.kind == kind
        ]
        # Rounded, so that the last digits of an analysis do not choose between sections of equal length.
        length, start = max(
            spans, key=lambda span: round(span[0]), default=(0, otherwise * structure.duration)
        )
        position = structure.grid.bar_ruler.nearest(start + within * length) + AFTER_BEAT_S
        found.append(min(max(position, 0), structure.duration))
    return found
