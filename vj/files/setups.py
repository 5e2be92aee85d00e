"""The flags that a take was played with: kept relative to it, and given again for its replay."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from vj.files.config import Config
from vj.files.places import EFFECT, MEDIA, MEDIA_SUFFIXES, SCENE, Kind, relative_to, written_name
from vj.files.playlist import is_show
from vj.files.request import Request
from vj.model.problem import failure
from vj.model.take import Setup, Take


def found_flags(setup: Setup, folder: Path) -> Setup:
    """With each name made the whole path that it means in this folder. Raises ValueError."""

    def found(kind: Kind, name: str) -> str:
        try:
            return str(kind.find(name, folder))
        except ValueError:
            if kind is SCENE and name and relative_to(folder, name).is_dir():
                return str(relative_to(folder, name))
            raise

    return _renamed(setup, found)


def flags_of(request: Request) -> Setup:
    """Raises Failure."""
    flags = Setup(None, "", None, tuple(request.scenes), tuple(request.effects), tuple(request.settings))
    try:
        return found_flags(flags, Path.cwd())
    except ValueError as error:
        raise failure(str(error)) from None


def written_flags(setup: Setup, folder: Path) -> Setup:
    return _renamed(setup, lambda kind, path: written_name(kind, Path(path), folder))


def replaying(take: Take, request: Request, config: Config) -> tuple[Request, Config]:
    """What loads all that the take needs, bar its scenes. The request's own flags come on top.

    Raises Failure.
    """
    setup, given, entries = take.setup, flags_of(request), list(request.entries)
    if not entries and not (setup.show or setup.track):
        raise failure("it names no track, so name one before --take", take.path)
    if setup.show and not (entries and is_show(entries[0])):
        if not setup.show.is_file():
            raise failure(f"it was played over the show {setup.show}, which is not there", take.path)
        entries[:1] = [setup.show]
    elif setup.track and not entries:
        entries = [setup.track]
    transitions = list(dict.fromkeys([*config.autopilot.transitions, *take.transitions]))
    return (
        Request(
            entries,
            (*setup.scenes, *given.scenes),
            (*(flag for flag in setup.settings if flag not in given.settings), *given.settings),
            (*setup.effects, *given.effects),
            request.take,
        ),
        replace(config, autopilot=config.autopilot.model_copy(update={"transitions": transitions})),
    )


def _renamed(setup: Setup, rename: Callable[[Kind, str], str]) -> Setup:
    def setting(flag: str) -> str:
        name, _, value = (part.strip() for part in flag.partition("="))
        if name.endswith("/scene"):
            return f"{name}={rename(SCENE, value)}"
        return f"{name}={rename(MEDIA, value)}" if value.lower().endswith(MEDIA_SUFFIXES) else flag

    return replace(
        setup,
        scenes=tuple(dict.fromkeys(rename(SCENE, name) for name in setup.scenes)),
        effects=tuple(dict.fromkeys(rename(EFFECT, name) for name in setup.effects)),
        settings=tuple(map(setting, setup.settings)),
    )
