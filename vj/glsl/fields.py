"""JSON that someone else wrote, in which any field may hold anything."""

import json
import math
from collections.abc import Mapping
from pathlib import Path

from vj.model.problem import failure

Fields = Mapping[str, object]


def parsed(text: str, what: str, path: Path, first_line: int = 1) -> object:
    try:
        return json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise failure(f"{what} is not valid JSON: {error.msg}", path, first_line + error.lineno - 1) from None
    except RecursionError:
        raise failure(f"{what} is nested too deeply", path, first_line) from None


def record(value: object) -> Fields:
    """With its keys in lower case. Anything else is empty."""
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else {}


def records(fields: Fields, key: str) -> list[Fields]:
    """Raises ValueError unless it is a list of them, or absent."""
    value = fields.get(key.lower()) or []
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise ValueError(f"{key} must be a list of objects")
    return [record(each) for each in value]


def string(value: object) -> str:
    return value.strip() if isinstance(value, str) else f"{value:g}" if isinstance(value, float) else ""


def numbers(value: object) -> list[float]:
    """Of a list or of one value, also from booleans and strings. Empty unless each fits a uniform."""
    try:
        found = [_number(each) for each in (value if isinstance(value, list) else [value])]
    except ValueError:
        return []
    return found if all(math.isfinite(each) and abs(each) < 1e38 for each in found) else []


def is_set(value: object) -> bool:
    return any(numbers(value))


def _number(value: object) -> float:
    word = "" if isinstance(value, list | dict) else str(value).lower()
    return float(word == "true") if word in ("true", "false") else float(word)
