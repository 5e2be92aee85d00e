"""Loads, compiles and draws a user's file, to find what is wrong with it before the night."""

from collections.abc import Iterator
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from vj.engine.rehearsal import compile_only, trial
from vj.export.stills import offline_renderer
from vj.files.config import Config, ConfigFile, load_config
from vj.files.document import Document
from vj.files.library import Library
from vj.files.places import MEDIA_SUFFIXES, SHADER_SUFFIXES, SHOW_SUFFIX
from vj.files.profiles import ProfileFile
from vj.files.reading import Reading
from vj.files.request import Request
from vj.files.scene import load_scene
from vj.model.media import Size
from vj.model.midi import Rank
from vj.model.problem import Failure, Problem, failure
from vj.model.scene import Scene
from vj.model.show import DEMO_TRACK
from vj.model.sound import RATE
from vj.render.renderer import Renderer

_SHOW_KEYS = {"track", "grid", "scenes", "cue"}


def check_files(pipe: Connection[Any, Any], size: Size, config_file: Path | None) -> None:
    """A worker: answers each path with its list of problems, after an empty one to say that it is ready."""
    config, renderer = load_config(config_file), offline_renderer(size)
    pipe.send([])
    while True:
        pipe.send(_problems(pipe.recv(), renderer, config))


def _problems(path: Path, renderer: Renderer, config: Config) -> list[Problem]:
    try:
        scenes = list(_scenes(path, renderer, config))
        for scene in scenes:
            trial(renderer, scene)
    except Failure as error:
        return list(error.problems)
    return list(
        dict.fromkeys(each for scene in scenes for stage in scene.stages for each in stage.shader.warnings)
    )


def _scenes(path: Path, renderer: Renderer, config: Config) -> Iterator[Scene]:
    if not path.exists():
        raise failure("no such file", path)
    if path.suffix.lower() not in (".toml", *SHADER_SUFFIXES, *MEDIA_SUFFIXES):
        raise failure("this is no shader, scene, show, config, picture or clip", path)
    document = Document.read(path, Reading()) if path.suffix.lower() == ".toml" else Document(path, "", {})
    keys = document.data.keys()
    if path.name.lower().endswith(SHOW_SUFFIX) or keys & _SHOW_KEYS:
        from vj.audio.decode import Decoder

        repertoire = Library(Request([path]), config, partial(compile_only, renderer)).repertoire()
        show = repertoire.show(path)
        if show.track and show.track != DEMO_TRACK:
            Decoder(show.track, RATE)
        yield from (show.master, *(repertoire.scenes[scene] for scene in show.scenes))
    elif "controller" in keys:
        list(document.check(ProfileFile).midi.midi_maps(Rank.PROFILE))
    elif path.name == "config.toml" or keys & ConfigFile.model_fields.keys():
        load_config(path)
    else:
        yield load_scene(path, Reading())
