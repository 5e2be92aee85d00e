"""`vj devices`."""

import contextlib
import time
from collections.abc import Generator
from pathlib import Path
from typing import Annotated

import typer
lazy import rtmidi

from vj.cli import options
from vj.cli.terminal import say, say_table
from vj.control.ports import Event, Ports
from vj.model.midi import MidiMap, plain
from vj.model.problem import warn
lazy from vj.control.hub import Scanner, hushed
lazy from vj.control.layout import Layout, decode
lazy from vj.files.config import load_config
lazy from vj.files.profiles import Profiles
lazy from vj.render import use_display

POLL_S = 0.01


def devices(
    watch: Annotated[bool, typer.Option("--watch", help="Show incoming MIDI and where it goes.")] = False,
    config: options.ConfigFile = None,
) -> None:
    """List the sound devices, MIDI ports and screens."""
    if watch:
        with contextlib.suppress(KeyboardInterrupt):
            _watch(config)
        return
    for title, rows in (*_sound(), ("MIDI inputs", _midi()), ("Screens", _screens())):
        say(title)
        say_table(rows or [["none"]], "  ")


def midi_events() -> Generator[list[Event]]:
    """What has come, a hundred times a second."""
    with contextlib.closing(Ports()) as ports:
        while True:
            time.sleep(POLL_S)
            yield ports.poll(time.perf_counter())


def _watch(config: Path | None) -> None:
    maps, profiles, layouts = load_config(config).midi, Profiles(), {}
    say("Watching MIDI. Ctrl+C stops.")
    for events in midi_events():
        for what, port, data, _ in events:
            if what == "plugged":
                layouts[port] = Layout(port, maps, profile := profiles.find(plain(port)))
                say(f"{plain(port)}  {profile.name if profile else 'no profile'}")
            elif decoded := decode(data):
                source, amount = decoded
                found = dict.fromkeys(
                    m for shifted in (False, True) for m in layouts[port].find(source, shifted)
                )
                say(f"{plain(port)}  {source} = {amount}  ->  {', '.join(map(_target, found)) or 'nothing'}")
            elif data:
                say(f"{plain(port)}  {bytes(data).hex(' ')}")


def _target(each: MidiMap) -> str:
    sends = "" if each.value is None else f" = {each.value:{'' if isinstance(each.value, str) else 'g'}}"
    return "with shift " * each.shift + each.to + sends


def _sound() -> list[tuple[str, list[list[str]]]]:
    try:
        with hushed():
            from vj.audio.devices import list_devices
    except OSError as error:
        warn(str(error))
        return []
    return [
        (
            title,
            [
                [
                    each.name,
                    each.api,
                    f"{each.channels} channel{'s' * (each.channels != 1)}",
                    f"{each.rate} Hz",
                    "default" * each.is_default,
                ]
                for each in found
            ],
        )
        for title, found in (
            ("Sound outputs", list_devices("output")),
            ("Sound inputs", list_devices("input")),
        )
    ]


def _midi() -> list[list[str]]:
    return [[name, rtmidi.get_api_display_name(api)] for name, api in Scanner().inputs().items()]


def _screens() -> list[list[str]]:
    use_display()
    from vj.ui.screens import name_of, screens

    return [
        [str(number), name_of(screen), f"{screen.width}x{screen.height}"]
        for number, screen in enumerate(screens(), 1)
    ]
