"""One text of any dialect, as a shader that a strict core driver takes."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from vj.glsl import overloads, webgl
from vj.glsl.declarations import Declared
from vj.glsl.includes import Source
from vj.glsl.names import renames, safe
from vj.glsl.prelude import Prelude, needed, prelude
from vj.glsl.text import WORD, Edit, edited, joined
from vj.model.shader import Code, Origin

CUBE = "const vj_Cube {} = vj_Cube(0);"

_EXTENSION = re.compile(r"#[ \t]*extension[ \t]+(\w+).*")
_PRECISION = re.compile(r"\bprecision\s+\w+\s+\w+\s*;")
_PRAGMA = re.compile(r"#[ \t]*pragma\b.*")
_FRAG_DATA = re.compile(r"\bgl_FragData\s*\[\s*0\s*\]")
_FROM_OUTSIDE = ("uniform", "varying", "attribute", "in")
_COORDINATES = {"vec2": "vj_uv()", "vec3": "vec3(vj_uv(), 0.0)", "vec4": "vec4(vj_uv(), 0.0, 1.0)"}


@dataclass(frozen=True)
class Stage:
    """What a dialect does for one text."""

    offers: Prelude = field(default_factory=dict)
    """The text may use these without declaring them. Its own uniform or varying of the name gives way."""
    wanted: frozenset[str] = frozenset()
    """Those of the offers to declare even if the text does not name them."""
    entry: str = "vj_main();"
    """Draws into `{colour}`. The text's `main` is `vj_main`."""
    version: str = "410 core"
    old: bool = True
    """Written for WebGL or for a GLSL before 330."""
    feedback: bool = False
    solid: bool = False
    """It may read a cube map or a volume."""
    spellings: Mapping[str, str] = field(default_factory=dict)
    defines: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    is_vertex: bool = False
    varyings: frozenset[str] = frozenset()
    """What the vertex shader writes."""


def strict(source: Source, stage: Stage) -> tuple[Code, Prelude]:
    """The code, and what was declared for it."""
    shared = [each for each in source.declared if each.role == "global"]
    outputs = [] if stage.is_vertex else [each for each in shared if each.storage == "out"][:1]
    kind, colour = (outputs[0].kind, safe(outputs[0].name)) if outputs else ("vec4", "vj_colour")
    hidden = overloads.forwarders(source, stage.offers) if stage.old else {}
    forwarders = {f"{name}_vj": lines for name, lines in hidden.items()}
    loose = dict(_loose_varyings(shared, stage))
    offers = {**prelude("core", "solids"), **forwarders, **loose, **stage.offers}
    given = [each for each in shared if each.name in offers and each.storage in _FROM_OUTSIDE]

    ending = "" if stage.is_vertex else _main(source, stage, kind, colour)
    spellings = renames(source, stage.offers, stage.old, stage.solid)
    spellings |= {"varying": "out" if stage.is_vertex else "in", "main": "vj_main" if ending else "main"}
    spellings |= {"gl_FragColor": colour, **stage.spellings}
    edits = [*_without([*given, *outputs], shared), *_edits(source, stage, colour, hidden)]
    body = Code(_respelt(edited(source.code.text, edits), spellings), source.code.origins)

    words = {*stage.wanted, *forwarders, *WORD.findall(ending), *source.words}
    words |= {spellings[word] for word in source.words & spellings.keys()}
    supplied = needed(offers, words, source.taken - {each.name for each in given})
    opening = _respelt(" ".join(supplied.values()), {name: safe(name) for name in supplied})
    opening += "" if stage.is_vertex else f" out {kind} {colour}{''.join(each.array for each in outputs)};"
    return _framed([*_directives(source.code.text, stage), opening], body, ending), supplied


def _edits(source: Source, stage: Stage, colour: str, hidden: Collection[str]) -> Iterator[Edit]:
    yield from stage.edits
    for pattern, text in ((_EXTENSION, ""), (_PRECISION, ""), (_FRAG_DATA, colour)):
        yield from (Edit(*found.span(), text) for found in pattern.finditer(source.code.text))
    if stage.old:
        yield from (Edit(*found.span()) for found in _PRAGMA.finditer(source.code.text))
        yield from overloads.redirected(source, hidden, stage.offers)
        yield from webgl.zeroed(source)
        yield from webgl.loose_constants(source, {*stage.offers, *hidden})


def _respelt(text: str, spellings: Mapping[str, str]) -> str:
    return WORD.sub(lambda word: spellings.get(word[0], word[0]), text)


def _directives(text: str, stage: Stage) -> Iterator[str]:
    yield f"#version {stage.version}"
    for name in _EXTENSION.findall(text):
        if not name.startswith(("GL_OES_", "all")):
            yield f"#extension {name} : enable"
    yield from (f"#define {define}" for define in stage.defines)


def _main(source: Source, stage: Stage, kind: str, colour: str) -> str:
    """Nothing, for a text whose own `main` will do."""
    if stage.entry == Stage.entry and not ("main" in source.words and (stage.old or stage.feedback)):
        return ""
    # One that writes only `gl_FragColor.rgb` means to be seen.
    text = source.code.text
    opaque = "gl_FragColor.rgb" in text and not re.search(r"\bgl_FragColor\s*[^.\s]", text)
    ending = f"{colour} = vj_finite({colour});" if stage.feedback else ""
    entry = stage.entry.format(colour=colour)
    return f"void main() {{ {colour} = {kind}(vec4(0, 0, 0, {int(opaque)})); {entry} {ending} }}"


def _loose_varyings(shared: list[Declared], stage: Stage) -> Iterator[tuple[str, str]]:
    """One that no vertex shader writes is, in nearly every host, the place in the picture."""
    for each in shared:
        loose = each.storage in ("varying", "in") and each.name not in stage.varyings and not stage.is_vertex
        if loose and each.kind in _COORDINATES and not each.array:
            yield each.name, f"{each.kind} {each.name} = {_COORDINATES[each.kind]};"


def _without(dropped: Iterable[Declared], shared: list[Declared]) -> Iterator[Edit]:
    """Writes their statements again, with only the other names."""
    names = {each.name for each in dropped}
    statements: dict[tuple[int, int], list[Declared]] = {}
    for each in shared:
        statements.setdefault((each.start, each.end), []).append(each)
    for span, together in statements.items():
        kept = [each for each in together if each.name not in names]
        if len(kept) < len(together) and together[0].storage:
            yield Edit(*span, " ".join(f"{one.storage} {one.kind} {one.name}{one.array};" for one in kept))


def _framed(opening: list[str], body: Code, ending: str) -> Code:
    """An error in what vj added is laid at the first or the last line of the user's text."""

    def beside(lines: Iterable[str], line: int) -> Iterator[Code]:
        return (Code(f"{each}\n", (Origin(1, *body.locate(line)),)) for each in lines)

    last = body.text.rstrip().count("\n") + 1
    return joined(*beside(opening, 1), body, *beside(ending.splitlines(), last))
