"""What a shader is given at one moment: its uniforms and its textures."""

import math
from collections.abc import Callable, Mapping

from vj.model.media import Card, Clip, Glimpse, Media, Pixels
from vj.model.moment import Moment
from vj.model.plan import Draw, Feedback
from vj.model.scene import Scene, Stage
from vj.model.shader import TICKS_A_SECOND, ShaderSpec, Uniforms, tick_at
from vj.perform import modulation
from vj.perform.panel import Panel
from vj.perform.textures import sound_texture

Shared = Mapping[str, tuple[float, ...]]
"""The built-ins that the master's controls fill."""
_Moving = tuple[str, Callable[[Scene, Panel, str, Moment], float], list[str]]
"""A uniform, how its components are read, and their keys."""


def scene_draws(scene: Scene, panel: Panel, moment: Moment, shared: Shared) -> tuple[Draw, ...]:
    """An effect with a mix of 0 is left out."""
    if not scene.stages:
        return ()
    draws, has_alpha = [], False
    # A transition that stands as a scene goes there and back in two bars.
    given = _given(moment, shared, 1 - abs(moment.bar.value % 2 - 1))
    for stage in scene.stages:
        mix = _setting(scene, panel, stage.mix_key, moment) if stage.effect else 1
        if not mix:
            continue
        resting, moving = panel.memo.get(stage.effect) or _sort_inputs(scene, stage, panel, moment)
        uniforms = _built_ins(stage.shader, given)
        uniforms.update(resting)
        for uniform, read, keys in moving:
            uniforms[uniform] = tuple([read(scene, panel, key, moment) for key in keys])
        has_alpha &= not stage.shader.covers
        has_alpha |= stage.shader.has_alpha if stage.effect or scene.alpha is None else scene.alpha
        textures = _textures(stage.shader, stage.images, moment)
        draws.append(Draw(stage.shader, uniforms, textures, has_alpha, stage.effect, mix))
    return tuple(draws)


def transition_draw(shader: ShaderSpec, progress: float, moment: Moment, shared: Shared) -> Draw:
    """A transition's parameters stand at their defaults."""
    uniforms = _built_ins(shader, _given(moment, shared, progress))
    for each in shader.inputs:
        scale = moment.position if each.integral else 1
        uniforms[each.uniform] = tuple(shader.controls[key].default * scale for key in each.keys)
    return Draw(shader, uniforms, _textures(shader, shader.images, moment))


def has_feedback(scene: Scene, panel: Panel, moment: Moment) -> bool:
    for stage in scene.stages:
        if stage.shader.has_feedback and (not stage.effect or _setting(scene, panel, stage.mix_key, moment)):
            return True
    return False


def feedback[Subject](
    scene: Scene, since: float, tick: int, recall: Callable[[int], Subject]
) -> Feedback[Subject]:
    """`since` is the position at which the scene came on."""
    own = [stage.memory for stage in scene.stages if stage.shader.has_feedback]
    seconds = scene.memory if scene.memory is not None or None in own else sum(filter(None, own))
    memory = None if seconds is None else math.ceil(seconds * TICKS_A_SECOND)
    return Feedback(tick, tick_at(since), memory, tuple(stage.shader for stage in scene.stages), recall)


def _given(moment: Moment, shared: Shared, progress: float) -> Uniforms:
    return {**moment.uniforms, **shared, "progress": (progress,), "tick": (tick_at(moment.position),)}


def _built_ins(shader: ShaderSpec, given: Uniforms) -> dict[str, tuple[float, ...]]:
    """Those that are left out are the renderer's."""
    return {uniform: given[name] for uniform, name in shader.built_ins.items() if name in given}


def _sort_inputs(scene: Scene, stage: Stage, panel: Panel, moment: Moment) -> tuple[Uniforms, list[_Moving]]:
    """Most uniforms rest from frame to frame, and need not be worked out in each."""
    resting: dict[str, tuple[float, ...]] = {}
    moving: list[_Moving] = []
    for each in stage.shader.inputs:
        keys = [stage.key(key) for key in each.keys]
        if not each.integral and all(key in panel.resting and key not in scene.modulations for key in keys):
            resting[each.uniform] = tuple(_setting(scene, panel, key, moment) for key in keys)
        else:
            moving.append((each.uniform, _phase if each.integral else _setting, keys))
    panel.memo[stage.effect] = resting, moving
    return resting, moving


def _textures(
    shader: ShaderSpec, images: Mapping[str, Media], moment: Moment
) -> dict[tuple[str, str], Pixels | Glimpse]:
    textures: dict[tuple[str, str], Pixels | Glimpse] = {}
    for kind, name in shader.channels:
        if kind == "sound":
            textures[kind, name] = sound_texture(name, moment)
        elif kind != "buffer":
            media = images.get(name) or Card(name == "incoming")
            textures[kind, name] = Glimpse(media, _clip_time(media, moment) if isinstance(media, Clip) else 0)
    return textures


def _clip_time(clip: Clip, moment: Moment) -> float:
    return modulation.cycle(clip.beats, moment).value if clip.beats else moment.position * clip.speed


def _setting(scene: Scene, panel: Panel, key: str, moment: Moment) -> float:
    by = scene.modulations.get(key)
    return scene.controls[key].fit(panel.value(key, moment) + (modulation.value(by, moment) if by else 0))


def _phase(scene: Scene, panel: Panel, key: str, moment: Moment) -> float:
    by = scene.modulations.get(key)
    return panel.integral(key, moment) + (modulation.total(by, moment) if by else 0)
