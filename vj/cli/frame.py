"""`vj frame`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.model.position import Position
lazy from vj.export.images import check_destination, save_image
lazy from vj.export.stills import Stills, offline_renderer
lazy from vj.files.config import load_config
lazy from vj.files.request import Request


def frame(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="PNG", help="Also .jpg or .webp.")],
    track: Annotated[
        Path | None, typer.Argument(metavar="[TRACK|SHOW]", help="With none: silence, at 120 BPM.")
    ] = None,
    at: Annotated[Position | None, options.position_option("The place in the music")] = None,
    scene: options.Scenes = None,
    effect: options.Effects = None,
    settings: options.Settings = None,
    take: options.Take = None,
    size: options.Size = None,
    force: options.Force = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Save the picture at one place in the music."""
    check_destination(output, force)
    config = load_config(config_file)
    request = Request([track] if track else [], scene or (), settings or (), effect or (), take)
    stills = Stills(offline_renderer(size or config.picture.size), request, config)
    save_image(stills.at(stills.seconds(at or Position(0))), output)
