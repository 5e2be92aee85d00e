"""The frames of a video file, by time."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, cast

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from vj.model.media import Pixels
from vj.model.problem import failure
from vj.model.values import LONGEST_SIDE

SEEK_BEYOND_S = 1.0
"""A frame further ahead than this is sought. A nearer one is decoded up to."""
HD_HEIGHT = 720
BT709, UNSPECIFIED_COLOURS = 1, 2


class Frame(NamedTuple):
    start: float
    stop: float
    """Seconds from the first frame. The last frame never stops."""
    pixels: Pixels


class Video:
    def __init__(self, path: Path) -> None:
        self._path, self._reformatter = path, VideoReformatter()
        try:
            self._container = av.open(str(path.absolute()))
        except av.InvalidDataError:
            raise failure("this is not a video that vj can decode", path) from None
        except (OSError, av.FFmpegError) as error:
            raise failure(f"cannot open it: {error.strerror}", path) from None
        if not self._container.streams.video:
            raise failure("there is no picture in it", path)
        self._stream = self._container.streams.video[0]
        self._stream.codec_context.thread_type = "SLICE"
        if max(self._stream.codec_context.width, self._stream.codec_context.height) > LONGEST_SIDE:
            raise failure(f"its picture is larger than the limit of {LONGEST_SIDE} a side", path)
        self._tag = self._stream.codec_context.colorspace
        """The container's, which decoding overwrites with that of the frames."""
        self._decoder = self._stream.codec_context
        if {key.lower(): value for key, value in self._stream.metadata.items()}.get("alpha_mode") == "1":
            # Only libvpx reads the alpha of a WebM.
            name = "libvpx" if self._decoder.name == "vp8" else "libvpx-vp9"
            self._decoder = cast(av.VideoCodecContext, av.CodecContext.create(name, "r"))
        self._frames = self._decode()
        if not (first := next(self._frames, None)):
            raise failure("there is no picture in it that vj can decode", path)
        self._zero, self._current, self._next = first.time or 0, first, next(self._frames, None)
        self.duration = self._length()

    def frame(self, seconds: float) -> Frame:
        if not self._start(self._current) <= seconds < self._start(self._current) + SEEK_BEYOND_S:
            self._seek(seconds)
        while self._next and self._start(self._next) <= seconds:
            self._current, self._next = self._next, next(self._frames, None)
        stop = self._start(self._next) if self._next else float("inf")
        return Frame(min(self._start(self._current), seconds), stop, self._pixels(self._current))

    def _start(self, frame: av.VideoFrame) -> float:
        return (frame.time or 0) - self._zero

    def _length(self) -> float:
        """A container's length may be that of its sound, so the picture's own end is looked up."""
        rate = float(self._stream.guessed_rate or 25)
        if self._stream.duration and self._stream.time_base:
            return float(self._stream.duration * self._stream.time_base)
        self._seek((self._container.duration or 0) / av.time_base)
        while self._next:
            self._current, self._next = self._next, next(self._frames, None)
        return round(self._start(self._current) * rate + 1) / rate

    def _seek(self, seconds: float) -> None:
        """To a frame at or before this time. Where an index is rough, that takes a step further back."""
        for back in (0, 1, 10, seconds + 1):
            try:
                self._container.seek(
                    int((self._zero + seconds - back) / (self._stream.time_base or 1)), stream=self._stream
                )
            except av.FFmpegError:
                continue
            self._frames = self._decode()
            if first := next(self._frames, None):
                self._current, self._next = first, next(self._frames, None)
                if self._start(first) <= seconds:
                    return

    def _decode(self) -> Iterator[av.VideoFrame]:
        """A damaged frame is passed over, and a cut-off file ends where it is cut."""
        self._decoder.flush_buffers()
        last = -1
        try:
            for packet in self._container.demux(self._stream):
                with contextlib.suppress(av.FFmpegError):
                    for frame in self._decoder.decode(packet):
                        # AVI stores no times but those of decoding, and frames come out in the order shown.
                        stamp = frame.dts if self._container.format.name == "avi" else frame.pts
                        frame.pts = last = last + 1 if stamp is None else stamp
                        frame.time_base = self._stream.time_base
                        yield frame
        except av.FFmpegError:
            return

    def _pixels(self, frame: av.VideoFrame) -> Pixels:
        tag = self._tag if frame.colorspace == UNSPECIFIED_COLOURS else frame.colorspace
        # Players take HD that has no tag for BT.709, where FFmpeg would take BT.601.
        frame.colorspace = BT709 if tag == UNSPECIFIED_COLOURS and frame.height >= HD_HEIGHT else tag
        width = min(round(frame.width * float(self._stream.sample_aspect_ratio or 1)), LONGEST_SIDE)
        rgba = self._reformatter.reformat(frame, width, format="rgba")
        rows = np.ascontiguousarray(np.rot90(rgba.to_ndarray(), round(frame.rotation / 90))[::-1])
        return Pixels((np.size(rows, 1), len(rows)), "rgba", rows.data)
