"""An ISF file's images, buffers and passes. Every pass runs the same code."""

import re
from collections.abc import Iterator
from dataclasses import replace

from vj.glsl import stock, webgl
from vj.glsl.assembly import Assembly
from vj.glsl.core import CUBE, Stage
from vj.glsl.fields import Fields, is_set, numbers, record, records, string
from vj.glsl.includes import Source, expand
from vj.glsl.isf.inputs import knob
from vj.glsl.isf.sizes import Sizing, Variable
from vj.glsl.prelude import prelude
from vj.glsl.shadertoy.stages import NAMES
from vj.glsl.uniforms import CHANNELS, own_uniforms
from vj.model.media import Noise
from vj.model.problem import failure
from vj.model.shader import Buffer, Channel, Pass, ShaderSpec

USUAL_SAMPLES, MOST_SAMPLES = 512, 2048

_VERSION_1 = {f"vv_{name}": f"isf_{name}" for name in ("FragNormCoord", "vertShaderInit")}
_SOUNDS = {"audio": "wave", "audiofft": "fft"}
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)


def lower(fragment: Source, header: Fields, assembly: Assembly) -> ShaderSpec:
    vertex = _vertex(assembly)
    shader = _Shader(assembly, fragment.words | (vertex.words if vertex else set()))
    try:
        shader.add_inputs(header)
        shader.add_imports(header)
        targets = shader.add_buffers(header)
    except ValueError as error:
        raise failure(f"in the ISF header, {error}", assembly.path) from None
    shader.add_leftovers(fragment)
    stage = Stage(entry=Stage.entry + _clamping([assembly.buffers.get(target or "") for target in targets]))
    step = _with_vertex(shader, fragment, vertex, stage) if vertex else shader.lower(fragment, stage)
    return assembly.spec((replace(step, target=target) for target in targets), has_alpha=True)


def _clamping(buffers: list[Buffer | None]) -> str:
    """vj keeps every persistent buffer in floats. One without FLOAT must still stop at 0 and 1."""
    tests = [
        f"PASSINDEX == {n}"
        for n, each in enumerate(buffers)
        if each and each.persistent and not each.floating
    ]
    return f" if ({' || '.join(tests)}) {{colour}} = clamp(vj_finite({{colour}}), 0.0, 1.0);" if tests else ""


def _with_vertex(shader: _Shader, fragment: Source, vertex: Source, stage: Stage) -> Pass:
    place = "isf_FragNormCoord"
    varyings = frozenset(each.name for each in vertex.declared if each.storage in ("varying", "out"))
    step = shader.lower(fragment, replace(stage, offers={place: f"in vec2 {place};"}, varyings=varyings))
    offers = {place: f"out vec2 {place};", **dict(_geometry(vertex))}
    corners = shader.lower(vertex, Stage(offers, frozenset([place]), is_vertex=True))
    return replace(step, vertex=corners.fragment, channels={**step.channels, **corners.channels})


def _geometry(vertex: Source) -> Iterator[tuple[str, str]]:
    """The attributes and matrices that other hosts draw their rectangle with."""
    for name, kind, role, storage, *_ in vertex.declared:
        if role == "global" and storage in ("attribute", "in") and kind.startswith("vec"):
            corner = "vj_gl_MultiTexCoord0" if re.search("coord|uv", name.lower()) else "vj_gl_Vertex"
            yield name, f"{kind} {name} = {kind}({corner});"
        elif (storage, kind) == ("uniform", "mat4"):
            yield name, f"const mat4 {name} = mat4(1.0);"


def _vertex(assembly: Assembly) -> Source | None:
    suffixes = (".VS", ".VERT", ".vs", ".vert") if assembly.path.suffix.isupper() else (".vs", ".vert")
    for path in map(assembly.path.with_suffix, suffixes):
        if assembly.reader.exists(path):
            return expand(path, assembly.reader.read(path), assembly.reader)
    return None


