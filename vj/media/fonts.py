"""The fonts of the machine."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from vj.model.problem import failure, suggestion

FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_FOLDERS = (
    "~/.local/share/fonts",
    "~/.fonts",
    "~/Library/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts",
)
_LIKED = {"italic": False, "oblique": False, "mono": False, "sans": True, "bold": True}


def font_named(name: str, written_in: Path | None) -> Path:
    """By its file's name, in any case and with any spaces."""
    fonts = {_plain(path.stem): path for path in reversed(_installed())}
    if path := fonts.get(_plain(name)):
        return path
    raise failure(
        f"no font file or installed font is named '{name}'{suggestion(_plain(name), fonts)}", written_in
    )


def fallback_fonts() -> Iterator[Path]:
    """Bold sans first, as it carries best in a dark room."""
    yield from sorted(
        _installed(), key=lambda path: [(word in path.stem.lower()) != _LIKED[word] for word in _LIKED]
    )


def _plain(name: str) -> str:
    return re.sub(r"[\W_]|regular", "", name.lower())


def _installed() -> list[Path]:
    found = (path for folder in _FOLDERS for path in sorted(Path(folder).expanduser().rglob("[!.]*")))
    return [path for path in found if path.suffix.lower() in FONT_SUFFIXES]
