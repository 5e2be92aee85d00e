"""`vj analyze`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.reports import print_json, print_verdict
from vj.cli.terminal import printable, say, say_table
from vj.model.position import clock_text
from vj.model.problem import Failure
lazy from vj.audio.tape import Tape
lazy from vj.engine.causal import hear_causally
lazy from vj.engine.prepare import analysed, decoded, reel_of, warn_of_damage
lazy from vj.engine.track import Track
lazy from vj.export.images import check_destination, save_image
lazy from vj.export.plot import plot
lazy from vj.files.cache import trim
lazy from vj.files.config import Config, load_config
lazy from vj.files.playlist import playlist
lazy from vj.model.structure import Structure


def analyze(
    tracks: Annotated[list[Path], typer.Argument(metavar="TRACK...", help="Also folders and M3U lists.")],
    as_json: options.Json = False,
    causal: Annotated[
        bool, typer.Option("--causal", help="Hear it block by block, as `vj live` would.")
    ] = False,
    plot: Annotated[
        Path | None, typer.Option(metavar="PNG", help="Draw waveform, bands, grid and sections.")
    ] = None,
    force: options.Force = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Find the tempo, beats and sections of tracks."""
    if plot:
        if len(playlist(tracks)) > 1:
            raise typer.BadParameter("it draws one track", param_hint="--plot")
        check_destination(plot, force)
    config, failed, waiting = load_config(config_file), False, tracks[::-1]
    while waiting:
        track = waiting.pop()
        try:
            if (entries := playlist([track])) != (track,):
                waiting += reversed(entries)
            else:
                (_print_facts if as_json else _print_summary)(track, _structure(track, causal, plot, config))
        except Failure as error:
            failed = True
            print_verdict(track, error.problems) if as_json else error.report()
    raise typer.Exit(failed)


def _structure(track: Path, causal: bool, plot_file: Path | None, config: Config) -> Structure:
    tape = Tape(reel_of(track))
    if causal:
        warn_of_damage(decoded(track), track)
        trim(config.cache.limit_gb * 1e9, [reel_of(track).stem])
        structure = hear_causally(tape)
    else:
        structure = Track(track, tape, analysed(track, config.cache.limit_gb)).structure
    if plot_file:
        title, features = (
            f"{printable(track.name)}: {structure.grid}",
            analysed(track, config.cache.limit_gb).features,
        )
        save_image(plot(title, tape, features, structure), plot_file)
    tape.close()
    return structure


def _print_facts(track: Path, structure: Structure) -> None:
    grid = structure.grid
    inside = {
        index: round(max(beat, 0), 6) for index, beat in enumerate(grid.beats) if beat <= structure.duration
    }
    print_json(
        track,
        duration=round(structure.duration, 6),
        bpm=grid.bpm and round(grid.bpm, 4),
        beats=list(inside.values()),
        downbeats=[inside[index] for index in grid.downbeats if index in inside],
        phrases=[round(phrase, 6) for phrase in structure.phrases if grid.has_beat],
        sections=[{"start": round(section.start, 6), "kind": section.kind} for section in structure.sections],
    )


def _print_summary(track: Path, structure: Structure) -> None:

    grid = structure.grid
    say(f"{track}\n  {clock_text(structure.duration)} long, {grid}")
    bars = [max(round(grid.bar_ruler.count(section.start).value), 0) + 1 for section in structure.sections]
    rows = zip(structure.sections, bars, strict=True)
    say_table(((clock_text(each.start), f"bar {bar}" * grid.has_beat, each.kind) for each, bar in rows), "  ")
