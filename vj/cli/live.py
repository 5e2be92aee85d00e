"""`vj live`."""

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from vj.cli import options


class BeatSource(StrEnum):
    AUDIO = "audio"
    MIDI = "midi"
    LINK = "link"


def live(
    show: Annotated[Path | None, typer.Argument(help="Use its scenes, but not its cue times.")] = None,
    scene: options.Scenes = None,
    effect: options.Effects = None,
    settings: options.Settings = None,
    device: options.Device = None,
    channels: Annotated[
        str | None, typer.Option(metavar="3,4", help="The input's channel pair, or one.")
    ] = None,
    beat: Annotated[BeatSource | None, typer.Option(help="Where the beat comes from.")] = None,
    size: options.Size = None,
    screen: options.Screen = None,
    fullscreen: options.Fullscreen = False,
    no_console: options.NoConsole = False,
    no_flash_limit: options.NoFlashLimit = False,
    config_file: options.ConfigFile = None,
) -> None:
    """Follow a sound input, such as a line from the DJ's mixer."""
    import time

    from vj.audio.choice import Choice
    from vj.engine.keepsakes import lasting_config
    from vj.engine.lifeline import lifeline
    from vj.engine.microphone import Microphone
    from vj.files.config import load_config
    from vj.files.playlist import is_show
    from vj.files.request import Request
    from vj.model.problem import failure
    from vj.render import use_display

    if channels and not re.fullmatch(r"[1-9]\d*(\s*[,/-]\s*[1-9]\d*)?", channels):
        raise typer.BadParameter("write a pair like 3,4, counted from 1", param_hint="--channels")
    if show and not is_show(show):
        raise failure("`vj live` takes a show; `vj play` plays a track", show)
    if is_show(entry := Path(lifeline.state.get("entry", ""))):
        show = entry
    config = lasting_config(lambda: load_config(config_file))
    pair = [int(number) for number in re.findall(r"\d+", channels or "")] or config.audio.channels
    microphone = Microphone(
        Choice(device or config.audio.input, bool((device or channels) and not lifeline.state)), pair
    )

    use_display()
    from vj.cli.house import House
    from vj.control.link import LinkBeat
    from vj.control.midi_clock import MidiClock
    from vj.engine.live import Live
    from vj.engine.step import Engine
    from vj.ui.status import show_status

    source = beat.value if beat else config.live.beat
    clock = MidiClock() if source == "midi" else None
    keeper = LinkBeat() if source == "link" else clock
    house = House(config, size, screen, fullscreen, not no_console, not no_flash_limit)
    library = house.load(Request([show] if show else [], scene or (), settings or (), effect or ()))
    if microphone.process.is_required:
        microphone.process.wait_until_open()
    music = Live(microphone, show, keeper.tempo if keeper else None, config.audio.offset_ms / 1000)
    engine = Engine(music, library.repertoire(), config, time.perf_counter(), music)
    house.run(library, engine, lambda: show_status(music, source), music, clock)
    house.leave()
