"""The catalogue, laid out as one picture."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont, ImageOps

from vj.export.catalogue import Entry, moments
from vj.media.text import lettering
from vj.model.media import Text
from vj.model.position import clock_text
from vj.model.problem import Failure
from vj.model.section import SECTION_COLOURS
from vj.model.structure import Structure

CELL = (320, 180)
SEAM, MARGIN, HEAD, CAPTION, NAME_HEIGHT = 3, 28, 44, 46, 20
PAPER, INK, FAINT = (18, 18, 22), (240, 240, 245), (140, 144, 158)
MOST_SCENES = 500
"""A sheet of so many is about 10,000 pixels a side."""


def catalogue_sheet(entries: Sequence[Entry], structure: Structure) -> Image.Image:
    """Of pictures that are `CELL` in size, in as many columns as make it about square."""
    positions = moments(structure)
    width, height = len(positions) * (CELL[0] + SEAM) - SEAM, CELL[1] + CAPTION
    columns = max(round(math.sqrt(len(entries) * height / width)), 1)
    rows = math.ceil(len(entries) / columns)
    sheet = Image.new("RGB", (columns * (width + MARGIN) + MARGIN, HEAD + rows * height + MARGIN // 3), PAPER)
    pen, large, small = ImageDraw.Draw(sheet), ImageFont.load_default(20), ImageFont.load_default(15)
    for index, entry in enumerate(entries):
        left, top = MARGIN + index % columns * (width + MARGIN), HEAD + index // columns * height
        for place, (picture, position) in enumerate(zip(entry.pictures, positions, strict=True)):
            x, kind = left + place * (CELL[0] + SEAM), structure.section_at(position).kind
            sheet.paste(picture, (x, top))
            if index < columns:
                heading = f"{kind}  {clock_text(position, 0)}"
                pen.text((x, top - 10), heading, SECTION_COLOURS[kind], small, "ls")
        line = top + CELL[1] + 25
        about = "   ".join(filter(None, [", ".join(entry.scene.tags), f"energy {entry.scene.energy:g}"]))
        name = _fitted(entry.scene.name, large, width / 2)
        if foreign := _foreign(name):
            foreign.thumbnail((width // 2, NAME_HEIGHT))
            sheet.paste(INK, (left, line - NAME_HEIGHT + 4), foreign)
        else:
            pen.text((left, line), name, INK, large, "ls")
        pen.text((left + width, line), _fitted(about, small, width / 2 - MARGIN), FAINT, small, "rs")
    return sheet


def _foreign(name: str) -> Image.Image | None:
    """A mask of a name whose letters Pillow's own font lacks, if some font here has them."""
    if name.isascii():
        return None
    try:
        pixels = lettering(Text(name))
    except Failure:
        return None
    return ImageOps.flip(Image.frombytes("RGBA", pixels.size, pixels.data).getchannel("A"))


def _fitted(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, width: float) -> str:
    """On one line, and cut short if need be."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: int(width)])
    while font.getlength(text) > width:
        text = text[:-4] + "..."
    return text
