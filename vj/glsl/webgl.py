"""What WebGL and old drivers do for a shader, and a core driver does not."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from vj.glsl.declarations import Declared
from vj.glsl.includes import Source
from vj.glsl.text import Edit

LONGEST_ZERO = 4096
"""In characters. A larger array is a table that the shader fills."""

_OUT_PARAMETER = re.compile(r"[(,]\s*+(?:(?:lowp|mediump|highp)\s+)?(out)\b")
_CONSTANT = re.compile(r"#[ \t]*define[ \t]+(\w+)(.*)")
_OPERAND = re.compile(r"(?<![.\w])[A-Za-z_]\w*")
_NOT_FOLDED = (
    "inverse",
    "determinant",
    "intBitsToFloat",
    "uintBitsToFloat",
    "floatBitsToInt",
    "floatBitsToUint",
)
"""Not every compiler works these out."""
_RETURN = re.compile(r"\breturn\b([^;{}#]*+)(;?)|#.*")


def zeroed(source: Source) -> Iterator[Edit]:
    """Variables start at 0, and an `out` parameter keeps the caller's value until it is written."""
    # Fields would pass for variables where a macro stands for `struct`.
    if any(value.strip() == "struct" for _, value in _CONSTANT.findall(source.code.text)):
        return
    zeros = _Zeros(source)
    for each in source.declared:
        if (
            each.role in ("global", "local")
            and not (each.storage or each.initial)
            and (zero := zeros.of(each))
        ):
            yield Edit(each.after, each.after, f" = {zero}")
    for parameter in _OUT_PARAMETER.finditer(source.code.text):
        yield Edit(*parameter.span(1), "inout")


def loose_constants(source: Source, varying: Collection[str]) -> Iterator[Edit]:
    """A `const` that the compiler cannot work out, as it uses a `varying` name, becomes a variable."""
    text = source.code.text
    constants = [each for each in source.declared if each.storage == "const" and each.initial]
    fixed = {*(each.name for each in constants), *(name for name, _ in _CONSTANT.findall(text))}
    variables = {each.name for each in source.declared if each.role != "field"}
    loose = {*variables, *varying, *_NOT_FOLDED} - fixed
    for each in constants:
        if loose.intersection(_OPERAND.findall(each.initial)) and ".length" not in each.initial:
            loose.add(each.name)
            start = text.index("const", each.start)
            yield Edit(start, start + len("const"))


def float_returns(source: Source) -> Iterator[Edit]:
    """Before version 420, a float function may not return an int."""
    text = source.code.text
    functions = [each for each in source.declared if each.role == "function"]
    for function, end in zip(functions, [*(each.start for each in functions[1:]), len(text)], strict=False):
        if function.kind == "float" and not function.array:
            for found in _RETURN.finditer(text, function.after, end):
                if found[2] and "." not in found[1]:
                    yield Edit(found.start(1), found.start(1), " 1.0 * (")
                    yield Edit(found.end(1), found.end(1), ")")


class _Zeros:
    def __init__(self, source: Source) -> None:
        text = source.code.text
        self._values: dict[str, set[str]] = defaultdict(set)
        for name, value in _CONSTANT.findall(text):
            self._values[name].add(value.strip())
        fields: dict[str, list[Declared]] = defaultdict(list)
        for each in source.declared:
            if each.role == "field":
                fields[each.storage].append(each)
            elif each.storage == "const":
                self._values[each.name].add(each.initial)
        self._structs = dict.fromkeys(fields, "")
        bodies = re.findall(r"\bstruct\s+(\w+)\s*\{([^{}]*+)\}", text) if fields else []
        for name, body in bodies:
            own = fields[name]
            # With a macro, an #if or a namesake, the fields that were found may not be the driver's.
            whole = own and "#" not in body and body.count(";") + body.count(",") == len(own)
            zeros = [self.of(field) for field in own] if whole else [""]
            self._structs[name] = _constructor(name, zeros)

    def of(self, variable: Declared) -> str:
        """Empty where it cannot be told."""
        zero = self._structs.get(variable.kind, f"{variable.kind}(0)")
        if not variable.array:
            return zero
        written = variable.array[1:-1].strip()
        length, *others = self._values.get(written, [written])
        if others or not re.fullmatch(r"[1-9]\d{0,2}", length):
            return ""
        return _constructor(f"{variable.kind}[]", [zero] * int(length))


def _constructor(kind: str, zeros: list[str]) -> str:
    return f"{kind}({', '.join(zeros)})" if all(zeros) and sum(map(len, zeros)) <= LONGEST_ZERO else ""
