"""The values of a shader's uniforms at one moment."""

from vj.model.moment import Moment
from vj.model.plan import Draw
from vj.model.scene import Scene
from vj.model.shader import TEXTURES, ShaderSpec
from vj.perform import modulation
from vj.perform.panel import Panel

Mouse = tuple[float, float]


def scene_draw(scene: Scene, panel: Panel, moment: Moment, mouse: Mouse) -> Draw:
    uniforms = _built_ins(scene.shader, moment, {"mouse": mouse})
    for each in scene.shader.inputs:
        read = _phase if each.integral else _setting
        uniforms[each.uniform] = tuple(read(scene, panel, key, moment) for key in each.keys)
    return Draw(scene.shader, uniforms)


def transition_draw(shader: ShaderSpec, progress: float, moment: Moment, mouse: Mouse) -> Draw:
    """A transition's parameters stand at their defaults."""
    uniforms = _built_ins(shader, moment, {"mouse": mouse, "progress": (progress,)})
    for each in shader.inputs:
        scale = moment.position if each.integral else 1
        uniforms[each.uniform] = tuple(shader.controls[key].default * scale for key in each.keys)
    return Draw(shader, uniforms)


def _built_ins(
    shader: ShaderSpec, moment: Moment, given: dict[str, tuple[float, ...]]
) -> dict[str, tuple[float, ...]]:
    return {
        uniform: given.get(name) or (moment.number(name),)
        for uniform, name in shader.built_ins.items()
        if name != "resolution" and name not in TEXTURES
    }


def _setting(scene: Scene, panel: Panel, key: str, moment: Moment) -> float:
    by = scene.modulations.get(key)
    return scene.controls[key].fit(panel.value(key, moment) + (modulation.value(by, moment) if by else 0))


def _phase(scene: Scene, panel: Panel, key: str, moment: Moment) -> float:
    by = scene.modulations.get(key)
    return panel.integral(key, moment) + (modulation.total(by, moment) if by else 0)
