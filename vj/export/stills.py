"""Frames drawn with no window."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from vj.engine.offline import Offline
from vj.engine.step import Engine
from vj.files.config import Config
from vj.files.library import Library
from vj.model.position import Position, past_the_end
from vj.render.context import hidden_context
from vj.render.programs import Programs
from vj.render.renderer import Renderer
from vj.render.surfaces import Size


def offline_renderer(size: Size) -> Renderer:
    hidden_context()
    return Renderer(Programs(), size)


class Stills:
    def __init__(
        self,
        renderer: Renderer,
        entry: Path | None,
        scenes: Sequence[str],
        settings: Sequence[str],
        config: Config,
    ) -> None:
        library = Library([entry] if entry else [], scenes, settings, config, renderer.programs.get)
        library.verify_all()
        self.repertoire = library.repertoire()
        music = Offline(entry, self.repertoire, config)
        self.track, self.engine, self._renderer = (
            music.track,
            Engine(music, self.repertoire, config, 0),
            renderer,
        )

    def seconds(self, position: Position) -> float:
        """Raises Failure for a position past the track's end."""
        seconds, duration = self.track.structure.grid.seconds(position), self.track.structure.duration
        if seconds > duration:
            raise past_the_end(position, duration, self.track.entry)
        return seconds

    def at(self, position: float) -> Image.Image:
        return Image.fromarray(self._renderer.draw(self.engine.step(position)).pixels())
