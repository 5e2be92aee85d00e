"""The list of commands."""

import sys

import typer

from vj.cli import (
    addresses,
    analyze,
    check,
    demo,
    devices,
    frame,
    grid,
    learn,
    live,
    new,
    play,
    render,
    scenes,
)
from vj.cli.terminal import start_logging
from vj.model.problem import Failure

app = typer.Typer(
    help="Audio-reactive visuals. With no command, plays the demo. The visuals can flash.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.callback(invoke_without_command=True)(demo.demo)
for command in (
    play.play,
    live.live,
    render.render,
    frame.frame,
    analyze.analyze,
    grid.grid,
    check.check,
    new.new,
    devices.devices,
    learn.learn,
    scenes.scenes,
    addresses.addresses,
):
    app.command()(command)


def run() -> None:
    start_logging()
    try:
        app(prog_name="vj")
    except Failure as error:
        error.report()
        sys.exit(1)
