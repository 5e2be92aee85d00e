"""Values as users write them, turned into one value for each control."""

import math
import re
from fractions import Fraction

from vj.model.address import AXES
from vj.model.control import Value

LONGEST_SIDE = 8192
USUAL_PICTURE = (1920, 1080)
"""Stands in for the picture's size while a shader is being read."""
_WIDE = {
    "360p": (640, 360),
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "1440p": (2560, 1440),
    "2160p": (3840, 2160),
    "4k": (3840, 2160),
    "8k": (7680, 4320),
}
SIZES = {
    **_WIDE,
    "portrait": (1080, 1920),
    "square": (1080, 1080),
    **{f"{name}-portrait": (height, width) for name, (width, height) in _WIDE.items()},
    **{f"{name}-square": (height, height) for name, (_, height) in _WIDE.items()},
}
FEWEST_FPS, MOST_FPS = 1, 1000
_NTSC_RATES = [Fraction(1000 * whole, 1001) for whole in (24, 30, 48, 60, 120)]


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
    if preset := SIZES.get(str(written).strip().lower()):
        return preset
    size = re.fullmatch(r"\s*(\d+)\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d+)\s*", str(written))
    if not size:
        raise ValueError(f"'{written}' is no size: write it like 1280x720, 1080p, 4k, portrait or square")
    if not all(1 <= int(side) <= LONGEST_SIDE for side in size.groups()):
        raise ValueError(f"each side of a picture is from 1 to {LONGEST_SIDE} pixels, and not {written}")
    return int(size[1]), int(size[2])


def parse_rate(written: str) -> Fraction:
    """Frames a second. 29.97 and its kin stand for the exact rates of television, such as 30000/1001."""
    if not re.fullmatch(r"\d{1,6}(\.\d{1,20}|/[1-9]\d{0,4})?", written.strip()):
        raise ValueError(f"'{written}' is no frame rate: write it like 60, 29.97 or 30000/1001")
    rate = Fraction(written.strip()).limit_denominator(1001)
    if not FEWEST_FPS <= rate <= MOST_FPS:
        raise ValueError(f"a frame rate is from {FEWEST_FPS} to {MOST_FPS}, and not {written}")
    return next((exact for exact in _NTSC_RATES if abs(exact - rate) < 0.005), rate)


def parse_part(written: str) -> tuple[int, int]:
    part = re.fullmatch(r"\s*(\d+)\s*/\s*(\d+)\s*", written)
    if not (part and 1 <= int(part[1]) <= int(part[2])):
        raise ValueError(f"'{written}' is no part: write 3/8 for the third of eight")
    return int(part[1]), int(part[2])
