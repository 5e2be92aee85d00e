"""`vj scenes`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.cli.terminal import say, say_table
from vj.model.problem import failure, reporting
lazy from vj.export.catalogue import Audition, show_of
lazy from vj.export.catalogue_sheet import CELL, MOST_SCENES, catalogue_sheet
lazy from vj.export.images import check_destination, save_image
lazy from vj.export.stills import offline_renderer
lazy from vj.files.config import load_config
lazy from vj.files.places import stock_effects, stock_scenes, stock_transitions, user_folder
lazy from vj.files.reading import Reading
lazy from vj.files.request import Request
lazy from vj.files.scene import load_scene
lazy from vj.model.show import DEMO_TRACK


def scenes(
    track: Annotated[
        Path | None,
        typer.Argument(metavar="[TRACK|SHOW]", help="The sheet's music. With none: the demo track."),
    ] = None,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw each scene in a breakdown, a build and a drop."),
    ] = None,
    scene: options.Scenes = None,
    force: options.Force = False,
    config_file: options.ConfigFile = None,
) -> None:
    """List the scenes, with the numbers that launch them, and the effects and transitions."""
    if track and not sheet:
        raise typer.BadParameter("a track is for --sheet")
    chosen = tuple(Request(scenes=scene or ()).chosen())
    if sheet:
        _write_sheet(sheet, track, chosen, force, config_file)
    else:
        _list(chosen)


def _list(chosen: tuple[Path, ...]) -> None:
    rows = [["", "scene", "energy", "tags", "knobs"]]
    for path in chosen or stock_scenes():
        with reporting():
            scene = load_scene(path, Reading())
            about = f"{scene.energy:g}", ", ".join(scene.tags), " ".join(scene.knobs)
            rows.append([str(len(rows)), scene.name, *about])
    say_table(rows)
    say()
    for title, paths in (("Effects", stock_effects()), ("Transitions", stock_transitions())):
        say(f"{title}: {', '.join(path.stem for path in paths)}")
    say(f"\nYour own config.toml, scenes/ and shaders/ go in {user_folder()}")


def _write_sheet(
    path: Path, track: Path | None, chosen: tuple[Path, ...], force: bool, config_file: Path | None
) -> None:
    check_destination(path, force)
    config, renderer = load_config(config_file), offline_renderer(CELL)
    show = show_of(track or DEMO_TRACK, renderer, config)
    pool = chosen or show.own_pool or stock_scenes()
    if len(pool) > MOST_SCENES:
        raise failure(f"there are {len(pool)} scenes, and a sheet holds {MOST_SCENES}", path)
    audition = Audition(renderer, show, config)
    if not (entries := list(audition.entries(pool))):
        raise failure("there is no scene to draw", path)
    save_image(catalogue_sheet(entries, audition.structure), path)
    say(f"Wrote {path}, with {len(entries)} scene{'s' * (len(entries) > 1)}.")
