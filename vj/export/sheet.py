"""A contact sheet: a show at a glance."""

from itertools import islice, pairwise

from PIL import Image, ImageDraw, ImageFont

from vj.export.stills import Stills
from vj.model.position import clock_text

COLUMNS, ROWS, GAP, CAPTION = 4, 3, 8, 26
CELL = (480, 270)


def contact_sheet(stills: Stills) -> Image.Image:
    """Of frames that are `CELL` in size: one for each of the first cues, just after a beat half way in."""
    structure, font = stills.track.structure, ImageFont.load_default(15)
    step = CELL[0] + GAP, CELL[1] + CAPTION + GAP
    sheet = Image.new("RGB", (COLUMNS * step[0] + GAP, ROWS * step[1] + GAP), (12, 12, 16))
    starts = [key.position for key in stills.engine.performance.score.entrances[1].keys]
    for index, (start, stop) in enumerate(islice(pairwise([*starts, structure.duration]), COLUMNS * ROWS)):
        position = structure.grid.beat_ruler.nearest((start + stop) / 2) + 0.05
        x, y = GAP + index % COLUMNS * step[0], GAP + index // COLUMNS * step[1]
        sheet.paste(stills.at(position), (x, y))
        scene = stills.engine.performance.scenes[0].stem
        caption = f"{clock_text(position, 0)}   {structure.section_at(position).kind}   {scene}"
        ImageDraw.Draw(sheet).text((x + 2, y + CELL[1] + 4), caption, (190, 195, 210), font)
    return sheet
