"""What `--take` and `--record` need before the first frame. Each step raises Failure."""

import contextlib
import os
from dataclasses import replace
from pathlib import Path

from vj.engine.lifeline import lifeline
from vj.engine.prepare import analysed
from vj.files.config import Config
from vj.files.library import Library
from vj.files.playlist import is_show
from vj.files.request import Request
from vj.files.saving import refuse_to_overwrite
from vj.files.setups import replaying
from vj.files.take import load_take
from vj.model.problem import Failure, failure, reporting
from vj.model.take import NO_TAKE, Take


def open_take(request: Request, config: Config) -> tuple[Take, Request, Config]:
    """The request's take, and the request and config that load what it was played with."""
    if not request.take:
        return NO_TAKE, request, config
    take = load_take(request.take)
    if request.entries and not is_show(request.entries[0]):
        _check_sound(take, request.entries[0], config)
        _check_is_heard(take, request.entries[0])
    return take, *replaying(take, request, config)


def reopen_take(request: Request, config: Config, cut_short: str | None) -> tuple[Take, Request, Config]:
    """A take that a crash cut short lies under the next, so that the next holds the whole pass."""
    if cut_short:
        with contextlib.suppress(Failure):
            return open_take(replace(request, take=Path(cut_short)), config)
    if not lifeline.state:
        return open_take(request, config)
    with reporting():
        return open_take(request, config)
    return (
        NO_TAKE,
        replace(request, entries=request.entries or [Path(lifeline.state["entry"])], take=None),
        config,
    )


def admit(take: Take, library: Library, request: Request, config: Config) -> None:
    """Load the take's scenes, and see that it is one of the first entry's track."""
    if take is not NO_TAKE:
        _check_sound(take, library.repertoire().show(request.entries[0]).track, config)
        for path in take.scenes:
            library.invite(path)


def check_destination(path: Path, request: Request, force: bool) -> None:
    for given in filter(None, (request.take, *request.entries)):
        if path.exists() and given.exists() and path.samefile(given):
            raise failure("it is being played, so record to another file", path)
    refuse_to_overwrite(path, force)
    nearest = next(filter(Path.exists, (path, *path.absolute().parents)))
    if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
        raise failure("a take cannot be written there", path)


def _check_is_heard(take: Take, track: Path) -> None:
    """A take's show names its own track. Only a fingerprint says that this one would sound the same."""
    show, played = take.setup.show, take.setup.track
    if show and not take.setup.sound and not (played and played.resolve() == track.resolve()):
        raise failure(
            f"it plays the show {show.name}, so name {track} as that show's track, and not here", take.path
        )


def _check_sound(take: Take, track: Path | None, config: Config) -> None:
    fingerprint = analysed(track, config.cache.limit_gb).fingerprint if track else ""
    if take.setup.sound not in ("", fingerprint):
        played = take.setup.track.name if take.setup.track else "another track"
        raise failure(
            f"it was played to {played}, and the sound of {track or 'this show'} is not the same;"
            ' to use it all the same, remove "sound" from its first line',
            take.path,
        )
