"""Saves that either happen whole or leave the old file alone."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO

from vj.files.places import SHOW_SUFFIX
from vj.model.problem import failure


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise failure(f"cannot save it: {error.strerror}", path) from None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A hidden name beside `path`, for a file or a folder. What still has it at the end is removed."""
    draft = path.with_name(f".vj-{secrets.token_hex(8)}.part")
    with _saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield draft
        finally:
            shutil.rmtree(draft) if draft.is_dir() else draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A link stays one, and the file that it leads to is replaced."""
    path = path.resolve() if path.is_symlink() else path
    with drafting(path) as draft:
        with draft.open("xb") as file:
            yield file
        put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    """Only once all of it is on the disk."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def save_text(path: Path, text: str) -> None:
    try:
        encoded = text.encode()
    except UnicodeEncodeError:
        raise failure("it would name a file whose name is not UTF-8; rename that file", path) from None
    with replacing(path) as file:
        file.write(encoded)


def refuse_to_overwrite(path: Path, force: bool) -> None:
    """Also refuses a name that the disk will not take."""
    with _saving(path), suppress(FileNotFoundError, NotADirectoryError):
        path.lstat()
        if not force:
            raise failure("it exists; add --force to replace it", path)


def free_name(path: Path) -> Path:
    """`path`, or else the first of `name-2`, `name-3` and so on that nothing has."""
    suffix = SHOW_SUFFIX if path.name.endswith(SHOW_SUFFIX) else path.suffix
    numbered = (path.with_name(f"{path.name.removesuffix(suffix)}-{number}{suffix}") for number in count(2))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))
