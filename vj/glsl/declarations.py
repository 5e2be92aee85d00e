"""What a text declares, found in one pass. Macros are not expanded, and both sides of an `#if` are read."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

NUMERIC = re.compile(r"float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?")

_TYPE = re.compile(rf"{NUMERIC.pattern}|void|sampler\w+")
_STORAGE = ("uniform", "varying", "attribute", "in", "out", "inout", "const")
_QUALIFIER = "|".join((*_STORAGE, "lowp", "mediump", "highp", "flat", "smooth", "noperspective", "invariant"))
_ARRAY = r"\[[^\];\[]*+\]"
_LANDMARK = re.compile(
    rf"""\#[ \t]*(?P<directive>\w*)(?P<rest>[^\n]*)
       | \b(?:struct|uniform)\b\s*+(?P<block>\w*+)\s*+\{{
       | (?P<brace>[{{}}])
       | \b(?P<qualifiers>(?:layout\s*\([^()]*\)\s*)?(?:(?:{_QUALIFIER})\s++){{0,6}})
         (?P<kind>[A-Za-z_]\w*+)\s*+(?P<array>{_ARRAY})?\s*+(?=[A-Za-z_])""",
    re.VERBOSE,
)
_DECLARATOR = re.compile(rf"\s*+(\w++)(?:\s*+({_ARRAY}))?(?=\s*+([=,;()]))")
_PUNCTUATION = re.compile(r"[(),;{}#]")
_ALIAS = re.compile(rf"\s+(\w+)\s+({NUMERIC.pattern})\s*")


class Declared(NamedTuple):
    name: str
    kind: str
    role: Literal["function", "parameter", "global", "local", "field"]
    storage: str
    """Such as `uniform` or `const`. For a field, the name of its struct."""
    array: str
    """With its brackets."""
    initial: str
    after: int
    """Where its name, with any brackets, ends."""
    start: int
    end: int
    """Of the whole statement, which may declare other names too."""
    conditional: bool = False
    """It stands under an `#if`, so the driver may never see it."""


def declarations(text: str) -> tuple[Declared, ...]:
    return tuple(_scan(text, 0, len(text), set()))


def _scan(text: str, at: int, end: int, types: set[str]) -> Iterator[Declared]:
    braces: list[str] = []
    """For each open one, the name of its struct, if it has one."""
    branches: list[int] = []
    while found := _LANDMARK.search(text, at, end):
        at = found.end()
        if (directive := found["directive"]) is not None:
            if directive.startswith("if"):
                branches.append(len(braces))
            elif directive in ("else", "elif") and branches:
                braces = (braces + [""] * branches[-1])[: branches[-1]]
            elif directive == "endif":
                del branches[-1:]
            elif directive == "define":
                yield from _macro(text, found, types)
        elif found["block"] is not None:
            braces.append(found["block"] or "struct")
            types.add(found["block"])
        elif found["brace"] == "{":
            braces.append("")
        elif found["brace"]:
            del braces[-1:]
        elif found["kind"] in types or _TYPE.fullmatch(found["kind"]):
            for declared in _statement(text, found, end, braces[-1] if braces else None):
                at = declared.end
                yield declared._replace(conditional=True) if branches else declared


def _macro(text: str, define: re.Match[str], types: set[str]) -> Iterator[Declared]:
    """Only what is surely a function or a local: the rest may end up among a struct's fields."""
    if alias := _ALIAS.fullmatch(define["rest"]):
        types.add(alias[1])
    elif "#" not in define["rest"]:
        for each in _scan(text, *define.span("rest"), types):
            in_loop = re.search(r"\bfor\s*\(\s*$", text[max(each.start - 16, 0) : each.start])
            if each.role in ("function", "local") or in_loop:
                yield each._replace(role="local") if in_loop else each


def _statement(text: str, head: re.Match[str], end: int, within: str | None) -> list[Declared]:
    storage = next((word for word in head["qualifiers"].replace(")", " ").split() if word in _STORAGE), "")
    names: list[Declared] = []
    at, stop = head.end(), ","
    while stop == "," and (declarator := _DECLARATOR.match(text, at, end)):
        after, array = declarator.end(), declarator[2] or head["array"] or ""
        name = Declared(
            declarator[1], head["kind"], "parameter", storage, array, "", after, head.start(), after
        )
        if declarator[3] == "(":
            return names or [name._replace(role="function")]
        at, stop = _declarator_end(text, after, end)
        names.append(name._replace(initial=text[after : at - 1].strip().removeprefix("=").strip(), end=at))
    if stop != ";":
        return names
    if within:
        return [each._replace(role="field", storage=within, end=at) for each in names]
    return [each._replace(role="global" if within is None else "local", end=at) for each in names]


def _declarator_end(text: str, at: int, end: int) -> tuple[int, str]:
    """The mark that ends it and where to go on from, which is before a mark that matters to the scan."""
    depth = 0
    for mark in _PUNCTUATION.finditer(text, at, end):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if mark[0] in "{}#":
            return mark.start(), mark[0]
        if depth < 0 or mark[0] == ";" or (mark[0] == "," and not depth):
            return mark.end(), mark[0]
    return end, ""
