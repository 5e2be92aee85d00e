"""Words, in white on nothing."""

import math
from itertools import chain
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from vj.media.fonts import fallback_fonts, font_named
from vj.media.photo import LONGEST_SIDE, pixels_of
from vj.model.media import Pixels, Text
from vj.model.problem import failure

LETTER_SIZE, PROBE_SIZE = 512, 24
MARGIN = 0.08
NO_LETTER = "\U0010fffd"
"""No font has it, so it shows what a font draws for a letter that it lacks."""


def lettering(text: Text) -> Pixels:
    path = _font_for(text)
    ruler = ImageDraw.Draw(Image.new("L", (1, 1)))

    def box(size: float) -> tuple[float, float, float, float]:
        return ruler.multiline_textbbox(
            (0, 0), text.words, _font(path, size), align="center", spacing=size / 5
        )

    left, top, right, bottom = box(LETTER_SIZE)
    size = max(LETTER_SIZE * min(0.9 * LONGEST_SIDE / max(right - left, bottom - top, 1), 1), 1)
    left, top, right, bottom = box(size)
    margin = math.ceil(size * MARGIN)
    mask = Image.new("L", (math.ceil(right - left) + 2 * margin, math.ceil(bottom - top) + 2 * margin))
    corner = margin - left, margin - top
    ImageDraw.Draw(mask).multiline_text(
        corner, text.words, 255, _font(path, size), align="center", spacing=size / 5
    )
    # Black where it is clear, for the shaders that read no alpha.
    image = mask.point(lambda cover: 255 * (cover > 0)).convert("RGBA")
    image.putalpha(mask)
    return pixels_of(image)


def _font(path: Path | None, size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.truetype(path, size) if path else ImageFont.load_default(size)


def _font_for(text: Text) -> Path | None:
    """None is Pillow's own, which looks the same on every machine but has little more than ASCII."""
    chosen = font_named(text.font, text.written_in) if isinstance(text.font, str) else text.font
    lacking = text.words
    for path in [chosen] if chosen else chain([None], fallback_fonts()):
        try:
            lacking = min(lacking, lacking_in(path, text.words), key=len)
        except OSError:
            if chosen:
                raise failure("this is not a font that vj can read", path) from None
        if not lacking:
            return path
    if chosen:
        raise failure(f"this font lacks the letters '{lacking}'", chosen)
    raise failure(
        f"no one font here has all of '{text.words}'; install or name one with '{lacking}'", text.written_in
    )


def lacking_in(path: Path | None, words: str) -> str:
    font = _font(path, PROBE_SIZE)
    missing = bytes(font.getmask(NO_LETTER))
    letters = (letter for letter in dict.fromkeys(words) if letter.isprintable() and not letter.isspace())
    return "".join(letter for letter in letters if bytes(font.getmask(letter)) == missing)
