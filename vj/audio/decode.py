"""Any file with sound in it, to 16-bit stereo at one rate."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import av

from vj.audio.tape import FRAME_BYTES, Label
from vj.model.address import LONGEST_TRACK_S
from vj.model.problem import failure

BLOCK_FRAMES = 1 << 14


class Decoder:
    def __init__(self, path: Path, rate: int) -> None:
        self._path, self._rate = path, rate
        self._digest, self._damaged, self.frames = hashlib.sha256(), False, 0
        try:
            if not path.stat().st_size:
                raise failure("the file is empty", path)
            # An absolute path, or a name with a colon in it would be taken for a URL.
            self._container = av.open(str(path.absolute()))
        except av.InvalidDataError:
            raise failure("this is not a sound or video file that vj can decode", path) from None
        except (OSError, av.FFmpegError) as error:
            raise failure(f"cannot open it: {error.strerror}", path) from None
        if not self._container.streams.audio:
            raise failure("there is no sound in it", path)
        self.duration = (self._container.duration or 0) / av.time_base
        """What the header claims, which can be far off."""

    def write(self, tape: Path) -> Iterator[None]:
        """Yields after each block. Never truncates, as another vj may be playing the same bytes there."""
        try:
            tape.parent.mkdir(parents=True, exist_ok=True)
            flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
            with self._container, os.fdopen(os.open(tape, flags, 0o666), "r+b") as file:
                for block in self._blocks():
                    file.write(memoryview(block.planes[0])[: block.samples * FRAME_BYTES])
                    file.flush()
                    self.frames += block.samples
                    if self.frames > LONGEST_TRACK_S * self._rate:
                        raise failure(
                            f"it is longer than the limit of {LONGEST_TRACK_S // 3600} hours", self._path
                        )
                    yield
                if file.seek(0, os.SEEK_END) > self.frames * FRAME_BYTES:
                    file.truncate(self.frames * FRAME_BYTES)
        except OSError as error:
            raise failure(
                f"cannot write to the cache in {tape.parent}: {error.strerror}", self._path
            ) from None
        if not self.frames:
            raise failure("there is no sound in it that vj can decode", self._path)

    def label(self) -> Label:
        return Label(self.frames, self._digest.hexdigest()[:32], self._damaged)

    def _blocks(self) -> Iterator[av.AudioFrame]:
        resampler, shape = None, None
        for frame in self._frames():
            # A joined file or a radio recording can change its format part way.
            if (found := (frame.sample_rate, frame.layout.name, frame.format.name)) != shape or not resampler:
                yield from resampler.resample(None) if resampler else ()
                resampler, shape = av.AudioResampler("s16", "stereo", self._rate, BLOCK_FRAMES), found
            frame.pts = None
            yield from resampler.resample(frame)
        yield from resampler.resample(None) if resampler else ()

    def _frames(self) -> Iterator[av.AudioFrame]:
        """All that can be decoded of a file, even if it is cut off or has bad packets."""
        stream = self._container.streams.best("audio") or self._container.streams.audio[0]
        try:
            for packet in self._container.demux(stream):
                self._digest.update(packet)
                try:
                    yield from (frame for frame in packet.decode() if isinstance(frame, av.AudioFrame))
                except av.FFmpegError:
                    self._damaged = True
        except av.FFmpegError:
            self._damaged = True
