"""The console's type. A name in another script borrows its letters from one of the machine's fonts."""

import contextlib
from collections import deque
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import font_source_sans_pro
from slimgui import imgui

from vj.media.fonts import fallback_fonts
from vj.media.text import lacking_in
from vj.ui.console.theme import USUAL

_OWN = [
    Path(font_source_sans_pro.font_files_ttf[name]) for name in ("SourceSansPro", "SourceSansProSemibold")
]
fonts: list[imgui.Font] = []
"""Regular and bold."""
_met: set[str] = set()
"""Every letter beyond ASCII that was shown."""


def clean(text: str) -> str:
    """For a label, where ImGui takes ## for the end."""
    return showable(text).replace("##", "# #")


def showable(text: str) -> str:
    """A file's name need not be Unicode."""
    if not text.isascii():
        text = text.encode(errors="replace").decode()
        _met.update(text)
    return text.replace("\0", " ")


@lru_cache(maxsize=2048)
def measured(text: str, room: int, size: int, bold: bool) -> tuple[str, float]:
    """Its first line, cut short to fit the room, and the width of that."""
    imgui.push_font(fonts[bold], size)
    text = showable(text).partition("\n")[0][:400]
    while (width := imgui.calc_text_size(text)[0]) > room and len(text) > 1:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    imgui.pop_font()
    return text, width


class Letters:
    def __init__(self, submit: Callable[[Callable[[object], None]], None]) -> None:
        """`submit` runs a job on another thread, as looking through the fonts is slow."""
        self._submit, self._sought = submit, set[str]()
        self._paths: list[Path] = []
        self._found: deque[list[bytes]] = deque()
        _load([])

    def poll(self) -> None:
        """Between frames."""
        if len(_met) > len(self._sought):
            letters, self._sought = "".join(_met - self._sought), set(_met)
            self._submit(lambda _: self._seek(letters))
        if self._found:
            _load(self._found.popleft())

    def _seek(self, letters: str) -> None:
        for path in (_OWN[0], *self._paths):
            letters = lacking_in(path, letters)
        known = len(self._paths)
        plain_first = sorted(fallback_fonts(), key=lambda it: "bold" in it.stem.lower()) if letters else []
        for path in plain_first:
            with contextlib.suppress(OSError):
                if letters and (rest := lacking_in(path, letters)) != letters:
                    letters, self._paths = rest, [*self._paths, path]
        if len(self._paths) > known:
            self._found.append([path.read_bytes() for path in self._paths])


def _load(borrowed: list[bytes]) -> None:
    """ImGui adds letters only to the font that was loaded last, so both are loaded anew."""
    atlas, merged = imgui.get_io().fonts, imgui.FontConfig()
    merged.merge_mode = True
    fonts.clear()
    for path in _OWN:
        fonts.append(atlas.add_font_from_memory_ttf(path.read_bytes(), USUAL))
        for font in borrowed:
            atlas.add_font_from_memory_ttf(font, USUAL, merged)
    measured.cache_clear()
