"""The bundled shaders as they were last lowered. Lowering them all again would be a third of a start."""

import contextlib
import hashlib
import os
import pickle
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

from vj.files.places import cache_folder
from vj.files.stamps import Stamp, stamp
from vj.model.shader import ShaderSpec

Lowered = tuple[ShaderSpec, Mapping[Path, Stamp]]
"""With how each of its files stood."""


def remembered(path: Path, lower: Callable[[], Lowered]) -> Lowered:
    file = cache_folder() / "shaders" / hashlib.sha256(os.fsencode(path)).hexdigest()[:32]
    # The checksum finds a torn or damaged file, and another version's may fail in any way.
    with contextlib.suppress(Exception):
        build, shader, stamps = pickle.loads(zlib.decompress(file.read_bytes()))
        if build == _build() and all(stamp(each) == stamps[each] for each in stamps):
            return shader, stamps
    shader, stamps = lower()
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(zlib.compress(pickle.dumps((_build(), shader, stamps)), 1))
    return shader, stamps


@cache
def _build() -> int:
    """Changes with the code that lowers."""
    package = Path(__file__).parents[1]
    files = (*package.glob("model/*.py"), *package.glob("glsl/**/*.py"), *package.glob("glsl/preludes/*"))
    return hash(tuple(map(stamp, sorted(files))))
