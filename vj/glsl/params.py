"""The comment that makes a uniform a parameter: `= 7 [1, 16]`."""

import re
from dataclasses import dataclass

from vj.model.address import AXES
from vj.model.control import Control
from vj.model.values import colour, finite

SIZES = {"float": 1, "int": 1, "bool": 1} | {f"{of}vec{size}": size for of in ("", "i") for size in (2, 3, 4)}

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?f?"
_STARTS = re.compile(r"=(?!=)|\[\s*[-+.\d]|integral of\b")
_COMMENT = re.compile(
    rf"""(?:integral\ of\s+(?P<speed>[A-Za-z_]\w*))? \s*
         (?:=\s*(?P<default> (?:i?vec[234])?\([^)]*\) | \[[^\]]*\] | "[^"]*" | \#\w+
                           | {_NUMBER}(?:\s*,\s*{_NUMBER})*(?![\w./*]) | [A-Za-z_][\w-]* ))? \s*
         (?:\[(?P<range>[^\]]*)\])? \s*
         (?P<log>log\b)?
         [\s:;,-]* (?P<about>.*)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Param:
    controls: dict[str, Control]
    integral: bool


def keys(name: str, size: int) -> list[str]:
    return [name] if size == 1 else [f"{name}/{axis}" for axis in AXES[:size]]


def declares_param(comment: str) -> bool:
    return bool(_STARTS.match(comment))


def parse_param(name: str, kind: str, comment: str) -> Param:
    """Raises ValueError with what is wrong."""
    parts = _COMMENT.fullmatch(comment.replace("\N{MINUS SIGN}", "-"))
    if not parts or parts["about"].startswith(("=", "[", "(", "integral of")):
        raise ValueError(f"cannot read '{comment}': write it like = 7 [1, 16]")
    if parts["speed"] and kind.startswith(("i", "bool")):
        raise ValueError(f"an integral must be a float or a vector, and '{name}' is {kind}")
    bounds = [bound.strip().strip('"') for bound in parts["range"].split(",")] if parts["range"] else []
    if kind == "int" and bounds and not re.fullmatch(_NUMBER, bounds[0]):
        return Param({name: _choice(tuple(bounds), parts["default"], parts["about"])}, False)

    defaults = _defaults(parts["default"], kind) if parts["default"] else []
    low, high = span(bounds, defaults)
    if parts["log"] and low <= 0:
        raise ValueError("a log range must lie above 0")
    if outside := [value for value in defaults if not low <= value <= high]:
        raise ValueError(f"the default {outside[0]:g} is outside the range [{low:g}, {high:g}]")
    controls = {
        key: Control(
            "whole" if kind.startswith("i") else "switch" if kind == "bool" else "number",
            low,
            high,
            defaults[index] if defaults else min(max(0, low), high),
            log=bool(parts["log"]),
            about=parts["about"],
        )
        for index, key in enumerate(keys(parts["speed"] or name, SIZES[kind]))
    }
    return Param(controls, bool(parts["speed"]))


def _choice(choices: tuple[str, ...], default: str | None, about: str) -> Control:
    control = Control("whole", 0, len(choices) - 1, choices=choices)
    written = (default or "0").strip('"')
    index = control.fit(control.number(float(written) if written.isdecimal() else written))
    return Control("whole", 0, len(choices) - 1, index, choices=choices, about=about)


def _defaults(text: str, kind: str) -> list[float]:
    size = SIZES[kind]
    if text.startswith("#"):
        values = colour(text)
        values += [1.0] * (size == 4 and len(values) == 3)
    else:
        values = [_number(part) for part in re.sub(r"^i?vec\d|[()\[\]]", "", text).split(",")]
        values *= size if len(values) == 1 else 1
    if len(values) != size:
        raise ValueError(f"a {kind} takes {size} value{'s' * (size > 1)}, and '{text}' has {len(values)}")
    return values


def span(bounds: list[str], defaults: list[float]) -> tuple[float, float]:
    """With none written: 0 to 1, or as far again as a default that lies outside that."""
    if not bounds:
        least, most = min(defaults, default=0), max(defaults, default=0)
        return min(2 * least, 0), 2 * most if most > 1 else 1
    if len(bounds) != 2 or _number(bounds[0]) >= _number(bounds[1]):
        raise ValueError(f"a range is two numbers, the lower first, and not [{', '.join(bounds)}]")
    return _number(bounds[0]), _number(bounds[1])


def _number(text: str) -> float:
    text = text.strip()
    if text in ("true", "false"):
        return float(text == "true")
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(f"'{text}' is not a number")
    return finite(float(text.removesuffix("f")))
