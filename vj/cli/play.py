"""`vj play`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.model.position import Position
from vj.model.problem import failure


def play(
    tracks: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[TRACK|FOLDER|SHOW]...", help="Also M3U lists. With none, the demo's track."),
    ] = None,
    scene: options.Scenes = None,
    effect: options.Effects = None,
    settings: options.Settings = None,
    start: Annotated[Position | None, options.position_option("Where to start")] = None,
    loop: Annotated[
        tuple[str, str] | None, typer.Option(metavar="POS POS", help="Repeat this range.")
    ] = None,
    repeat: Annotated[bool, typer.Option("--repeat", help="Go round the list for ever.")] = False,
    paused: Annotated[bool, typer.Option("--paused", help="Start paused.")] = False,
    click: Annotated[bool, typer.Option("--click", help="Hear a click on each beat.")] = False,
    device: options.Device = None,
    size: options.Size = None,
    screen: options.Screen = None,
    fullscreen: options.Fullscreen = False,
    no_console: options.NoConsole = False,
    no_flash_limit: options.NoFlashLimit = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Play tracks and shows, with the picture in sync."""
    import time

    from vj.audio.choice import Choice
    from vj.audio.speaker import Speaker
    from vj.engine.crate import Crate
    from vj.files.config import load_config
    from vj.files.playlist import is_show, playlist
    from vj.files.request import Request
    from vj.model.show import DEMO_TRACK
    from vj.render import use_display

    span = [options.position(end) for end in loop or ()]
    entries, config = playlist(tracks or [DEMO_TRACK]), load_config(config_file)
    # The other processes start first, and get ready while this one opens the window.
    speaker = Speaker(Choice(device or config.audio.output, bool(device)), config.audio.buffer_ms / 1000)
    crate = Crate(entries, repeat or not tracks, config.cache.limit_gb)
    if not is_show(entries[0]):
        crate.get(0)

    use_display()
    from vj.cli.house import House, leave
    from vj.engine.playback import Playback
    from vj.engine.step import Engine
    from vj.model.control import Action

    house = House(config, size, screen, fullscreen, not no_console, not no_flash_limit)
    library = house.load(Request(entries, scene or (), settings or (), effect or ()))
    repertoire = library.repertoire()
    if silent := [entry for entry in entries if not repertoire.show(entry).track]:
        raise failure('this show names no track: add track = "song.flac"', silent[0])
    playback = Playback(crate, speaker, repertoire, config.audio.offset_ms / 1000)
    playback.begin_at(start, span)
    playback.apply(Action("tempo/click", click))
    house.run(
        library,
        Engine(playback, repertoire, config, time.perf_counter(), playback),
        lambda: playback.apply(Action("transport/playing", not paused)),
        playback,
    )
    playback.close()
    leave()
