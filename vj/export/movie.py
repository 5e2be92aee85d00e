"""Pictures and sound into a file, on a thread of its own."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from av.filter import Graph
from numpy.typing import NDArray

from vj.export.codecs import Codec
from vj.export.frames import Frames
from vj.export.soundtrack import Soundtrack
from vj.model.media import Size

MOST_WAITING = 3
"""Frames that are drawn and not yet encoded."""
FRAMES_A_BLOCK = 16
"""Sound is written once in this many frames."""
_MUXERS = {".mp4": "mp4", ".mov": "mov", ".mkv": "matroska", ".avi": "avi", ".png": "image2"}
_TO_BT709 = [
    ("scale", "out_color_matrix=bt709:out_range=tv:out_chroma_loc=left:flags=bilinear"),
    # ProRes takes its tags from each frame, and not from the stream.
    ("setparams", "color_primaries=bt709:color_trc=bt709"),
]


@dataclass(frozen=True)
class Encoding:
    codec: Codec
    size: Size
    suffix: str
    lossless_sound: bool


class Movie:
    def __init__(self, path: Path, encoding: Encoding, frames: Frames, track: Path | None) -> None:
        """For PNG, `path` is a folder to make. It is filled with 0.png, 1.png and so on."""
        self.written = 0
        self._frames, codec, muxer = frames, encoding.codec, _MUXERS[encoding.suffix]
        # Absolute, or a name with a colon in it would be taken for a URL.
        name, options = str(path.absolute()), {}
        if muxer == "image2":
            path.mkdir()
            name, options, track = f"{name.replace('%', '%%')}/%d.png", {"start_number": "0"}, None
        elif muxer in ("mp4", "mov"):
            # With the default of milliseconds, the length of a part is rounded, and a join drifts.
            options = {"movflags": "+faststart", "movie_timescale": "240000"}
        self._container = av.open(name, "w", muxer, container_options=options)
        stream = self._container.add_stream(codec.encoder, frames.rate)
        assert isinstance(stream, av.VideoStream)
        codec.configure(stream.codec_context, encoding.size, frames.rate)
        self._stream, self._converter = stream, _converter(encoding, frames)
        self._sound = track and Soundtrack(self._container, track, self._position, encoding.lossless_sound)
        self._container.start_encoding()
        self._encoder = ThreadPoolExecutor(1)
        self._waiting: deque[Future[None]] = deque()

    def write(self, pixels: NDArray[np.uint8]) -> None:
        """BGRA from the bottom row up, which it does not keep. Waits while the encoder is behind."""
        self._converter.vpush(av.VideoFrame.from_numpy_buffer(pixels, "bgra"))
        self._waiting.append(self._encoder.submit(self._encode, self._converter.vpull()))
        if len(self._waiting) > MOST_WAITING:
            self._waiting.popleft().result()

    def finish(self) -> None:
        """The sound ends with the last frame that was written."""
        while self._waiting:
            self._waiting.popleft().result()
        self._container.mux(self._stream.encode(None))
        if self._sound:
            self._sound.write_until(self._position)
            self._sound.flush()
        self._container.close()

    def close(self) -> None:
        """Lets go of the file, finished or not."""
        self._encoder.shutdown(cancel_futures=True)
        with suppress(av.FFmpegError):
            self._container.close()

    @property
    def _position(self) -> float:
        return self._frames.position(self._frames.numbers.start + self.written)

    def _encode(self, frame: av.VideoFrame) -> None:
        frame.pts = self.written
        self._container.mux(self._stream.encode(frame))
        self.written += 1
        if self._sound and not self.written % FRAMES_A_BLOCK:
            self._sound.write_until(self._position)


def _converter(encoding: Encoding, frames: Frames) -> Graph:
    """Left to itself, FFmpeg converts by BT.601, whatever the tags say."""
    graph, (width, height) = Graph(), encoding.size
    graph.threads = 1
    steps = [
        ("buffer", f"video_size={width}x{height}:pix_fmt=bgra:time_base={1 / frames.rate}:sar=1"),
        ("vflip", None),
        *([] if encoding.codec.is_rgb else _TO_BT709),
        ("format", encoding.codec.pixel_format),
        ("buffersink", None),
    ]
    graph.link_nodes(*(graph.add(name, settings) for name, settings in steps)).configure()
    return graph
