"""A scene, drawn out of sight: that finds its faults, and has the driver ready for it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from vj.engine.lifeline import lifeline
from vj.engine.track import Track, unheard
from vj.model.plan import Chain, Draw, FramePlan, LayerPlan, Mix
from vj.model.scene import Scene
from vj.model.show import Repertoire
from vj.perform.draws import scene_draws
from vj.perform.panel import Panel
from vj.render.renderer import Renderer

POSITION_S = 1.0
SHARED = {"mouse": (0.0, 0.0), "master_palette": (0.0,)}


def compile_only(renderer: Renderer, scene: Scene) -> None:
    """Finds all that a user can get wrong, in much less time than drawing takes. Raises Failure."""
    with lifeline.trying(scene.path):
        for draw in _draws(scene):
            for step in draw.shader.passes:
                renderer.programs.get(draw.shader, step)
            for texture in draw.textures.values():
                renderer.prepare(texture)


def rehearse(renderer: Renderer, scene: Scene) -> None:
    """In each way that it may come to be drawn, as a driver may compile again for each. Raises Failure."""
    with lifeline.trying(scene.path):
        for plan in _plans(scene):
            renderer.rehearse(plan)


def trial(renderer: Renderer, scene: Scene) -> None:
    """Once, with its real uniforms. Raises Failure."""
    for plan in islice(_plans(scene), 1):
        renderer.draw(plan).pixels()


def _draws(scene: Scene) -> tuple[Draw, ...]:
    """With every effect on."""
    mixes = {stage.mix_key for stage in scene.stages}
    controls = {
        key: replace(each, default=1) if key in mixes else each for key, each in scene.controls.items()
    }
    moment, score = Track(Path(), None, unheard(POSITION_S)).listen(Repertoire({}, {}), POSITION_S)
    panel = Panel()
    panel.load(controls, {key: score.curve([key], control) for key, control in controls.items()})
    return scene_draws(replace(scene, controls=controls, modulations={}), panel, moment, SHARED)


def _plans(scene: Scene) -> Iterator[FramePlan]:
    if not (draws := _draws(scene)):
        return
    half_mixed = tuple(replace(draw, mix=0.5) if draw.name else draw for draw in draws)
    for variant in (draws, half_mixed, draws[:1]) if draws[-1].name else (draws,):
        if draws[0].name:
            yield FramePlan((), variant)
        else:
            chain = Chain(scene.path, variant)
            picture = Mix(chain, chain, draws[0]) if draws[0].shader.is_transition else chain
            yield FramePlan((LayerPlan(1, picture, opacity=0.5),))
