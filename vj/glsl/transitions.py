"""gl-transitions: a function `transition`, of the place in the picture."""

from vj.glsl.assembly import Assembly
from vj.glsl.core import Stage
from vj.glsl.includes import Source
from vj.glsl.plain import last_pass
from vj.glsl.prelude import prelude
from vj.glsl.uniforms import CHANNELS, own_uniforms
from vj.model.shader import ShaderSpec


def lower(source: Source, assembly: Assembly) -> ShaderSpec:
    offers = prelude("transitions")
    own = own_uniforms(source, assembly, offers)
    channels = own.channels | {f"vj_{feed}": CHANNELS[feed] for feed in ("outgoing", "incoming")}
    stage = Stage({**offers, **own.offers}, entry="{colour} = transition(vj_uv());")
    return assembly.spec([last_pass(source, stage, channels, assembly)], has_alpha=True)
