"""Single steps: one shader through its passes, or one picture onto another.

Each returns a target from the shelf, which the caller gives back.
"""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

import pyglet.gl as gl

from vj.model.address import BLENDS
from vj.model.media import Size
from vj.model.plan import Draw
from vj.model.problem import blaming
from vj.model.shader import Channel, Uniforms
from vj.render.memory import Memory
from vj.render.programs import Programs
from vj.render.stretch import stretch_onto
from vj.render.surfaces import COLOUR, FLOATS, Shelf, Target, Texture
from vj.render.uploads import Projector, Uploads, sampler


class Painted(NamedTuple):
    target: Target
    has_alpha: bool = False


class _Inputs:
    """What one shader can read while it goes through its passes."""

    def __init__(
        self, draw: Draw, feeds: Mapping[str, Painted], memory: Memory | None, shelf: Shelf, size: Size
    ) -> None:
        self.draw, self.feeds = draw, feeds
        self.memory = memory if draw.shader.has_feedback else None
        self._shelf, self._size = shelf, size
        self._scratch: dict[str, Target] = {}

    def fresh(self, name: str) -> Target:
        """A pass always writes a fresh target, so that it can read the buffer that it replaces."""
        buffer = self.draw.shader.buffers[name]
        return self._shelf.take(
            self._size_of(name), FLOATS if buffer.floating or buffer.persistent else COLOUR
        )

    def read(self, name: str) -> Target:
        found = (self.memory and self.memory.read((self.draw.name, name))) or self._scratch.get(name)
        if not found:
            found = self._scratch[name] = self.fresh(name)
            found.clear()
        elif self.memory and found.size != self._size_of(name):
            self._shelf.give(self._scratch.get(name))
            found = self._scratch[name] = stretch_onto(found, self.fresh(name))
        return found

    def write(self, name: str, target: Target) -> None:
        if self.memory and self.draw.shader.buffers[name].persistent:
            self.memory.write((self.draw.name, name), target)
        else:
            self._shelf.give(self._scratch.get(name))
            self._scratch[name] = target

    def release(self) -> None:
        self._shelf.give(*self._scratch.values())

    def _size_of(self, name: str) -> Size:
        size = self.draw.shader.buffers[name].size
        return size(self._size, self.draw.uniforms) if size else self._size


