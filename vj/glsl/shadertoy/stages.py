"""What surrounds a `mainImage`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from vj.glsl.assembly import Assembly
from vj.glsl.core import CUBE, Stage
from vj.glsl.includes import Source
from vj.glsl.prelude import prelude
from vj.glsl.uniforms import own_uniforms
from vj.model.shader import Channel

NAMES = tuple(f"iChannel{number}" for number in range(4))
MUSIC = Channel("sound", "shadertoy")

type Binding = Channel | Literal["cube"]

_SPELLINGS = {"GL_ES": "GL_core_profile", "gl_FragColor": "frag_colour_vj"}
"""On the site the first is a macro that is always defined, and the second is free for a shader to define."""
_SIZE = re.compile(r"\biChannelResolution\b\s*(?:\[\s*(\d)\s*\])?")


def channels_read(source: Source) -> list[str]:
    """A macro may paste a channel's name together, and then it can be any."""
    sized = {f"iChannel{number}" for number in _SIZE.findall(source.code.text)}
    return [name for name in NAMES if {name, "iChannel"} & (source.words | sized)]


def sampled(channel: Channel, settings: Iterable[str]) -> Channel:
    """With the filter and the wrap that are among the words."""
    for word in settings:
        match word:
            case "nearest" | "linear" | "mipmap":
                channel = replace(channel, filter=word)
            case "clamp" | "repeat":
                channel = replace(channel, wrap=word)
    return channel


def stage(
    source: Source, bindings: Mapping[str, Binding], assembly: Assembly, volumes: bool
) -> tuple[Stage, dict[str, Channel]]:
    channels = {name: each for name, each in bindings.items() if isinstance(each, Channel)}
    cubes = {name: CUBE.format(name) for name in bindings if name not in channels}
    sizes = ", ".join(f"vj_size({name})" if name in channels else "vec3(1.0)" for name in NAMES)
    offers = {
        **prelude("shadertoy"),
        **cubes,
        "iChannelResolution": f"vec3 iChannelResolution[4] = vec3[4]({sizes});",
    }
    own = own_uniforms(source, assembly, {*offers, *NAMES})
    # A macro of this name may rename the function that follows it, to wrap that in another.
    wrapped = len(re.findall(r"\bmainImage\b", source.code.text)) > 1
    entry = "\n#undef mainImage\n" * wrapped + "mainImage({colour}, vj_pixel());"
    solid = volumes or bool(cubes) or bool(source.words & {"samplerCube", "sampler3D"})
    result = Stage(
        offers | own.offers,
        entry=entry,
        solid=solid,
        spellings=_SPELLINGS,
        defines=("HW_PERFORMANCE 1",),
        wanted=frozenset(bindings),
    )
    return result, own.channels | channels
