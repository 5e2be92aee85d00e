"""Scenes to export, and Debian's ffmpeg to say what came out."""

import json
import subprocess
from pathlib import Path

import numpy as np

from tests.running import probe, read_probe, write

TINY = ("--size", "64x36")
EXACT = (*TINY, "--codec", "ffv1", "--no-flash-limit")
"""A probe flickers far past the flash rule."""


def ffmpeg(*arguments):
    done = subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def ffprobe(path, *flags):
    return json.loads(subprocess.check_output(["ffprobe", "-v", "error", "-of", "json", *flags, path]))


def streams(path):
    return {each["codec_type"]: each for each in ffprobe(path, "-show_streams")["streams"]}


def frame_times(path):
    packets = ffprobe(path, "-select_streams", "v", "-show_entries", "packet=pts_time")["packets"]
    return np.sort([float(packet["pts_time"]) for packet in packets])


def pictures(path, size=(64, 36)):
    """Every frame that is stored, with none repeated or dropped to keep a rate."""
    flags = ("-vsync", "passthrough", "-sws_flags", "accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24")
    data = ffmpeg("-i", path, *flags, "-f", "rawvideo", "-")
    return np.frombuffer(data, np.uint8).reshape(-1, size[1], size[0], 3).astype(int)


def sound(path, *flags, channels=2):
    return np.frombuffer(ffmpeg("-i", path, *flags, "-f", "f64le", "-"), "<f8").reshape(-1, channels)


def clock():
    return probe("clock.frag", "time", "bass_hit", declare="uniform float time, bass_hit;")


def probed(path):
    """The time and the bass_hit of each frame of `clock`."""
    return np.array([read_probe(picture[0])[:2] for picture in pictures(path)]).T


def counter(fps):
    """Each frame's number in eight black and white bars, which outlast any codec."""
    return write(
        "counter.frag",
        f"""uniform float time;
out vec4 colour;
void main() {{ colour = vec4(vec3(int(round(time * {float(fps)})) >> int(gl_FragCoord.x) / 8 & 1), 1); }}
""",
    )


def counted(path):
    return ((pictures(path)[:, 18, 4::8, 1] > 128) @ 2 ** np.arange(8)).tolist()


def trail(name="trail.frag", header=""):
    """A bar that sweeps across and fades."""
    return write(
        name,
        f"""{header}
uniform float time;
uniform vec2 resolution;
uniform sampler2D previous;
out vec4 colour;
void main() {{
    vec2 at = gl_FragCoord.xy / resolution;
    float bar = step(abs(at.x - fract(0.37 * time)), 0.03);
    colour = vec4(max(0.9 * texture(previous, at).rgb, bar * vec3(1, 0.7, at.y)), 1);
}}
""",
    )


def strobe():
    """Ten full flashes a second."""
    text = "uniform float time;\nout vec4 c;\nvoid main() { c = vec4(step(fract(10.0 * time + 0.01), 0.5)); }"
    return write("strobe.frag", text)


def lag(heard, expected):
    """In samples."""
    length = 2 * max(len(heard), len(expected))
    match = np.fft.irfft(np.fft.rfft(heard, length) * np.fft.rfft(expected, length).conj())
    return (match.argmax() + length // 2) % length - length // 2


def visible_files():
    """And drafts, but not the test's own home."""
    return sorted(path.name for path in Path().iterdir() if path.name[0] != "." or ".part" in path.name)
