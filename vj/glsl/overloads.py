"""In WebGL a shader's own `mod(vec2, int)` stands beside the built-in `mod`. On some drivers it hides it.

So each call goes by a new name, under which the built-in's other forms are declared again.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache

from vj.glsl.includes import Source
from vj.glsl.prelude import prelude_text
from vj.glsl.text import Edit

_FORM = re.compile(r"(\w+) (\w+)\(([^)]*)\);")
_GENERIC = ({"T": "float", "I": "int"}, *({"T": f"vec{size}", "I": f"ivec{size}"} for size in (2, 3, 4)))

_Forms = dict[tuple[str, ...], str]
"""The result for each list of parameters."""


def forwarders(source: Source, given: Collection[str]) -> dict[str, str]:
    """For each built-in that the text or a `given` name hides, the declarations of `NAME_vj`."""
    # A local seldom hides what is called beside it, but for a sampler that is called `texture`.
    hiding = source.taken | {each.name for each in source.declared if each.name == "texture"}
    # Under an #if, only where the built-in's forms can all be declared whichever side is taken.
    for name in {each.name for each in source.declared if each.role == "function"} & _built_ins().keys():
        if _own_forms(source, name).isdisjoint(_built_ins()[name]):
            hiding |= {name}
    found = {}
    for name in sorted({*given, *hiding} & _built_ins().keys()):
        if re.search(rf"\b{name}\s*\(", source.code.text):
            own = _own_forms(source, name)
            forms = _built_ins()[name].items()
            found[name] = " ".join(
                _forwarder(name, kinds, result) for kinds, result in forms if kinds not in own
            )
    return found


def redirected(source: Source, names: Collection[str], given: Collection[str]) -> Iterator[Edit]:
    """A variable keeps its name."""
    variables = {*given, *(each.name for each in source.declared if each.role != "function")} if names else ()
    for name in names:
        called = r"(?=\s*\()" if name in variables else ""
        for found in re.finditer(rf"(?<![.\w]){name}\b{called}", source.code.text):
            yield Edit(found.end(), found.end(), "_vj")


def _own_forms(source: Source, name: str) -> set[tuple[str, ...]]:
    forms: list[list[str]] = []
    within = False
    for each in source.declared:
        if each.role != "parameter" and (within := (each.role, each.name) == ("function", name)):
            forms.append([])
        elif within:
            forms[-1].append(each.kind)
    return set(map(tuple, forms))


def _forwarder(name: str, kinds: tuple[str, ...], result: str) -> str:
    parameters = ", ".join(f"{kind} {letter}" for kind, letter in zip(kinds, "abc", strict=False))
    return f"{result} {name}_vj({parameters}) {{ return {name}({', '.join('abc'[: len(kinds)])}); }}"


@cache
def _built_ins() -> dict[str, _Forms]:
    functions: dict[str, _Forms] = {}
    for result, name, parameters in _FORM.findall(prelude_text("functions")):
        for kinds in _GENERIC:
            form = tuple(kinds.get(each, each) for each in parameters.split(", "))
            functions.setdefault(name, {})[form] = kinds.get(result, result)
    return functions
