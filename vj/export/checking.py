"""Loads, compiles and draws a user's file, to find what is wrong with it before the night."""

import re
from collections.abc import Iterator
from pathlib import Path

from vj.audio.decode import Decoder
from vj.engine.track import Track, unheard
from vj.files.config import Config, ConfigFile, load_config
from vj.files.document import Document
from vj.files.library import Library
from vj.files.places import SHADER_SUFFIXES, SHOW_SUFFIX
from vj.files.reading import Reading
from vj.files.scene import bare_scene, load_scene
from vj.files.show import ShowFile
from vj.glsl.plain import lower
from vj.model.plan import FramePlan, LayerPlan, Mix, Picture, Still
from vj.model.problem import Failure, Problem, failure
from vj.model.scene import Scene
from vj.model.show import DEMO_TRACK, Repertoire
from vj.model.sound import RATE
from vj.perform.performance import Performance
from vj.perform.uniforms import transition_draw
from vj.render.renderer import Renderer

POSITION_S = 1.0


def checkable(path: Path) -> Iterator[Path]:
    """A folder's shaders, scenes and shows. Includes are checked through the shaders that use them."""
    if not path.is_dir():
        yield path
        return
    for file in sorted(path.rglob("*")):
        if any(part.startswith(".") for part in file.relative_to(path).parts) or not file.is_file():
            continue
        suffix = file.suffix.lower()
        if suffix in (".toml", *SHADER_SUFFIXES) and (
            suffix != ".glsl" or re.search(rb"\bmain\s*\(", file.read_bytes())
        ):
            yield file


def problems_of(path: Path, renderer: Renderer, config: Config) -> list[Problem]:
    try:
        scenes = list(_scenes(path, renderer, config))
        for scene in scenes:
            _draw(scene, renderer)
    except Failure as error:
        return list(error.problems)
    return list(dict.fromkeys(warning for scene in scenes for warning in scene.shader.warnings))


def _scenes(path: Path, renderer: Renderer, config: Config) -> Iterator[Scene]:
    if path.suffix.lower() in SHADER_SUFFIXES:
        yield bare_scene(lower(path, Reading()))
        return
    if path.suffix.lower() != ".toml":
        raise failure("this is no shader, scene, show or config" if path.exists() else "no such file", path)
    keys = Document.read(path, Reading()).data.keys()
    if path.name.lower().endswith(SHOW_SUFFIX) or keys & ShowFile.model_fields.keys():
        repertoire = Library([path], (), (), config, renderer.programs.get).repertoire()
        show = repertoire.show(path)
        if show.track and show.track != DEMO_TRACK:
            Decoder(show.track, RATE)
        yield from (repertoire.scenes[scene] for scene in show.scenes)
    elif path.name == "config.toml" or keys & ConfigFile.model_fields.keys():
        load_config(path)
    else:
        yield load_scene(path, Reading())


def _draw(scene: Scene, renderer: Renderer) -> None:
    repertoire = Repertoire({scene.path: scene}, {}, chosen=(scene.path,))
    moment, score = Track(Path(), None, unheard(POSITION_S)).listen(repertoire, POSITION_S)
    if scene.shader.is_transition:
        picture: Picture = Mix(Still(0), Still(0), transition_draw(scene.shader, 0.5, moment, (0, 0)))
        plan = FramePlan((LayerPlan(1, picture),), moment.spectrum, moment.waveform)
    else:
        plan = Performance(score, moment).plan(moment)
    renderer.draw(plan).pixels()
