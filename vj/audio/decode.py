"""Any file with sound in it, to 16-bit stereo at one rate."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import av

from vj.audio.ending import lacks_its_end
from vj.audio.tape import FRAME_BYTES, Label
from vj.model.address import LONGEST_TRACK_S
from vj.model.problem import Failure, failure

BLOCK_FRAMES = 1 << 14
SURROUND_CHANNELS = 8
SHORT_BY_S = 0.5
"""A track that ends this long before its header says is cut off."""
_STATE_THEIR_LENGTH = {"wav", "w64", "caf", "aiff", "flac", "wv", "ape", "mp3", "mov", "matroska"}
_HINTS = {
    **dict.fromkeys((".frag", ".fs", ".glsl"), "; a shader goes after --scene"),
    ".jsonl": "; a take goes after --take",
    **dict.fromkeys((".m4a", ".mp4", ".mov"), "; it may be cut off before its index"),
}


class Decoder:
    def __init__(self, path: Path, rate: int) -> None:
        self._path, self._rate, self._form = path, rate, ""
        self._digest, self.frames = hashlib.sha256(), 0
        try:
            if not path.stat().st_size:
                raise failure("the file is empty", path)
            # An absolute path, or a name with a colon in it would be taken for a URL.
            self._container = av.open(str(path.absolute()))
            self._format = self._container.format.name.partition(",")[0]
            self._damaged = lacks_its_end(path, self._format)
        except av.InvalidDataError:
            hint = _HINTS.get(path.suffix.lower(), "")
            raise failure(f"this is not a sound or video file that vj can decode{hint}", path) from None
        except (OSError, av.FFmpegError) as error:
            raise failure(f"cannot open it: {error.strerror}", path) from None
        if not self._container.streams.audio:
            raise failure("there is no sound in it", path)
        self.duration = (self._container.duration or 0) / av.time_base
        """What the header claims, which can be far off."""
        self._stream = self._container.streams.best("audio") or self._container.streams.audio[0]
        self._stated_s = self._stated_length()
        if self._stated_s > LONGEST_TRACK_S:
            raise self._too_long()

    def write(self, tape: Path) -> Iterator[None]:
        """Yields after each block. Never truncates, as another vj may be playing the same bytes there."""
        try:
            tape.parent.mkdir(parents=True, exist_ok=True)
            flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
            with self._container, os.fdopen(os.open(tape, flags, 0o666), "r+b") as file:
                for block in resampled(self.decoded(), "s16", None, self._rate):
                    samples = block.to_ndarray()
                    file.write((samples.repeat(2) if block.layout.nb_channels == 1 else samples).data)
                    file.flush()
                    self.frames += block.samples
                    if self.frames > LONGEST_TRACK_S * self._rate:
                        file.truncate(0)
                        raise self._too_long()
                    yield
                if file.seek(0, os.SEEK_END) > self.frames * FRAME_BYTES:
                    file.truncate(self.frames * FRAME_BYTES)
                # After a power cut, a tape that has its label must have its sound.
                os.fsync(file.fileno())
        except OSError as error:
            raise failure(
                f"cannot write to the cache in {tape.parent}: {error.strerror}", self._path
            ) from None
        if not self.frames:
            raise failure("there is no sound in it that vj can decode", self._path)
        self._damaged |= self.frames / self._rate < self._stated_s - SHORT_BY_S

    def label(self) -> Label:
        """Corrections are kept by the fingerprint, so what goes into it must never change."""
        fingerprint = hashlib.sha256(self._digest.digest() + self._form.encode()).hexdigest()[:32]
        return Label(self.frames, fingerprint, self._damaged)

    def _stated_length(self) -> float:
        """In seconds. 0 where FFmpeg only guesses it, or where it may be the picture's."""
        stream = self._stream
        # Only an MP3 with a header has the encoder's delay at its start.
        if self._format not in _STATE_THEIR_LENGTH or (self._format == "mp3" and not stream.start_time):
            return 0
        if stream.duration and stream.time_base:
            return float(stream.duration * stream.time_base)
        start = (self._container.start_time or 0) / av.time_base
        return self.duration - start if len(self._container.streams) == 1 else 0

    def _too_long(self) -> Failure:
        return failure(f"it is longer than the limit of {LONGEST_TRACK_S // 3600} hours", self._path)

    @property
    def codec(self) -> str:
        return str(self._stream.name)

    def decoded(self) -> Iterator[av.AudioFrame]:
        """At the file's own rate and depth."""
        for frame in map(_mixable, self._frames()):
            self._form = self._form or f"{frame.sample_rate} {frame.layout.nb_channels}"
            yield frame

    def _frames(self) -> Iterator[av.AudioFrame]:
        """All that can be decoded of a file, even if it is cut off or has bad packets."""
        try:
            for packet in self._container.demux(self._stream):
                self._digest.update(packet)
                try:
                    yield from (frame for frame in packet.decode() if isinstance(frame, av.AudioFrame))
                except av.FFmpegError:
                    self._damaged = True
        except av.FFmpegError:
            self._damaged = True


def resampled(
    frames: Iterable[av.AudioFrame], sample_format: str, layout: str | None, rate: int
) -> Iterator[av.AudioFrame]:
    """With no layout, stereo or mono: FFmpeg would put mono into each side 3 dB down."""
    # A joined file or a radio recording can change its format part way.
    for (_, own, _), alike in groupby(frames, lambda it: (it.sample_rate, it.layout, it.format.name)):
        wanted = layout or ("mono" if own.nb_channels == 1 else "stereo")
        resampler = av.AudioResampler(sample_format, wanted, rate, BLOCK_FRAMES)
        for frame in alike:
            frame.pts = None
            yield from resampler.resample(frame)
        yield from resampler.resample(None)


def _mixable(frame: av.AudioFrame) -> av.AudioFrame:
    """More channels than surround are the tracks of a desk, with no left or right: their mean is taken."""
    if frame.layout.nb_channels <= SURROUND_CHANNELS:
        return frame
    (floats,) = av.AudioResampler("flt").resample(frame)
    mean = floats.to_ndarray().reshape(1, frame.samples, -1).mean(axis=2)
    mono = av.AudioFrame.from_ndarray(mean, "flt", "mono")
    mono.sample_rate = frame.sample_rate
    return mono
