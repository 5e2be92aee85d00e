"""Where a file says that it ends. FFmpeg decodes most files that are cut off with no complaint."""

import os
from pathlib import Path

_UNKNOWN_SIZES = (range(0x7FFF_0000, 0x8001_0000), range(0xFFFF_0000, 1 << 33))
"""What a recorder that writes to a pipe puts in the header."""
_LARGEST_OGG_PAGE, _OGG_HEAD, _LAST_PAGE_FLAG = 65_307, 27, 4
_SLACK_BYTES = 64
"""Some programs count a WAV file's header in its size."""


def missing_wav_bytes(path: Path) -> int | None:
    """None unless it is a WAV file that states its size."""
    with path.open("rb") as file:
        head, size = file.read(8), file.seek(0, os.SEEK_END)
    stated = int.from_bytes(head[4:], "little") + 8
    return (
        stated - size if head[:4] == b"RIFF" and not any(stated in each for each in _UNKNOWN_SIZES) else None
    )


def lacks_its_end(path: Path, container: str) -> bool:
    """For the containers whose length FFmpeg takes from what is there. `container` is FFmpeg's name."""
    if container == "ogg":
        return not _has_last_page(path)
    return container in ("wav", "avi") and (missing_wav_bytes(path) or 0) > _SLACK_BYTES


def _has_last_page(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _LARGEST_OGG_PAGE, 0))
        tail = file.read()
    page = tail[max(tail.rfind(b"OggS\0"), 0) :]
    if len(page) < _OGG_HEAD or not page[5] & _LAST_PAGE_FLAG:
        return False
    body = _OGG_HEAD + page[_OGG_HEAD - 1]
    return len(page) >= body + sum(page[_OGG_HEAD:body])
