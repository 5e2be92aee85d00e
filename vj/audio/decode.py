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
SURROUND_CHANNELS = 8


class Decoder:
    def __init__(self, path: Path, rate: int) -> None:
        self._path, self._rate, self._form = path, rate, ""
        self._digest, self._damaged, self.frames = hashlib.sha256(), False, 0
        try:
            if not path.stat().st_size:
                raise failure("the file is empty", path)
            # An absolute path, or a name with a colon in it would be taken for a URL.
            self._container = av.open(str(path.absolute()))
        except av.InvalidDataError:
            hint = "; a shader goes after --scene" if path.suffix in (".frag", ".fs", ".glsl") else ""
            raise failure(f"this is not a sound or video file that vj can decode{hint}", path) from None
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
                    samples = block.to_ndarray()
                    file.write((samples.repeat(2) if block.layout.nb_channels == 1 else samples).data)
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
        """Corrections are kept by the fingerprint, so what goes into it must never change."""
        fingerprint = hashlib.sha256(self._digest.digest() + self._form.encode()).hexdigest()[:32]
        return Label(self.frames, fingerprint, self._damaged)

    def _blocks(self) -> Iterator[av.AudioFrame]:
        resampler, shape = None, None
        for frame in map(_mixable, self._frames()):
            # A joined file or a radio recording can change its format part way.
            if (found := (frame.sample_rate, frame.layout.name, frame.format.name)) != shape or not resampler:
                yield from resampler.resample(None) if resampler else ()
                self._form = self._form or f"{frame.sample_rate} {frame.layout.nb_channels}"
                # FFmpeg would put mono into each side 3 dB down.
                layout = "mono" if frame.layout.nb_channels == 1 else "stereo"
                resampler, shape = av.AudioResampler("s16", layout, self._rate, BLOCK_FRAMES), found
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


def _mixable(frame: av.AudioFrame) -> av.AudioFrame:
    """More channels than surround are the tracks of a desk, with no left or right: their mean is taken."""
    if frame.layout.nb_channels <= SURROUND_CHANNELS:
        return frame
    (floats,) = av.AudioResampler("flt").resample(frame)
    mean = floats.to_ndarray().reshape(1, frame.samples, -1).mean(axis=2)
    mono = av.AudioFrame.from_ndarray(mean, "flt", "mono")
    mono.sample_rate = frame.sample_rate
    return mono
