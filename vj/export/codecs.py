"""How the picture of an export is encoded."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

import av
from av.video.codeccontext import VideoCodecContext

from vj.model.media import Size
from vj.model.problem import failure, suggestion, warn

CRF, PRESET = 18, "medium"
PRESETS = ("ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow")
_BT709 = {"color_primaries": "bt709", "color_trc": "bt709", "colorspace": "bt709", "color_range": "tv"}
_BT709_RGB = {**_BT709, "colorspace": "rgb", "color_range": "pc"}


@dataclass(frozen=True)
class Codec:
    title: str
    encoder: str
    pixel_format: str
    suffixes: tuple[str, ...]
    """Of the files that can hold it. The first is the default."""
    bits_a_pixel: float
    """Roughly, for a busy picture."""
    options: Mapping[str, str] = field(default_factory=dict)
    is_master: bool = True
    """For editing or keeping, and so with lossless sound."""

    @property
    def is_rgb(self) -> bool:
        return self.pixel_format in ("rgb24", "bgr0")

    def configure(self, context: VideoCodecContext, size: Size, rate: Fraction) -> None:
        context.width, context.height = size
        context.pix_fmt, context.time_base, context.framerate = self.pixel_format, 1 / rate, rate
        context.sample_aspect_ratio = Fraction(1)
        # PyAV's default is slices, which cost x264 both time and quality.
        context.thread_type, context.options = "AUTO", dict(self.options)


CODECS = {
    "h264": Codec("H.264", "libx264", "yuv420p", (".mp4", ".mov", ".mkv"), 0.2, _BT709, is_master=False),
    "prores": Codec(
        "ProRes",
        "prores_ks",
        "yuv422p10le",
        (".mov", ".mkv"),
        3.5,
        {**_BT709, "profile": "hq", "vendor": "apl0"},
    ),
    "ffv1": Codec("FFV1", "ffv1", "bgr0", (".mkv", ".avi"), 8, {**_BT709_RGB, "level": "3", "g": "1"}),
    "png": Codec("PNG", "png", "rgb24", (".png",), 10, {"compression_level": "2", "pred": "up"}),
}
_BY_SUFFIX = {".mp4": "h264", ".mkv": "h264", ".mov": "prores", ".avi": "ffv1", ".png": "png"}


def choose_codec(name: str | None, output: Path | None) -> Codec:
    """With no name, the one that the output's suffix calls for."""
    suffix = output.suffix.lower() if output else ".mp4"
    if name is None and suffix not in _BY_SUFFIX:
        raise failure(f"an export's name ends in {', '.join(_BY_SUFFIX)}", output)
    if not (codec := CODECS.get(_BY_SUFFIX[suffix] if name is None else name.lower())):
        hint = suggestion(name or "", CODECS)
        raise failure(f"no codec '{name}': there are {', '.join(CODECS)}{hint}")
    if output and suffix not in codec.suffixes:
        raise failure(f"a name for {codec.title} ends in {', '.join(codec.suffixes)}", output)
    return codec


def check_size(codec: Codec, size: Size) -> None:
    """Colour is stored for pairs of pixels."""
    width, height = size
    even = width + width % 2, height + height % 2 * (codec.pixel_format == "yuv420p")
    if not codec.is_rgb and even != size:
        raise failure(
            f"{codec.title} cannot have the odd size {width}x{height}; "
            f"use --size {even[0]}x{even[1]}, or --codec ffv1"
        )


def tuned(codec: Codec, crf: float | None, preset: str | None) -> Codec:
    if codec.encoder != "libx264":
        if crf is not None or preset:
            warn(f"--crf and --preset do nothing for {codec.title}")
        return codec
    if preset and preset not in PRESETS:
        raise failure(f"no preset '{preset}': there are {', '.join(PRESETS)}")
    quality = {"crf": f"{CRF if crf is None else crf:g}", "preset": preset or PRESET}
    return replace(codec, options={**codec.options, **quality})


def on_hardware(codec: Codec, size: Size, rate: Fraction) -> Codec:
    """The first that opens. FFmpeg lists those that it was built with, whatever cards there are."""
    if codec.encoder != "libx264":
        raise failure(f"--hardware is for H.264, and not for {codec.title}")
    crf = round(float(codec.options["crf"]))
    bits = codec.bits_a_pixel * size[0] * size[1] * rate * 2 ** ((CRF - crf) / 6)
    encoders = {
        "h264_nvenc": {"rc": "vbr", "cq": f"{crf}", "b": "0"},
        "h264_videotoolbox": {"b": f"{bits:.0f}"},
        "h264_qsv": {"global_quality": f"{crf}"},
        "h264_amf": {"rc": "cqp", "qp_i": f"{crf}", "qp_p": f"{crf}", "qp_b": f"{crf}"},
    }
    for encoder, quality in encoders.items():
        options = {**_BT709, "profile": "high", **quality}
        with suppress(av.FFmpegError, av.codec.codec.UnknownCodecError):
            return opened(replace(codec, encoder=encoder, pixel_format="nv12", options=options), size, rate)
    raise failure(f"no hardware encoder opens here (tried {', '.join(encoders)}); leave out --hardware")


def opened(codec: Codec, size: Size, rate: Fraction) -> Codec:
    context = av.CodecContext.create(codec.encoder, "w")
    assert isinstance(context, VideoCodecContext)
    codec.configure(context, size, rate)
    context.open()
    return codec
