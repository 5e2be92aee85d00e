"""An export from end to end: the checks, the loading, and the loop that draws while the encoder works."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import av

from vj.engine.prepare import sound_file
from vj.export.brake import Brake
from vj.export.camera import Camera, Optics
from vj.export.codecs import Codec
from vj.export.destination import Destination, Numbered
from vj.export.frames import Frames
from vj.export.movie import Encoding, Movie
from vj.export.stills import Stills, offline_renderer
from vj.files.config import Config
from vj.files.request import Request
from vj.files.saving import drafting
from vj.model.media import Clip, Photo
from vj.model.position import Position
from vj.model.problem import failure
from vj.render.readback import Readback

WRITTEN_S = 0.001
"""A frame's time can seldom be written exactly, and a hair less would be feedback's tick before."""


@dataclass(frozen=True)
class Order:
    """What is asked for, besides the music and the scenes."""

    output: Path
    codec: Codec
    optics: Optics
    rate: Fraction
    start: Position | None = None
    end: Position | None = None
    part: tuple[int, int] | None = None
    joinable: bool = False
    force: bool = False


@dataclass(frozen=True)
class Outcome:
    path: Path | None
    """None if it was stopped before its first frame."""
    frames: int
    limited: list[tuple[float, float]]
    signal: int
    """The one that cut it short, or 0."""


class Export:
    def __init__(self, request: Request, order: Order, config: Config) -> None:
        """Raises Failure for all that can be known before the work."""
        codec, size, suffix = order.codec, order.optics.size, order.output.suffix.lower()
        self._destination = (Numbered if suffix == ".png" else Destination)(order.output, order.force)
        self._destination.check()
        # AAC pads both ends of its sound, so pieces get theirs lossless, to be encoded once they are joined.
        is_a_piece = order.joinable or order.part is not None
        self._encoding = Encoding(codec, size, suffix, codec.is_master or is_a_piece)

        renderer = offline_renderer(order.optics.drawn_size)
        stills = Stills(renderer, request, config)
        entry = stills.track.entry
        track = stills.repertoire.show(entry).track if entry.name else None
        self._track = sound_file(track) if track else None
        self.frames = _frames(stills, order, has_end=bool(track))
        likely_bytes = codec.bits_a_pixel / 8 * size[0] * size[1] * len(self.frames)
        sources = filter(None, [entry, request.take, self._track, *_media_files(stills)])
        self._destination.check_against(self.frames.numbers, sources, likely_bytes)
        self._camera = Camera(stills.engine, renderer, order.optics)
        self.lead_in = self._camera.lead_in(self.frames)

    def run(self, advance: Callable[[], object]) -> Outcome:
        """Calls `advance` after each frame, from the lead-in on. Raises Failure, and then leaves nothing."""
        destination = self._destination
        with Brake() as brake, drafting(destination.path) as draft:
            try:
                written = self._write(draft, brake, advance)
            except av.FFmpegError as error:
                raise failure(f"cannot write it: {error.strerror}", destination.path) from None
            is_whole, done = written == len(self.frames), self.frames.numbers[:written]
            keep = destination.keep if is_whole else destination.keep_unfinished
            path = keep(draft, done) if done else None
        return Outcome(path, written, self._camera.limited, 0 if is_whole else brake.signal)

    def _write(self, draft: Path, brake: Brake, advance: Callable[[], object]) -> int:
        with closing(Movie(draft, self._encoding, self.frames, self._track)) as movie:
            readback = Readback(self._encoding.size, movie.write)
            for picture in brake.until_pulled(self._camera.film(self.frames, advance)):
                readback.read(picture)
            readback.drain()
            movie.finish()
        return movie.written


def _frames(stills: Stills, order: Order, has_end: bool) -> Frames:
    if not (order.end or has_end):
        raise failure("there is no track, so say how long the export is with --end")
    # Bar 1 of a pinned grid can lie a little before the track.
    start = max(stills.seconds(order.start), 0) if order.start else 0
    end = stills.seconds(order.end) if order.end else stills.track.structure.duration
    # Half a frame more rounds the length up, so that all of the sound is there.
    stop = end if order.end else end + 0.5 / order.rate
    if order.joinable:
        frames = Frames.of_the_whole(start, stop, order.rate)
    else:
        # A bar is exact, and a frame just before it would show the scene before its cue.
        is_rounded = order.start and order.start.unit == "seconds"
        frames = Frames.between(start, stop, order.rate, WRITTEN_S if is_rounded else 0)
    if not frames:
        raise failure(f"there is no frame from {Position(start)} to {Position(max(end, 0))}")
    if order.part and order.part[1] > len(frames):
        raise failure(f"{len(frames)} frames are too few for {order.part[1]} parts")
    return frames.part(*order.part) if order.part else frames


def _media_files(stills: Stills) -> Iterator[Path]:
    for scene in (*stills.repertoire.scenes.values(), stills.engine.performance.score.master):
        for stage in scene.stages:
            yield from (media.path for media in stage.images.values() if isinstance(media, Clip | Photo))
