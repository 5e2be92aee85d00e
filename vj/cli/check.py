"""`vj check`."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
lazy from rich.console import Console
lazy from rich.progress import MofNCompleteColumn, Progress

from vj.cli import options
from vj.cli.reports import print_verdict
from vj.cli.terminal import say
from vj.model.problem import failure
lazy from vj.export.inspection import checkable, inspect

QUIET_ABOVE = 40
"""Of more files than this, only those with a problem are listed."""


def check(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of them.")],
    as_json: options.Json = False,
    timeout: Annotated[float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="For each file.")] = 30,
    size: options.Size = None,
    config_file: options.ConfigFile = None,
) -> None:
    """Load, compile and draw shaders, scenes, shows and configs."""
    files = [file for path in paths for file in checkable(path)]
    if not files:
        raise failure("there is no shader, scene or show in it", paths[0])
    verdicts: Counter[str] = Counter()
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True, highlight=False),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    ) as progress:
        results = zip(files, inspect(files, size or (96, 54), config_file, timeout), strict=True)
        for file, problems in progress.track(results, len(files), description="Checking"):
            verdict = (
                "FAILED"
                if any(each.severity == "error" for each in problems)
                else "warned"
                if problems
                else "ok"
            )
            verdicts[verdict] += 1
            if as_json:
                print_verdict(file, problems)
            elif problems or len(files) <= QUIET_ABOVE:
                say("\n  ".join([f"{verdict:6}  {file}", *map(str, problems)]))
    if len(files) > 1 and not as_json:
        drawn = len(files) - verdicts["FAILED"]
        say(f"{drawn} of {len(files)} work ({verdicts['warned']} with warnings), {verdicts['FAILED']} failed")
    raise typer.Exit(bool(verdicts["FAILED"]))
