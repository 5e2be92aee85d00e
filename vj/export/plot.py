"""A track's analysis as a picture: sections, waveform, bands and grid on one time axis."""

import math

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vj.model.features import Features
from vj.model.moment import BANDS
from vj.model.position import clock_text
from vj.model.section import SECTION_COLOURS
from vj.model.sound import Floats, Sound
from vj.model.structure import Structure

WIDTH, LEFT, TOP, LANE = 1800, 70, 44, 96
LANES = ("wave", *BANDS[1:], "tempo")
LANE_COLOURS = ((175, 180, 200), (255, 70, 110), (255, 190, 90), (150, 210, 255), (130, 230, 160))
PAPER, INK = (14, 14, 18), (205, 208, 220)
LABEL_WIDTH = 64
CLOSEST_LINES = 6
"""Beats and bars are drawn only where they are this many pixels apart."""


def plot(title: str, sound: Sound, features: Features, structure: Structure) -> Image.Image:
    top, bottom = TOP + 26, TOP + 26 + LANE * len(LANES)
    image = Image.new("RGB", (LEFT + WIDTH + 20, bottom + 48), PAPER)
    pen = _Pen(image, structure.duration)
    pen.text(LEFT, 10, title, size=18)
    for section in structure.sections:
        pen.draw.rectangle(
            (pen.x(section.start), TOP, LEFT + WIDTH, top - 4), SECTION_COLOURS[section.kind], PAPER
        )
        pen.text(pen.x(section.start) + 5, TOP + 3, section.kind, PAPER)
    _grid(pen, structure, top, bottom)

    peaks, bands = _peaks(sound), features.overview(structure.duration, WIDTH).T[1:]
    spans = [(0.5 - peaks / 2, 0.5 + peaks / 2), *((np.zeros(WIDTH), band) for band in bands)]
    if bpm := structure.grid.bpm:
        times = np.linspace(0, structure.duration, WIDTH)
        tempi = np.array([60 / structure.grid.beat_ruler.count(time).seconds for time in times])
        low, high = min(tempi.min(), bpm - 2), max(tempi.max(), bpm + 2)
        line = (tempi - low) / (high - low)
        spans.append((line - 0.01, line + 0.01))
        pen.text(LEFT - 42, bottom - LANE + 4, f"{high:.0f}")
        pen.text(LEFT - 42, bottom - 18, f"{low:.0f}")
    for lane, (lows, highs) in enumerate(spans):
        floor = top + (lane + 1) * LANE - 4
        pen.text(12, floor - LANE // 2 - 4, LANES[lane])
        for x, low, high in zip(range(LEFT, LEFT + WIDTH), lows, highs, strict=True):
            pen.draw.line((x, floor - low * (LANE - 8), x, floor - high * (LANE - 8)), LANE_COLOURS[lane])
    _time_axis(pen, structure.duration, bottom + 26)
    return image


class _Pen:
    def __init__(self, image: Image.Image, duration: float) -> None:
        self.draw, self._duration = ImageDraw.Draw(image), duration

    def x(self, time: float) -> int:
        return LEFT + round(min(max(time / self._duration, 0), 1) * WIDTH)

    def text(self, x: float, y: float, text: str, colour: tuple[int, int, int] = INK, size: int = 13) -> None:
        self.draw.text((x, y), text, colour, ImageFont.load_default(size))


def _peaks(sound: Sound) -> Floats:
    edges = np.linspace(0, sound.frames, WIDTH + 1).astype(int).tolist()
    return np.array([abs(sound.mono(edges[n], max(edges[n + 1], edges[n] + 1))).max() for n in range(WIDTH)])


def _grid(pen: _Pen, structure: Structure, top: int, bottom: int) -> None:
    grid = structure.grid.spanning(structure.duration)
    downbeats = [grid.beats[index] for index in grid.downbeats]
    phrases = structure.phrases if grid.has_beat else ()
    for times, grey in ((grid.beats, 30), (downbeats, 56), (phrases, 120)):
        for time in times if len(times) * CLOSEST_LINES < WIDTH else ():
            pen.draw.line((pen.x(time), top, pen.x(time), bottom), (grey, grey, grey + 8))
    free = 0
    for time in phrases:
        if pen.x(time) >= free:
            pen.text(pen.x(time), bottom + 4, f"bar {round(grid.bar_ruler.count(time).value) + 1}")
            free = pen.x(time) + LABEL_WIDTH


def _time_axis(pen: _Pen, duration: float, y: int) -> None:
    step = next(step for step in (1, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600) if duration / step < 20)
    for time in range(0, math.ceil(duration), step):
        pen.text(pen.x(time), y, clock_text(time, 0), (140, 144, 160))
