"""Code copied from the site, where a comment such as `// iChannel0 = noise` says what a channel reads."""

import re
from dataclasses import replace

from vj.glsl.assembly import Assembly
from vj.glsl.includes import expand
from vj.glsl.plain import last_pass
from vj.glsl.shadertoy.stages import MUSIC, Binding, channels_read, sampled, stage
from vj.glsl.uniforms import CHANNELS
from vj.model.media import Noise
from vj.model.problem import failure
from vj.model.shader import ShaderSpec

_NOISE = {"noise": Noise(256), "volume": Noise(32, depth=32)}
_CHANNELS = CHANNELS | {"audio": MUSIC}
_BINDING = re.compile(
    rf"""//[ \t]*(iChannel[0-3])[ \t]*=[ \t]*
         (?:"(?P<file>[^"\n]+)"|(?P<word>{"|".join((*_NOISE, *_CHANNELS, "cube"))})\b)(?P<settings>.*)""",
    re.VERBOSE,
)


def lower(text: str, assembly: Assembly) -> ShaderSpec:
    source = expand(assembly.path, text, assembly.reader, long_comments=True)
    comments = {found[1]: found for found in _BINDING.finditer(source.commented)}
    bindings: dict[str, Binding] = {}
    for name in channels_read(source):
        if name in comments:
            try:
                bindings[name] = _bound(comments[name], assembly)
            except ValueError as error:
                raise failure(str(error), *source.place(comments[name].start())) from None
        else:
            bindings[name] = replace(assembly.image(name), filter="mipmap", wrap="repeat")
            assembly.warn(
                f"{name} is a test card unless a scene sets it, or a comment like // {name} = noise"
            )
    volumes = any(found["word"] == "volume" for found in comments.values())
    return assembly.spec([last_pass(source, *stage(source, bindings, assembly, volumes), assembly)])


def _bound(comment: re.Match[str], assembly: Assembly) -> Binding:
    """Raises ValueError if a file is missing."""
    name, word = comment[1], comment["word"]
    if word == "cube":
        return "cube"
    if word in _CHANNELS:
        channel = _CHANNELS[word]
    else:
        media = _NOISE[word] if word else assembly.reader.media(comment["file"], assembly.path)
        channel = replace(assembly.image(name, media), filter="mipmap", wrap="repeat")
    return sampled(channel, comment["settings"].replace(",", " ").split())
