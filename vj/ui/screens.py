"""The screens, by number and by name."""

import pyglet
from pyglet.display.base import Screen

from vj.model.problem import failure, suggestion


def screens() -> list[Screen]:
    """None without a display. On X11 asking probes the hardware, which can cost a frame."""
    try:
        return list(pyglet.display.get_display().get_screens())
    except Exception:  # each platform has its own kind
        return []


def name_of(screen: Screen) -> str:
    return str(screen.get_monitor_name())


def find_screen(wanted: str, among: list[Screen]) -> Screen:
    """By its number from 1, or by part of its name. With neither, the main one. Raises Failure."""
    if not among:
        raise failure("there is no display to open a window on; `vj frame` and `vj render` draw without one")
    if not wanted:
        return pyglet.display.get_display().get_default_screen()
    names = [name_of(screen) for screen in among]
    if wanted.isdecimal():
        found = among[int(wanted) - 1 : int(wanted)] if int(wanted) else []
    else:
        found = sorted(
            (screen for screen in among if wanted.casefold() in name_of(screen).casefold()),
            key=lambda screen: len(name_of(screen)),
        )
    if not found:
        listed = ", ".join(f"{number} ({name})" for number, name in enumerate(names, 1))
        raise failure(f"there is no screen {wanted}{suggestion(wanted, names) or f': there are {listed}'}")
    return found[0]


def lasting_name(screen: Screen, among: list[Screen]) -> str:
    """Its name, which outlasts a change of numbers, unless two screens share it."""
    names = [name_of(each) for each in among]
    places = [(each.x, each.y) for each in among]
    return (
        name_of(screen) if names.count(name_of(screen)) == 1 else str(places.index((screen.x, screen.y)) + 1)
    )


def holds(screen: Screen, x: float, y: float) -> bool:
    return bool(screen.x <= x < screen.x + screen.width and screen.y <= y < screen.y + screen.height)


def centred(screen: Screen, width: int, height: int) -> tuple[int, int]:
    return screen.x + max(screen.width - width, 0) // 2, screen.y + max(screen.height - height, 0) // 2
