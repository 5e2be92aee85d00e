"""The track's own sound for an export, read from its file at its own rate and depth."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import av
from av.container import OutputContainer

from vj.audio.decode import Decoder, resampled
from vj.model.problem import failure
from vj.model.sound import RATE

AAC_RATES, AAC_BITS_A_CHANNEL = (44_100, 48_000), 160_000
_LAYOUTS = ("mono", "stereo", "3.0", "quad", "5.0", "5.1", "6.1", "7.1")
"""For a file that says how many channels it has, and not which."""


class Source:
    """It decodes what the tape was made from, so a sample lies where the analysis heard it."""

    def __init__(self, path: Path) -> None:
        decoder = Decoder(path, RATE)
        if not (first := next(frames := decoder.decoded(), None)):
            raise failure("there is no sound in it that vj can decode", path)
        self.frames, self.rate, self.layout = chain([first], frames), first.sample_rate, first.layout.name
        if self.layout.endswith("channels"):
            self.layout = _LAYOUTS[first.layout.nb_channels - 1]
        self.pcm = "pcm_s16le" if first.format.bits <= 16 else "pcm_s24le"
        """The plainest that loses nothing."""
        if decoder.codec.startswith(("pcm_f", "pcm_s32")):
            self.pcm = "pcm_f32le" if decoder.codec.startswith("pcm_f") else "pcm_s32le"


class Soundtrack:
    """A container's stream of sound, from a position on."""

    def __init__(self, container: OutputContainer, track: Path, start: float, lossless: bool) -> None:
        source, self._container = Source(track), container
        encoder, layout, rate, options = source.pcm, source.layout, source.rate, {}
        if container.format.name == "mp4" and lossless:
            encoder = "alac"
            # It knows few layouts of more than two channels.
            layout = layout if layout == "mono" else "stereo"
        # Only MP4 and QuickTime tell every player to skip the silence that AAC starts with.
        elif container.format.name in ("mp4", "mov") and not lossless:
            encoder, rate = "aac", rate if rate in AAC_RATES else RATE
            layout = layout if layout == "mono" else "stereo"
            options = {"b": str(AAC_BITS_A_CHANNEL * av.AudioLayout(layout).nb_channels)}
        stream = container.add_stream(encoder, rate, options)
        assert isinstance(stream, av.AudioStream)
        stream.codec_context.layout, self._stream, self._rate = layout, stream, rate
        # Whole numbers, unless the file holds floats: FFmpeg lets a mix of floats go past full scale.
        sample_format = {"pcm_s16le": "s16", "pcm_f32le": "flt"}.get(encoder, "s32")
        if encoder == "alac":
            stream.codec_context.format = "s16p" if source.pcm == "pcm_s16le" else "s32p"
        self._blocks, self._waiting = resampled(source.frames, sample_format, layout, rate), av.AudioFifo()
        self._first, self._next = round(start * rate), 0

    def write_until(self, position: float) -> None:
        """Or to the track's end."""
        for _ in self._read_until(self._first):
            pass
        for block in self._read_until(round(position * self._rate)):
            block.pts = self._next - self._first - block.samples
            self._container.mux(self._stream.encode(block))

    def flush(self) -> None:
        self._container.mux(self._stream.encode(None))

    def _read_until(self, stop: int) -> Iterator[av.AudioFrame]:
        while self._next < stop:
            if not self._waiting.samples:
                if not (block := next(self._blocks, None)):
                    return
                block.pts = None
                self._waiting.write(block)
            if block := self._waiting.read(min(stop - self._next, self._waiting.samples)):
                self._next += block.samples
                yield block
