"""`vj new`."""

import shlex
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.terminal import say
from vj.model.problem import failure
lazy from vj.export.stills import Stills, offline_renderer
lazy from vj.files.config import load_config
lazy from vj.files.request import Request
lazy from vj.files.saving import refuse_to_overwrite, save_text
lazy from vj.files.starters import scene_starter, shader_starter, show_starter
lazy from vj.model.position import clock_text
lazy from vj.model.show import DEMO_TRACK, Show


class Kind(StrEnum):
    SHADER = "shader"
    SCENE = "scene"
    SHOW = "show"


SUFFIXES = {Kind.SHADER: ".frag", Kind.SCENE: ".toml", Kind.SHOW: ".show.toml"}


def new(
    kind: Annotated[Kind, typer.Argument(metavar="shader|scene|show")],
    name: str,
    track: Annotated[
        Path | None, typer.Option(help="For a show: write out the autopilot's set for it.")
    ] = None,
    shader: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="For a scene: its shader.")] = None,
    scene: options.Scenes = None,
    force: options.Force = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Write a shader, a scene or a show to start from."""
    if (kind != Kind.SHOW and (track or scene)) or (kind != Kind.SCENE and shader):
        raise typer.BadParameter("--track and --scene are for a show, and --shader is for a scene")
    stem = name.removesuffix(SUFFIXES[kind]).removesuffix(".toml")
    if not Path(stem).name or stem.endswith("/") or Path(stem + SUFFIXES[kind]).name == "config.toml":
        raise failure(f"'{name}' is no name for a {kind}")
    path = Path(stem + SUFFIXES[kind])
    refuse_to_overwrite(path, force)
    if kind == Kind.SHOW:
        text = _show(path, track, scene or [], config_file)
    else:
        text = shader_starter() if kind == Kind.SHADER else scene_starter(path, shader)
    save_text(path, text)
    command = f"vj play {'--scene ' * (kind != Kind.SHOW)}{shlex.quote(str(path))}"
    say(f"Wrote {path}. It reloads as you save it:\n  {command}")


def _show(path: Path, track: Path | None, scenes: list[str], config_file: Path | None) -> str:
    track = track or DEMO_TRACK
    stills = Stills(offline_renderer((1, 1)), Request([track], scenes), load_config(config_file))
    structure, cues = stills.track.structure, stills.track.autopilot(stills.repertoire, Show())
    starts = [structure.grid.seconds(cue.at) for cue in cues]
    remarks = [f"{clock_text(start)}, {structure.section_at(start + 0.001).kind}" for start in starts]
    return show_starter(Show(track, tuple(cues), structure.grid), path.absolute().parent, remarks)
