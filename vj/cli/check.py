"""`vj check`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.reports import print_verdict
from vj.cli.terminal import say
from vj.model.problem import failure, log


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of them.")],
    as_json: options.Json = False,
    size: options.Size = None,
    config_file: options.ConfigFile = None,
) -> None:
    """Load, compile and draw shaders, scenes, shows and configs."""
    from vj.export.checking import checkable, problems_of
    from vj.export.stills import offline_renderer
    from vj.files.config import load_config

    files = [file for path in paths for file in checkable(path)]
    if not files:
        raise failure("there is no shader, scene or show in it", paths[0])
    config, renderer, broken = load_config(config_file), offline_renderer(size or (160, 90)), 0
    # Each file's warnings are printed with its verdict.
    log.setLevel(logging.ERROR)
    for file in files:
        problems = problems_of(file, renderer, config)
        is_broken = any(problem.severity == "error" for problem in problems)
        broken += is_broken
        if as_json:
            print_verdict(file, problems)
        else:
            say("\n  ".join([f"{'FAILED' if is_broken else 'ok':6}  {file}", *map(str, problems)]))
    if len(files) > 1 and not as_json:
        say(f"{len(files) - broken} of {len(files)} are fine")
    raise typer.Exit(bool(broken))
