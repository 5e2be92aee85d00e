"""Frames drawn with no window."""

from functools import partial

from PIL import Image

from vj.engine.offline import Offline
from vj.engine.rehearsal import compile_only
from vj.engine.step import Engine
from vj.engine.takes import admit, open_take
from vj.files.config import Config
from vj.files.library import Library
from vj.files.request import Request
from vj.media.projector import Projector
from vj.model.media import Size
from vj.model.position import Position, past_the_end
from vj.render.context import hidden_context
from vj.render.programs import Programs
from vj.render.renderer import Renderer


def offline_renderer(size: Size) -> Renderer:
    hidden_context()
    return Renderer(Programs(), Projector(), size)


class Stills:
    def __init__(self, renderer: Renderer, request: Request, config: Config) -> None:
        """Of the request's first entry, or else of its take's, or of silence."""
        take, request, config = open_take(request, config)
        library = Library(request, config, partial(compile_only, renderer))
        admit(take, library, request, config)
        list(library.complete())
        self.repertoire = library.repertoire()
        music = Offline(next(iter(request.entries), None), self.repertoire, config)
        self.track, self._renderer = music.track, renderer
        self.track.replay(take)
        self.engine = Engine(music, self.repertoire, config, 0)

    def seconds(self, position: Position) -> float:
        """Raises Failure for a position past the track's end."""
        seconds, duration = self.track.structure.grid.seconds(position), self.track.structure.duration
        if seconds > duration:
            raise past_the_end(position, duration, self.track.entry)
        return seconds

    def at(self, position: float) -> Image.Image:
        return Image.fromarray(self._renderer.draw(self.engine.step(position)).pixels())
