"""A contact sheet: a show at a glance."""

from PIL import Image, ImageDraw, ImageFont

from vj.export.stills import Stills
from vj.model.position import clock_text

COLUMNS, ROWS, GAP, CAPTION = 4, 3, 8, 26
CELL = (480, 270)


def contact_sheet(stills: Stills) -> Image.Image:
    """Of frames that are `CELL` in size, each just after a downbeat, spread evenly over the track."""
    structure, font = stills.track.structure, ImageFont.load_default(15)
    step = CELL[0] + GAP, CELL[1] + CAPTION + GAP
    sheet = Image.new("RGB", (COLUMNS * step[0] + GAP, ROWS * step[1] + GAP), (12, 12, 16))
    for index in range(COLUMNS * ROWS):
        position = (
            structure.grid.bar_ruler.nearest((index + 0.5) / (COLUMNS * ROWS) * structure.duration) + 0.05
        )
        x, y = GAP + index % COLUMNS * step[0], GAP + index // COLUMNS * step[1]
        sheet.paste(stills.at(position), (x, y))
        caption = f"{clock_text(position, 0)}   {structure.section_at(position).kind}"
        ImageDraw.Draw(sheet).text((x + 2, y + CELL[1] + 4), caption, (190, 195, 210), font)
    return sheet
