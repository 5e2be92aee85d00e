"""Which part of the picture goes where on the screen. Boxes and points count from the bottom left."""

from collections.abc import Sequence
from typing import NamedTuple

from vj.files.venue import Output
from vj.model.media import Size
from vj.render.projection import Point
from vj.render.surfaces import Box

CORNER_ORDERS = {
    "none": (0, 1, 2, 3),
    "horizontal": (1, 0, 3, 2),
    "vertical": (3, 2, 1, 0),
    "both": (2, 3, 0, 1),
}
"""For each flip: on which corner each of the picture's lies, both anticlockwise from the bottom left."""


class Layout(NamedTuple):
    output: Output
    window: Size
    room: Box
    whole: Size
    """The picture's size, at full scale."""
    part: Box
    place: Box


def lay_out(output: Output, window: Size) -> Layout | None:
    """None if there is no room."""
    room = area(output, window)
    if not (room.width and room.height):
        return None
    whole = output.size or room[2:]
    seen = part(output, whole, room[2:])
    return Layout(output, window, room, whole, seen, place(output, seen[2:], room))


def area(output: Output, window: Size) -> Box:
    """The part of the window that is used."""
    if not output.area:
        return Box(0, 0, *window)
    left, top, width, height = output.area
    return Box(left, window[1] - top - height, width, height)


def part(output: Output, picture: Size, room: Size) -> Box:
    """The part of the picture that is seen."""
    left, top, right, bottom = output.crop
    size = picture[0] * (1 - left - right), picture[1] * (1 - top - bottom)
    box = Box(round(picture[0] * left), round(picture[1] * bottom), *(max(round(side), 1) for side in size))
    return _within(box, room) if output.fit == "fill" else box


def place(output: Output, picture: Size, room: Box) -> Box:
    """Where that part goes, before keystone."""
    return _within(room, picture) if output.fit == "fit" else room


def flipped(output: Output, box: Box) -> Box:
    """A side is negative where it runs the other way."""
    if output.flip in ("horizontal", "both"):
        box = Box(box.x + box.width, box.y, -box.width, box.height)
    if output.flip in ("vertical", "both"):
        box = Box(box.x, box.y + box.height, box.width, -box.height)
    return box


def keystoned(output: Output, box: Sequence[float]) -> tuple[Point, ...]:
    """Where the picture's corners go, anticlockwise from its bottom left."""
    corners = [(box[0] + x * box[2], box[1] + (1 - y) * box[3]) for x, y in reversed(output.corners)]
    return tuple(corners[index] for index in CORNER_ORDERS[output.flip])


def _within(box: Box, shape: Size) -> Box:
    """The largest box of this shape in the middle of another."""
    scale = min(box.width / shape[0], box.height / shape[1])
    width, height = (max(round(side * scale), 1) for side in shape)
    return Box(box.x + (box.width - width) // 2, box.y + (box.height - height) // 2, width, height)
