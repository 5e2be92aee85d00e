"""Text, as textures."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from vj.control.keys import BINDINGS
from vj.media.photo import pixels_of
from vj.model.control import Desk
from vj.render.surfaces import Texture

INK, DIM_INK, PAPER = (240, 240, 245, 255), (165, 170, 185, 255), (10, 10, 14, 225)
_OTHER_KEYS = (("Tab", "open the console"), ("?", "show or hide this"), ("Ctrl+Q", "quit"))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def label(text: str, size: int) -> Texture:
    image = Image.new("RGBA", (round(_font(size).getlength(text)) + size, round(size * 1.6)), PAPER)
    ImageDraw.Draw(image).text((size / 2, size * 0.2), text, INK, _font(size))
    return Texture.of(pixels_of(image))


def key_rows(desk: Desk) -> list[tuple[str, str]]:
    """Of the keys that do something there. A live input cannot be paused, for one."""
    working = (binding for binding in BINDINGS if desk.control(binding.address))
    return [(_keys(list(binding.keys)), binding.about) for binding in working] + list(_OTHER_KEYS)


def key_sheet(desk: Desk, width: int, height: int) -> Texture:
    """In two columns, as large as fits."""
    rows = key_rows(desk)
    each = -(-len(rows) // 2)
    size = max(min(width // 60, height // (2 * each + 4)), 6)
    image = Image.new("RGBA", (57 * size, round((each + 1.5) * size * 1.7)), PAPER)
    draw = ImageDraw.Draw(image)
    for index, (keys, about) in enumerate(rows):
        x, y = (1.5 + 29 * (index // each)) * size, (index % each + 0.85) * size * 1.7
        draw.text((x, y), keys, INK, _font(size))
        draw.text((x + 10.5 * size, y), about, DIM_INK, _font(size))
    return Texture.of(pixels_of(image))


def _keys(keys: list[str]) -> str:
    return f"{keys[0]} to {keys[-1]}" if len(keys) > 3 else "  ".join(keys[:2]).replace("Page", "Page ")
