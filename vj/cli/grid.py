"""`vj grid`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.terminal import say
from vj.model.position import Position, past_the_end
lazy from vj.engine.prepare import analysed
lazy from vj.engine.track import Track
lazy from vj.files.config import load_config
lazy from vj.files.grid import save_correction
lazy from vj.perform.corrections import corrected


def grid(
    track: Path,
    reset: Annotated[bool, typer.Option("--reset", help="Drop every correction first.")] = False,
    bpm: Annotated[float | None, typer.Option(min=30, max=400, help="Set a steady tempo.")] = None,
    double: Annotated[bool, typer.Option("--double", help="Double the tempo.")] = False,
    halve: Annotated[bool, typer.Option("--halve", help="Halve the tempo.")] = False,
    shift: Annotated[bool, typer.Option("--shift", help="Move the beats by half a beat.")] = False,
    nudge: Annotated[int, typer.Option(metavar="MS", min=-2000, max=2000, help="Move the beats later.")] = 0,
    downbeat: Annotated[
        Position | None, options.position_option("The beat nearest to this starts a bar")
    ] = None,
    config_file: options.ConfigFile = None,
) -> None:
    """Correct a track's beat grid. The correction is kept for that track."""
    analysis = analysed(track, load_config(config_file).cache.limit_gb)
    before = analysis.structure.grid if reset else Track(track, None, analysis).structure.grid
    position = before.seconds(downbeat or Position(1, "bar"))
    if downbeat and position > analysis.structure.duration:
        raise past_the_end(downbeat, analysis.structure.duration, track)
    steps = {"bpm": bpm, "double": double, "halve": halve, "shift": shift, "nudge": nudge / 1000}
    after = before
    # The downbeat is marked before the tempo is halved about it, and again once the beats have moved.
    for correction, value in (("downbeat", bool(downbeat)), *steps.items(), ("downbeat", bool(downbeat))):
        if value:
            after = corrected(after, correction, value, position, analysis.structure.duration)
    if reset or after is not before:
        save_correction(analysis.fingerprint, track, None if after is before else after)
    say(f"{track}: {after}")
