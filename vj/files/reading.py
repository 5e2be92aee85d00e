"""Reads users' text files, and remembers how each stood, to tell when one has been saved again."""

import io
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from vj.files.lowered import Lowered, remembered
from vj.files.places import BUNDLE, INCLUDE, MEDIA, PHOTO_SUFFIXES
from vj.files.stamps import Stamp, stamp
from vj.model.media import Clip, Media, Photo
from vj.model.problem import failure
from vj.model.shader import ShaderSpec

LARGEST_MB = 16
_BUNDLED = BUNDLE / "shaders"

Lower = Callable[[Path, "Reading"], ShaderSpec]


class Reading:
    """The files that went into one thing."""

    def __init__(self, lower: Lower | None = None, draft: str | None = None) -> None:
        """`lower` stands in for lowering here and now, and `draft` for the text of the thing's own file."""
        self.draft = draft
        self.stamps: dict[Path, Stamp] = {}
        """From the first look at each, so that a save while the thing loads is not missed."""
        self._lower = lower

    def shader(self, path: Path) -> ShaderSpec:
        if not path.is_relative_to(_BUNDLED):
            return self._lowered(path)
        shader, stamps = remembered(path, partial(self._apart, path))
        self.stamps = {**stamps, **self.stamps}
        return shader

    def _apart(self, path: Path) -> Lowered:
        own = Reading(self._lower)
        try:
            return own._lowered(path), own.stamps
        finally:
            self.stamps = own.stamps | self.stamps

    def _lowered(self, path: Path) -> ShaderSpec:
        from vj.glsl.dialects import lower

        return (self._lower or lower)(path, self)

    def read(self, path: Path, errors: str = "replace") -> str:
        self._look_at(path)
        try:
            with path.open("rb") as file:
                data = file.read(1 + (LARGEST_MB << 20))
            if len(data) > LARGEST_MB << 20:
                raise failure(f"it is larger than the limit of {LARGEST_MB} MB", path)
            # UTF-8 or UTF-16, with a BOM or none, as Notepad and PowerShell save them.
            text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
        except OSError as error:
            raise failure(f"cannot read it: {error.strerror}", path) from None
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise failure("this is not UTF-8 text; save the file as UTF-8", path, line) from None
        if "\0" in text:
            raise failure("this is not UTF-8 text; save the file as UTF-8", path)
        return text

    def find(self, name: str, beside: Path) -> Path:
        # A user's own noise.glsl must not change the bundled shaders.
        if beside.is_relative_to(_BUNDLED) and (own := _BUNDLED / "lib" / name).is_file():
            return own
        return INCLUDE.find(name, beside.parent)

    def exists(self, path: Path) -> bool:
        return self._look_at(path) is not None

    def media(self, name: str, beside: Path) -> Media:
        path = MEDIA.find(name, beside.parent)
        version = self._look_at(path)
        return (
            Photo(path, version=version)
            if path.suffix.lower() in PHOTO_SUFFIXES
            else Clip(path, version=version)
        )

    def watch_folders(self) -> None:
        """So that a file that was missing is noticed when it appears."""
        self.stamps |= {path.parent: stamp(path.parent) for path in self.stamps}

    def now(self) -> dict[Path, Stamp]:
        return {path: stamp(path) for path in self.stamps}

    def _look_at(self, path: Path) -> Stamp:
        return self.stamps.setdefault(path, stamp(path))
