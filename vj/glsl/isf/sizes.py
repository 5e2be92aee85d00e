"""The size of a pass's buffer, from expressions such as `floor($WIDTH / 4)`. They are parsed, never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from vj.model.media import Size
from vj.model.shader import Uniforms
from vj.model.values import LONGEST_SIDE, USUAL_PICTURE

LONGEST_EXPRESSION = 256

_OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    "min": min,
    "max": max,
    "abs": abs,
    "mod": math.fmod,
    "round": lambda value: math.floor(value + 0.5),
    "clamp": lambda value, low, high: min(max(value, low), high),
    **{name: getattr(math, name) for name in ("floor", "ceil", "trunc", "sqrt", "pow", "exp", "log2")},
}


@dataclass(frozen=True)
class Variable:
    """An input, as an expression reads it."""

    name: str
    uniform: str
    default: float
    values: tuple[int, ...] = ()
    """Those of a menu, whose uniform holds the index."""

    def read(self, uniforms: Uniforms) -> float:
        value = uniforms.get(self.uniform, (self.default,))[0]
        return self.values[round(value)] if self.values else value


@dataclass(frozen=True)
class Sizing:
    width: str
    height: str
    variables: tuple[Variable, ...]

    def __call__(self, picture: Size, uniforms: Uniforms) -> Size:
        """Whatever a knob does, it is a size that a texture can have."""
        width, height = (int(min(max(side, 1), LONGEST_SIDE)) for side in self._sides(picture, uniforms))
        return width, height

    def check(self) -> None:
        """Raises ValueError if it cannot be read, or is absurd at the defaults."""
        for text, side in zip((self.width, self.height), self._sides(USUAL_PICTURE, {}), strict=True):
            if side >= LONGEST_SIDE + 1:
                raise ValueError(f"the size '{text}' is {side:.0f} pixels, and the limit is {LONGEST_SIDE}")

    def _sides(self, picture: Size, uniforms: Uniforms) -> list[float]:
        known = {each.name: each.read(uniforms) for each in self.variables}
        known |= {"WIDTH": picture[0], "HEIGHT": picture[1]}
        return [_side(text, known) for text in (self.width, self.height)]


def _side(text: str, known: Mapping[str, float]) -> float:
    try:
        side = _value(_tree(text), known)
    except KeyError as error:
        raise ValueError(f"the size '{text}' uses '{error.args[0]}', which is no input or function") from None
    except SyntaxError, TypeError:
        raise ValueError(f"cannot read the size '{text[:LONGEST_EXPRESSION]}'") from None
    return 1 if math.isnan(side) else side


@lru_cache(256)
def _tree(text: str) -> ast.expr:
    if len(text) > LONGEST_EXPRESSION or not re.fullmatch(r"[\w\s$.,()*/%+-]+", text, re.ASCII):
        raise SyntaxError
    # The underscore lets an input have the name of one of Python's keywords.
    return ast.parse(re.sub(r"\$?\b([A-Za-z_]\w*)", r"_\1", " ".join(text.split())), mode="eval").body


def _value(node: ast.expr, known: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return float(number)
        case ast.Name(id=name):
            return float(known[name[1:]])
        case ast.BinOp(op=sign, left=left, right=right) if type(sign) in _OPERATIONS:
            operation, operands = _OPERATIONS[type(sign)], [left, right]
        case ast.UnaryOp(op=unary, operand=operand):
            operation, operands = _OPERATIONS[type(unary)], [operand]
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]):
            operation = _OPERATIONS[name[1:]]
        case _:
            raise SyntaxError
    values = [_value(each, known) for each in operands]
    try:
        return float(operation(*values))
    except OverflowError:
        return math.inf
    except ZeroDivisionError, ValueError:
        return math.nan