class Painter:
    def __init__(self, programs: Programs, projector: Projector, size: Size) -> None:
        self.size, self.shelf = size, Shelf()
        self.waits = True
        """For a clip's exact frame."""
        self.sets_uniforms = True
        """A warm-up must not, as the drawing thread may be using the same program."""
        self.blaming: Callable[[Path | None], AbstractContextManager[None]] = blaming
        """Goes round the drawing of each scene, effect and transition."""
        self._programs, self.uploads = programs, Uploads(projector)

    def shade(
        self, draw: Draw, feeds: Mapping[str, Painted], memory: Memory | None, premultiply: bool
    ) -> Painted:
        """A picture's last step premultiplies its alpha. Until then it is straight, as filters expect."""
        premultiply &= draw.has_alpha
        stand_ins = {name: self._stand_in(draw, name) for name in draw.shader.feeds if name not in feeds}
        inputs = _Inputs(draw, {**feeds, **stand_ins}, memory, self.shelf, self.size)
        passes = draw.shader.passes
        for index, step in enumerate(passes):
            if step.target:
                self._run(inputs, index, result := inputs.fresh(step.target))
                inputs.write(step.target, result)
        if not (buffered := passes[-1].target):
            self._run(
                inputs, len(passes) - 1, result := self.shelf.take(self.size), premultiply and draw.mix == 1
            )
        output = result
        if draw.mix < 1 or (buffered and premultiply):
            wet = Painted(result, draw.has_alpha)
            output = self._mixed(feeds.get("source", wet), wet, draw.mix, premultiply)
            if not buffered:
                self.shelf.give(result)
        elif buffered:
            output = self.copy(result)
        inputs.release()
        for each in stand_ins.values():
            self.shelf.give(each.target)
        return Painted(output, draw.has_alpha)

    def blend(self, base: Target | None, top: Painted, mode: str, opacity: float) -> Target:
        """With no base, over black."""
        uniforms = {
            "mode": BLENDS.index(mode),
            "opacity": opacity,
            "has_base": bool(base),
            "has_alpha": top.has_alpha,
        }
        textures = {"base": base or top.target, "top": top.target}
        return self._own("blend", textures, {name: (value,) for name, value in uniforms.items()})

    def copy(self, target: Target, size: Size | None = None) -> Target:
        return stretch_onto(target, self.shelf.take(size or self.size))

    def black(self) -> Target:
        target = self.shelf.take(self.size)
        target.clear()
        return target

    def _stand_in(self, draw: Draw, feed: str) -> Painted:
        """Stretched to the picture's size, since filters look up their source by `gl_FragCoord`."""
        texture = self.uploads.texture(feed, draw.textures["feed", feed], self.waits)
        uniforms = {"resolution": self.size, "dry_alpha": (1,), "share": (0,), "premultiply": (0,)}
        return Painted(self._own("crossfade", {"dry": texture, "wet": texture}, uniforms), True)

    def _mixed(self, dry: Painted, wet: Painted, share: float, premultiply: bool) -> Target:
        flags = {
            "dry_alpha": dry.has_alpha,
            "wet_alpha": wet.has_alpha,
            "premultiply": premultiply,
            "share": share,
        }
        uniforms: Uniforms = {"resolution": self.size, **{name: (value,) for name, value in flags.items()}}
        return self._own("crossfade", {"dry": dry.target, "wet": wet.target}, uniforms)

    def _own(self, shader: str, textures: Mapping[str, Texture], uniforms: Uniforms) -> Target:
        target = self.shelf.take(self.size)
        target.aim()
        self._programs.own(shader).draw(uniforms if self.sets_uniforms else {}, **textures)
        return target

    def _run(self, inputs: _Inputs, index: int, target: Target, premultiply: bool = False) -> None:
        shader, uniforms = inputs.draw.shader, dict(inputs.draw.uniforms)
        program = self._programs.get(shader, shader.passes[index])
        for uniform, unit in program.units.items():
            self._bind(inputs, shader.passes[index].channels.get(uniform), unit)
        drawn = {"resolution": target.size, "picture_size": self.size, "pass": (index,)}
        if inputs.memory:
            drawn["tick"] = (inputs.memory.ages.get(inputs.draw.name, 0),)
        for name, meaning in shader.sized:
            if meaning in drawn:
                uniforms[name] = drawn[meaning]
            elif meaning == "mouse":
                uniforms[name] = uniforms[name][0] * self.size[0], uniforms[name][1] * self.size[1]
        if program.discards:
            target.clear()
        target.aim()
        if premultiply:
            gl.glEnable(gl.GL_BLEND)
            gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE, gl.GL_ZERO)
        program.draw(uniforms if self.sets_uniforms else {})
        if premultiply:
            gl.glDisable(gl.GL_BLEND)

    def _bind(self, inputs: _Inputs, channel: Channel | None, unit: int) -> None:
        if not channel:
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            gl.glBindTexture(gl.GL_TEXTURE_2D, 0)
            return
        texture: Texture
        if feed := inputs.feeds[channel.name] if channel.kind == "feed" else None:
            texture = feed.target
        elif channel.kind == "buffer":
            texture = inputs.read(channel.name)
        else:
            texture = self.uploads.texture(
                channel.name, inputs.draw.textures[channel.kind, channel.name], self.waits
            )
        texture.bind(unit, opaque=bool(feed and not feed.has_alpha), mipmaps=channel.filter == "mipmap")
        gl.glBindSampler(unit, sampler(channel.filter, channel.wrap))
