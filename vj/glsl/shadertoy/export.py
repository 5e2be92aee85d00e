"""A whole shader as JSON: Common, the buffers and the image, with what each channel reads."""

import re
from dataclasses import dataclass, replace

from vj.glsl import stock
from vj.glsl.assembly import Assembly
from vj.glsl.fields import Fields, is_set, parsed, record, records, string
from vj.glsl.includes import Source, expand
from vj.glsl.isf.sizes import Sizing
from vj.glsl.shadertoy.stages import MUSIC, Binding, channels_read, sampled, stage
from vj.glsl.uniforms import CHANNELS
from vj.model.media import Media, Noise, Photo
from vj.model.problem import failure
from vj.model.shader import Buffer, Channel, Pass, ShaderSpec

_NOTHING = "nothing"
"""A buffer that no pass writes."""


@dataclass(frozen=True)
class _Tab:
    """A pass, as the site's editor shows it."""

    name: str
    kind: str
    code: str
    inputs: dict[str, Fields]
    output: str
    """The id by which inputs name it."""


def lower(text: str, assembly: Assembly) -> ShaderSpec:
    try:
        tabs = _tabs(parsed(text, "the Shadertoy export", assembly.path), assembly)
        return assembly.spec(_Wiring(tabs, assembly).passes())
    except ValueError as error:
        raise failure(str(error), assembly.path) from None


def _tabs(export: object, assembly: Assembly) -> list[_Tab]:
    """The API wraps a shader in `Shader`, and the site in a list."""
    shaders = record(export).get("shaders", export)
    if isinstance(shaders, list) and len(shaders) > 1:
        assembly.warn(f"it holds {len(shaders)} shaders, and only the first is used")
    shader = record(shaders[0] if isinstance(shaders, list) and shaders else export)
    passes = records(record(shader.get("shader")) or shader, "renderpass")
    assembly.limit(len(passes))
    tabs: list[_Tab] = []
    for fields in passes:
        kind, code = string(fields.get("type")).lower(), fields.get("code")
        name = string(fields.get("name")).replace("Buf ", "Buffer ")
        if name in ("", "none", *(tab.name for tab in tabs)):
            name = kind.title() + f" {len(tabs) + 1}" * (kind == "buffer")
        inputs = {f"iChannel{string(each.get('channel'))}": each for each in records(fields, "inputs")}
        output = "".join(string(each.get("id")) for each in records(fields, "outputs")[:1])
        tabs.append(_Tab(name, kind, code if isinstance(code, str) else "", inputs, output))
    return tabs


class _Wiring:
    def __init__(self, tabs: list[_Tab], assembly: Assembly) -> None:
        images = [tab for tab in tabs if tab.kind == "image"]
        if not images:
            raise ValueError("this is no Shadertoy export: it has no image pass in a 'renderpass'")
        self._assembly, self._tabs, self._image = assembly, tabs, images[0]
        self._writers = {tab.output: tab for tab in tabs if tab.kind in ("buffer", "cubemap")}
        self._common = [self._source(tab) for tab in tabs if tab.kind == "common"]

    def passes(self) -> list[Pass]:
        wired = self._wired()
        order = [tab.name for tab in self._tabs if tab.kind == "buffer" and tab.name in wired]
        reads = [
            {
                each.name
                for each in wired[name][1].values()
                if isinstance(each, Channel) and each.kind == "buffer"
            }
            for name in order
        ]
        for index, name in enumerate(order):
            late = any(name in each for each in reads[: index + 1])
            self._assembly.buffers[name] = Buffer(persistent=late, floating=True)
        for tab in self._tabs:
            if tab.kind in ("sound", "cubemap"):
                self._assembly.warn(f"the {tab.kind} pass '{tab.name}' is left out")
        return [self._pass(*wired[name], name) for name in order] + [
            self._pass(*wired[self._image.name], None)
        ]

    def _wired(self) -> dict[str, tuple[Source, dict[str, Binding]]]:
        """Only the passes that the picture depends on."""
        wired: dict[str, tuple[Source, dict[str, Binding]]] = {}
        waiting = [self._image]
        while waiting:
            if (tab := waiting.pop()).name not in wired:
                source = self._source(tab)
                for common in self._common:
                    source = common.then(source)
                read = channels_read(source)
                wired[tab.name] = source, {name: self._binding(tab, name) for name in read}
                waiting += filter(None, (self._writer(tab.inputs.get(name, {})) for name in read))
        return wired

    def _source(self, tab: _Tab) -> Source:
        return expand(self._assembly.path, tab.code, self._assembly.reader, tab.name, long_comments=True)

    def _writer(self, fields: Fields) -> _Tab | None:
        return self._writers.get(string(fields.get("id"))) if _kind(fields) in ("buffer", "cubemap") else None

    def _binding(self, tab: _Tab, name: str) -> Binding:
        fields = tab.inputs.get(name, {})
        kind, writer, sampler = _kind(fields), self._writer(fields), record(fields.get("sampler"))
        where = f"{name} of {tab.name}"
        if writer and writer.kind == "cubemap":
            raise ValueError(f"{where} reads the cube map pass '{writer.name}', which vj cannot run")
        if kind == "cubemap":
            self._assembly.warn(f"vj has no cube maps, so {where} shows a plain sky")
            return "cube"
        if writer:
            channel = Channel("buffer", writer.name)
        elif kind in ("music", "musicstream", "mic"):
            channel = MUSIC
        elif kind in ("webcam", "video"):
            self._assembly.warn(
                f"{where} read a {kind}, so the shader is an effect, and reads its input there"
            )
            channel = CHANNELS["source"]
        elif kind in ("texture", "volume"):
            file = string(fields.get("src") or fields.get("filepath"))
            media = _turned(stock.picture(file, where, self._assembly), is_set(sampler.get("vflip", True)))
            key = name if tab is self._image else re.sub(r"\W", "", f"{tab.name}_{name}")
            channel = self._assembly.image(key, media or (Noise(32, depth=32) if kind == "volume" else None))
        else:
            if kind not in ("", "keyboard", "buffer"):
                self._assembly.warn(f"vj does not know the input '{kind}', so {where} reads 0")
            self._assembly.buffers[_NOTHING] = Buffer(size=Sizing("1", "1", ()))
            return Channel("buffer", _NOTHING)
        return sampled(channel, map(string, sampler.values()))

    def _pass(self, source: Source, bindings: dict[str, Binding], target: str | None) -> Pass:
        volumes = any(_kind(each) == "volume" for tab in self._tabs for each in tab.inputs.values())
        around, channels = stage(source, bindings, self._assembly, volumes)
        feedback = bool(target and self._assembly.buffers[target].persistent)
        return Pass(*self._assembly.code(source, replace(around, feedback=feedback), channels), target)


def _turned(media: Media | None, vflip: bool) -> Media | None:
    """Without `vflip`, the site has a file's top row at the bottom. Noise is made that way round."""
    if isinstance(media, Photo):
        return replace(media, upside_down=not vflip)
    return replace(media, flipped=vflip) if isinstance(media, Noise) and media.depth == 1 else media


def _kind(fields: Fields) -> str:
    return string(fields.get("ctype") or fields.get("type")).lower()
