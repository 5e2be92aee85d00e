"""What belongs to a room and not to a show: the screen, the picture's place on it, and the delay."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from vj.files.document import FORMAT, Table
from vj.files.places import user_folder
from vj.files.reading import Reading
from vj.files.saving import save_text
from vj.model.media import Size
from vj.model.values import parse_size
lazy from vj.files.edits import Toml, edited

Fit = Literal["fit", "fill", "stretch"]
Flip = Literal["none", "horizontal", "vertical", "both"]
FITS, FLIPS = get_args(Fit), get_args(Flip)
SQUARE = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]
MOST_CROP = 0.45


def is_convex(corners: Sequence[Sequence[float]]) -> bool:
    """And clockwise, as seen."""
    turns = ([corners[(start + step) % 4] for step in range(3)] for start in range(4))
    return all((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 1e-3 for a, b, c in turns)


def _corners(corners: list[list[float]]) -> list[list[float]]:
    if not is_convex(corners):
        raise ValueError("the corners go clockwise from the top left, and none may point inwards")
    return corners


def _area(area: list[int]) -> list[int]:
    if area and (len(area) != 4 or 0 in area[2:]):
        raise ValueError("expected [left, top, width, height] in pixels, or []")
    return area


_Point = Annotated[list[Annotated[float, Field(ge=0, le=1)]], Field(min_length=2, max_length=2)]


class Output(Table):
    screen: Annotated[str, BeforeValidator(lambda it: str(it) if type(it) is int else it)] = ""
    fullscreen: bool = False
    size: Annotated[Size | None, PlainValidator(lambda it: parse_size(it) if it else None)] = None
    fit: Fit = "fit"
    area: Annotated[list[Annotated[int, Field(ge=0, le=32767)]], AfterValidator(_area)] = []
    crop: list[Annotated[float, Field(ge=0, le=MOST_CROP)]] = Field([0, 0, 0, 0], min_length=4, max_length=4)
    flip: Flip = "none"
    corners: Annotated[list[_Point], Field(min_length=4, max_length=4), AfterValidator(_corners)] = SQUARE


def venue_path() -> Path:
    return user_folder() / "venue.toml"


def save_venue(changes: Mapping[tuple[str, str], object]) -> None:
    """By table and key, as in any config."""

    def change(file: Toml) -> None:
        for (table, key), value in changes.items():
            file.setdefault(table, {})[key] = value

    path, new = venue_path(), f"# The console keeps its Output panel here.\nformat = {FORMAT}\n"
    save_text(path, edited(Reading().read(path, "strict") if path.exists() else new, change))
