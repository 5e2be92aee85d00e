"""`vj play`."""

from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options
from vj.model.position import Position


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
    record: Annotated[
        Path | None, typer.Option(metavar="TAKE", help="Record what you play. With --take, an overdub of it.")
    ] = None,
    take: options.Take = None,
    force: options.Force = False,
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
    from vj.engine.keepsakes import lasting_config, lasting_entries, leave_entries
    from vj.engine.lifeline import lifeline
    from vj.engine.prepare import analysed
    from vj.engine.takes import admit, check_destination, reopen_take
    from vj.files.config import load_config
    from vj.files.playlist import is_show, playlist
    from vj.files.request import Request
    from vj.model.show import DEMO_TRACK
    from vj.render import use_display

    span = [options.position(end) for end in loop or ()]
    entries = lasting_entries(lambda: playlist(tracks or ([] if take else [DEMO_TRACK])))
    state = lifeline.state
    if state.get("take") and entries:
        # A take is for the first entry, so the list goes on from there.
        first = entries.index(Path(state["entry"])) if Path(state["entry"]) in entries else 0
        entries = (*entries[first:], *entries[:first] * repeat)
    request = Request(entries, scene or (), settings or (), effect or (), take)
    if record and not state:
        check_destination(record, request, force)
    config = lasting_config(lambda: load_config(config_file))
    replayed, request, config = reopen_take(request, config, state.get("take"))
    entries = tuple(request.entries)
    if not state:
        leave_entries(entries := playlist(entries))
    # The other processes start first, and get ready while this one opens the window.
    speaker = Speaker(
        Choice(device or config.audio.output, bool(device and not state)), config.audio.buffer_ms / 1000
    )
    crate = Crate(entries, repeat or not (tracks or take or record), config.cache.limit_gb)
    slot = entries.index(Path(state["entry"])) if state and Path(state["entry"]) in entries else 0
    if not (record or is_show(entries[slot])):
        crate.get(slot)

    use_display()
    from vj.cli.house import House
    from vj.engine.deck import Deck
    from vj.engine.playback import Playback
    from vj.engine.recovery import resume_playback
    from vj.engine.step import Engine
    from vj.model.address import RECORD
    from vj.model.control import Action

    house = House(config, size, screen, fullscreen, not no_console, not no_flash_limit)
    library = house.load(request)
    admit(replayed, library, request, config)
    repertoire = library.repertoire()
    sounds = [repertoire.track(entry) for entry in entries]
    if record:
        # A replay has the whole analysis from its first frame, so the pass must have it too.
        analysed(sounds[0], config.cache.limit_gb)
    playback = Playback(crate, speaker, repertoire, config.audio.offset_ms / 1000, slot)
    deck = Deck(lambda: playback.loading.track, request, replayed)
    deck.thread()
    if state:
        resume_playback(playback, state)
        paused = paused if state["playing"] is None else not state["playing"]
        deck.apply(Action(RECORD, state["recording"]))
    else:
        playback.begin_at(start, span)
    if record and state.get("recording", True):
        deck.record(record, force and not state)
    playback.apply(Action("tempo/click", state.get("click", click)))
    house.run(
        library,
        Engine(playback, repertoire, config, time.perf_counter(), playback, deck),
        lambda: playback.apply(Action("transport/playing", not paused)),
        playback,
    )
    deck.close()
    playback.close()
    house.leave()