class _Shader:
    """The methods that read the header raise ValueError."""

    def __init__(self, assembly: Assembly, words: frozenset[str]) -> None:
        self._assembly, self._words = assembly, words
        self._offers: dict[str, str] = {}
        self._channels: dict[str, Channel] = {}
        self._variables: list[Variable] = []

    def add_inputs(self, header: Fields) -> None:
        inputs = dict(_named(records(header, "INPUTS"), "an input"))
        kinds = {name: string(fields.get("type")).lower() for name, fields in inputs.items()}
        feeds = _feeds([name for name, kind in kinds.items() if kind == "image"], header)
        for name, fields in inputs.items():
            if not _NAME.fullmatch(name):
                self._assembly.warn(f"the input '{name}' is left out, since GLSL cannot have that name")
            elif name == "progress" and "incoming" in feeds.values():
                self._offers[name] = "float progress = vj_progress;"
            elif kinds[name] == "image":
                self._channels[name] = CHANNELS[feeds[name]] if name in feeds else self._assembly.image(name)
            elif kinds[name] in _SOUNDS:
                samples = min(max(round((numbers(fields.get("max")) or [0])[0]), 0), MOST_SAMPLES)
                self._channels[name] = Channel("sound", f"{_SOUNDS[kinds[name]]}:{samples or USUAL_SAMPLES}")
            elif kinds[name] == "cube":
                self._add_cube(name)
            elif found := knob(name, kinds[name], fields):
                self._offers[name] = found.declaration
                self._variables.append(found.variable)
                self._assembly.parameter(found.uniform, found.controls)
            elif name in self._words:
                raise ValueError(f"the input '{name}' has the unknown TYPE '{string(fields.get('type'))}'")
            else:
                self._assembly.warn(f"the input '{name}' is left out, since its TYPE is unknown")

    def add_imports(self, header: Fields) -> None:
        for name, fields in _table(header, "IMPORTED"):
            if name in self._words and isinstance(fields.get("path"), list):
                self._add_cube(name)
            elif self._words & {name, *_sizes(name)}:
                media = stock.picture(string(fields.get("path")), f"'{name}'", self._assembly)
                # A picture that came from Shadertoy tiles, as it did there.
                tiles = isinstance(media, Noise) or name.startswith("iChannel")
                self._channels[name] = replace(
                    self._assembly.image(name, media), wrap="repeat" if tiles else "clamp"
                )

    def add_buffers(self, header: Fields) -> list[str | None]:
        """Returns the target of each pass."""
        passes = records(header, "PASSES") or [{}]
        self._assembly.limit(len(passes))
        targets = [string(fields.get("target")) or None for fields in passes]
        buffers = {
            name: {**fields, "persistent": True} for name, fields in _table(header, "PERSISTENT_BUFFERS")
        }
        for name, fields in zip(targets, passes, strict=True):
            if name:
                buffers[name] = buffers.get(name, {}) | {key: each for key, each in fields.items() if each}
        for name, fields in buffers.items():
            size = None
            if "width" in fields or "height" in fields:
                width, height = (
                    string(fields.get(side)) or f"${side.upper()}" for side in ("width", "height")
                )
                size = Sizing(
                    width, height, tuple(each for each in self._variables if each.name in width + height)
                )
                try:
                    size.check()
                except ValueError as error:
                    raise ValueError(f"for the buffer '{name}', {error}") from None
            self._assembly.buffers[name] = Buffer(
                is_set(fields.get("persistent")), is_set(fields.get("float")), size
            )
            self._channels[name] = Channel("buffer", name)
        return targets

    def add_leftovers(self, source: Source) -> None:
        """The channels that a conversion from Shadertoy forgot."""
        for name in sorted(
            source.words.intersection(NAMES) - {*self._channels, *self._offers, *source.taken}
        ):
            self._channels[name] = replace(self._assembly.image(name), wrap="repeat")

    def lower(self, source: Source, stage: Stage) -> Pass:
        offers = {**prelude("isf", "shadertoy", "viewers"), **stage.offers, **self._offers}
        for name in self._channels:
            offers |= _sizes(name)
        own = own_uniforms(source, self._assembly, {*offers, *self._channels})
        stage = replace(
            stage,
            offers=offers | own.offers,
            spellings=_VERSION_1,
            feedback=any(buffer.persistent for buffer in self._assembly.buffers.values()),
            solid=any("vj_Cube" in each for each in self._offers.values()) and not stage.is_vertex,
            edits=tuple(webgl.float_returns(source)),
        )
        return Pass(*self._assembly.code(source, stage, own.channels | self._channels))

    def _add_cube(self, name: str) -> None:
        self._offers[name] = CUBE.format(name)
        self._assembly.warn(f"vj has no cube maps, so '{name}' shows a plain sky")


def _feeds(images: list[str], header: Fields) -> dict[str, str]:
    if {"startImage", "endImage"} <= set(images):
        return {"startImage": "outgoing", "endImage": "incoming"}
    if "inputImage" in images:
        return {"inputImage": "source"}
    return {} if "generator" in str(header.get("categories")).lower() else dict.fromkeys(images[:1], "source")


def _sizes(image: str) -> dict[str, str]:
    """What the first hosts declared beside each image, and shaders came to use."""
    return {
        f"_{image}_imgSize": f"vec2 _{image}_imgSize = IMG_SIZE({image});",
        f"_{image}_imgRect": f"vec4 _{image}_imgRect = vec4(0.0, 0.0, IMG_SIZE({image}));",
        f"_{image}_flip": f"const bool _{image}_flip = false;",
    }


def _named(entries: list[Fields], what: str) -> Iterator[tuple[str, Fields]]:
    for fields in entries:
        if name := string(fields.get("name")):
            yield name, fields
        elif fields:
            raise ValueError(f"{what} has no NAME")


def _table(header: Fields, key: str) -> Iterator[tuple[str, Fields]]:
    """Written as an object, as a list of objects with a NAME, or as a list of names."""
    table = header.get(key.lower())
    if isinstance(table, dict):
        return ((name, record(fields)) for name, fields in table.items())
    if isinstance(table, list) and all(isinstance(name, str) for name in table):
        return ((name, {}) for name in table)
    return _named(records(header, key), f"an entry of {key}")
