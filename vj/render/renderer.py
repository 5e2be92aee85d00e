"""Draws frame plans, in the context that is current when it is made."""

from pyglet import gl

from vj.model.moment import SPECTRUM_BANDS, WAVEFORM_SAMPLES
from vj.model.plan import Draw, FramePlan, LayerPlan, Mix, Picture, Still
from vj.model.shader import TEXTURES, ShaderSpec
from vj.render.overlay import Overlay
from vj.render.program import bind_empty_vertex_array
from vj.render.programs import Programs
from vj.render.surfaces import LEVELS, SAMPLES, Box, Size, Target, Texture

_UNITS = {name: unit for unit, name in enumerate(TEXTURES, 1)}


class Renderer:
    def __init__(self, programs: Programs, size: Size) -> None:
        bind_empty_vertex_array()
        self.programs, self.size, self.overlay = programs, size, Overlay()
        self._spectrum = Texture((SPECTRUM_BANDS, 1), LEVELS)
        self._waveform = Texture((WAVEFORM_SAMPLES, 1), SAMPLES)
        self._targets: dict[tuple[object, ...], Target] = {}
        self._stills: dict[int, Still] = {}
        self._layers: tuple[LayerPlan, ...] = ()

    def draw(self, plan: FramePlan) -> Target:
        """One opaque layer at full brightness costs one pass."""
        if not (plan.frozen and self._layers and self._targets):
            self._layers = plan.layers
            for layer in plan.layers:
                self._keep_still(layer.number, layer.picture)
                self._paint(layer.picture, (layer.number,), plan)
        if len(self._layers) == 1 and self._layers[0].opacity == plan.brightness == 1:
            return self._target(self._layers[0].number)
        master = self._target("master")
        master.clear()
        for layer in self._layers if plan.brightness else ():
            tint = (plan.brightness, plan.brightness, plan.brightness, layer.opacity)
            self.overlay.draw(self._target(layer.number), Box(0, 0, *self.size), tint, own_alpha=False)
        return master

    def warm_up(self, shader: ShaderSpec) -> None:
        """Compile it, and draw it once: drivers put off most of the work until then. Raises Failure."""
        program = self.programs.get(shader)
        sides, target = [self._target(side) for side in ("outgoing", "incoming")], self._target("warm-up")
        for unit, texture in zip(_UNITS.values(), [self._spectrum, self._waveform, *sides], strict=True):
            texture.bind(unit)
        target.aim()
        program.draw({})
        gl.glFinish()

    def resize(self, size: Size) -> None:
        if size != self.size:
            for target in self._targets.values():
                target.delete()
            self.size, self._targets = size, {}

    def _target(self, *key: object) -> Target:
        if key not in self._targets:
            self._targets[key] = Target(self.size)
        return self._targets[key]

    def _keep_still(self, layer: int, picture: Picture) -> None:
        still = picture.outgoing if isinstance(picture, Mix) else picture
        if isinstance(still, Still) and self._stills.get(layer) != still:
            self._stills[layer], last = still, self._target(layer)
            self._target(layer, "still").aim()
            last.blit(Box(0, 0, *self.size))

    def _paint(self, picture: Picture, key: tuple[object, ...], plan: FramePlan) -> Target:
        target = self._target(*key)
        if isinstance(picture, Still):
            still = self._target(key[0], "still")
            target.aim()
            still.blit(Box(0, 0, *self.size))
        elif isinstance(picture, Mix):
            outgoing = self._paint(picture.outgoing, (*key, "outgoing"), plan)
            incoming = self._paint(picture.incoming, (*key, "incoming"), plan)
            outgoing.bind(_UNITS["outgoing"])
            incoming.bind(_UNITS["incoming"])
            self._pass(picture.transition, target, plan)
        else:
            self._pass(picture, target, plan)
        return target

    def _pass(self, draw: Draw, target: Target, plan: FramePlan) -> None:
        program, uniforms = self.programs.get(draw.shader), dict(draw.uniforms)
        for name, meaning in draw.shader.built_ins.items():
            if meaning == "resolution":
                uniforms[name] = self.size
            elif meaning == "mouse":
                uniforms[name] = uniforms[name][0] * self.size[0], uniforms[name][1] * self.size[1]
            elif meaning == "spectrum":
                self._spectrum.fill(_UNITS[meaning], plan.spectrum)
            elif meaning == "waveform":
                self._waveform.fill(_UNITS[meaning], plan.waveform)
        if "discard" in draw.shader.source:
            # Or the pixels that it skips would keep an earlier frame.
            target.clear()
        target.aim()
        program.draw(uniforms)
