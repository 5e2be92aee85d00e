"""Bare `vj`."""

import os
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.play import play
from vj.cli.terminal import say


def demo(
    context: typer.Context,
    size: options.Size = None,
    screen: options.Screen = None,
    fullscreen: options.Fullscreen = False,
    no_console: options.NoConsole = False,
    no_flash_limit: options.NoFlashLimit = False,
    config_file: options.ConfigFile = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        say(f"vj {metadata.version('vj')}")
        raise typer.Exit
    if context.invoked_subcommand:
        if size or screen or fullscreen or config_file:
            raise typer.BadParameter(f"write the flags after '{context.invoked_subcommand}'")
        return
    from vj.files.places import DEMO_SHOW

    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        _write_sheet(DEMO_SHOW, config_file)
    else:
        play(
            [DEMO_SHOW],
            repeat=True,
            size=size,
            screen=screen,
            fullscreen=fullscreen,
            no_console=no_console,
            no_flash_limit=no_flash_limit,
            config_file=config_file,
        )


def _write_sheet(show: Path, config_file: Path | None) -> None:
    from vj.export.images import save_image
    from vj.export.sheet import CELL, contact_sheet
    from vj.export.stills import Stills, offline_renderer
    from vj.files.config import load_config
    from vj.files.request import Request

    names = (Path(f"vj-demo-{number}.png" if number > 1 else "vj-demo.png") for number in count(1))
    path = next(name for name in names if not os.path.lexists(name)).absolute()
    save_image(contact_sheet(Stills(offline_renderer(CELL), Request([show]), load_config(config_file))), path)
    say(f"There is no display, so here is a contact sheet of the demo: {path}")
