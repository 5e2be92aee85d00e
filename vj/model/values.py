"""Values as users write them, turned into one value for each control."""

import math
import re

from vj.model.address import AXES
from vj.model.control import Value

LONGEST_SIDE = 8192


def finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(f"{number} is not a finite number")
    return float(number)


def colour(text: str) -> list[float]:
    """The channels of #rgb, #rrggbb or #rrggbbaa, from 0 to 1."""
    if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", text):
        raise ValueError(f"'{text}' is no colour: write it like #ff4080")
    digits = "".join(digit * 2 for digit in text[1:]) if len(text) == 4 else text[1:]
    return [channel / 255 for channel in bytes.fromhex(digits)]


def components(key: str, written: object) -> list[tuple[str, Value]]:
    """A colour or a list sets `key/x`, `key/y` and so on. Anything else sets `key`."""
    if isinstance(written, str) and written.startswith("#"):
        written = colour(written)
    if isinstance(written, str):
        return [(key, written)]
    if isinstance(written, int | float):
        return [(key, finite(written))]
    if isinstance(written, list) and 2 <= len(written) <= len(AXES):
        numbers = [finite(part) for part in written if isinstance(part, int | float)]
        if len(numbers) == len(written):
            return [(f"{key}/{axis}", number) for axis, number in zip(AXES, numbers, strict=False)]
    raise ValueError("expected a number, true or false, a name, a colour, or a list of 2 to 4 numbers")


def parse_size(written: object) -> tuple[int, int]:
    size = re.fullmatch(r"\s*(\d+)\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d+)\s*", str(written))
    if not size:
        raise ValueError(f"'{written}' is no size: write it like 1280x720")
    if not all(1 <= int(side) <= LONGEST_SIDE for side in size.groups()):
        raise ValueError(f"each side of a picture is from 1 to {LONGEST_SIDE} pixels, and not {written}")
    return int(size[1]), int(size[2])
