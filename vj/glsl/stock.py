"""Stand-ins for Shadertoy's stock pictures, which its exports and most ISF conversions lack."""

from contextlib import suppress
from pathlib import PurePosixPath

from vj.glsl.assembly import Assembly
from vj.model.media import Media, Noise

_NOISE = {
    ("f735bee5", "tex16"): Noise(256),
    ("0c7bf5fe", "tex12"): Noise(256, grey=True),
    ("cbcbb5a6", "tex11"): Noise(64),
    ("0a405623", "tex10"): Noise(64, grey=True),
    ("cb49c003",): Noise(1024),  # blue noise
    ("85a6d686", "tex15"): Noise(8, grey=True),  # a Bayer matrix
    ("27012b4e",): Noise(32, grey=True, depth=32),
    ("aea6b99d",): Noise(32, depth=32),
}
"""By the start of the file's name, today's and the one that it had before."""


def picture(name: str, reads_it: str, assembly: Assembly) -> Media | None:
    """The file if it is beside the shader, or else generated noise. None, with a warning, if neither."""
    name = name.replace("\\", "/")
    file = PurePosixPath(name).name
    # A path from the root is one on the site, or on its author's machine.
    for each in (file,) if name.startswith("/") else (name, file):
        with suppress(ValueError):
            if assembly.reader.exists(assembly.path.parent / each):
                return assembly.reader.media(each, assembly.path)
    for starts, noise in _NOISE.items():
        if file.startswith(starts):
            return noise
    assembly.warn(f"the picture '{file}' is missing, so {reads_it} shows a stand-in")
    return None
