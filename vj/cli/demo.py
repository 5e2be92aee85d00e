"""Bare `vj`."""

import os
import sys
from fractions import Fraction
from pathlib import Path
from typing import Annotated
lazy from importlib import metadata

import typer

from vj.cli import options
from vj.cli.play import play
from vj.cli.render import render
from vj.cli.terminal import say
from vj.model.position import Position
lazy from vj.files.places import DEMO_SHOW
lazy from vj.files.saving import free_name

TASTE, TASTE_SIZE = (Position(14, "bar"), Position(20, "bar")), (480, 270)
"""The end of the first build and the drop, small enough to be quick with no graphics card."""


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
        say(f"vj {metadata.version('vj')}")
        raise typer.Exit
    if context.invoked_subcommand:
        if size or screen or fullscreen or config_file:
            raise typer.BadParameter(f"write the flags after '{context.invoked_subcommand}'")
        return
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        say("There is no display, so a stretch of the demo goes into a video.")
        render(
            DEMO_SHOW,
            free_name(Path("vj-demo.mp4")),
            size=size or TASTE_SIZE,
            fps=Fraction(30),
            start=TASTE[0],
            end=TASTE[1],
            preset="veryfast",
            no_flash_limit=no_flash_limit,
            config_file=config_file,
        )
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
