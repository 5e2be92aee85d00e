"""Saves that either happen whole or leave the old file alone."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from vj.model.problem import failure


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    draft = path.with_name(f".vj-{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise failure(f"cannot save it: {error.strerror}", path) from None


def save_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def refuse_to_overwrite(path: Path, force: bool) -> None:
    if os.path.lexists(path) and not force:
        raise failure("it exists; add --force to replace it", path)
