"""`vj devices`."""

from vj.cli.terminal import say, say_table
from vj.model.problem import warn


def devices() -> None:
    """List the sound devices, MIDI ports and screens."""
    for title, rows in (*_sound(), ("MIDI inputs", _midi()), ("Screens", _screens())):
        say(title)
        say_table(rows or [["none"]], "  ")


def _sound() -> list[tuple[str, list[list[str]]]]:
    from vj.control.ports import hushed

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
                    f"{each.channels} channels",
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
    import rtmidi

    from vj.control.ports import Ports

    return [[name, rtmidi.get_api_display_name(api)] for api, name in Ports().names()]


def _screens() -> list[list[str]]:
    from vj.render import use_display

    use_display()
    from vj.ui.window import screens

    return [[str(number), f"{screen.width}x{screen.height}"] for number, screen in enumerate(screens(), 1)]
