"""Decoded sound and analyses. Anything here can be made again, so whatever is damaged counts as missing."""

import contextlib
import hashlib
import json
import os
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vj.files.places import cache_folder
from vj.files.saving import replacing, save_text
from vj.files.stamps import stamp
from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.section import Section
from vj.model.sound import Floats
from vj.model.structure import Structure

ANALYSIS_VERSION = 1
"""Raise it with any change to what the analysis finds, or to the demo track."""
CHECKED_ROWS = 32
ABANDONED_S = 600
"""What is unfinished and was written to more recently than this may be the work of another copy of vj."""


@dataclass(frozen=True)
class Analysis:
    features: Features
    structure: Structure
    fingerprint: str = ""
    """Empty while the track is not fully analysed."""


def tape_stem(track: Path) -> Path:
    """Tapes go by the file's identity, which takes no reading. Analyses go by its content."""
    identity = os.fsencode(f"{track.resolve()} {stamp(track)}")
    return cache_folder() / "tracks" / hashlib.sha256(identity).hexdigest()[:32]


def demo_path() -> Path:
    return cache_folder() / f"demo-{ANALYSIS_VERSION}.wav"


def _stem(fingerprint: str) -> Path:
    return cache_folder() / "tracks" / f"{fingerprint}-{ANALYSIS_VERSION}"


def load_analysis(fingerprint: str) -> Analysis | None:
    stem = _stem(fingerprint)
    try:
        saved = json.loads(stem.with_suffix(".json").read_bytes())
        if saved.pop("checksum") != _checksum(saved, features := _load_features(stem)):
            return None
        grid = Grid(tuple(saved["grid"]["beats"]), tuple(saved["grid"]["downbeats"]))
        sections = tuple(Section(**section) for section in saved["sections"])
        structure = Structure(saved["duration"], grid, sections, tuple(saved["phrases"]))
        return Analysis(features, structure, fingerprint)
    except OSError, ValueError, LookupError, TypeError, AttributeError, EOFError, SyntaxError, TokenError:
        return None


def save_features(
    fingerprint: str, totals: Iterable[Floats], spectra: Iterable[NDArray[np.uint8]]
) -> Features:
    """From the columns of one table and the rows of the other. They count once `save_structure` is done."""
    stem = _stem(fingerprint)
    _save_table(stem.with_suffix(".totals.npy"), (column[None] for column in totals), by_column=True)
    _save_table(stem.with_suffix(".spectra.npy"), spectra, by_column=False)
    return _load_features(stem)


def _save_table(path: Path, pieces: Iterable[NDArray[Any]], by_column: bool) -> None:
    """numpy pads a header so that the length can be put in afterwards."""
    with replacing(path) as file:
        length = 0
        for piece in pieces:
            shape = (length := length + len(piece), piece.shape[1])[:: -1 if by_column else 1]
            file.seek(0)
            np.lib.format.write_array_header_1_0(
                file, {"descr": piece.dtype.str, "fortran_order": by_column, "shape": shape}
            )
            file.seek(0, os.SEEK_END)
            file.write(piece.data)


def _load_features(stem: Path) -> Features:
    paths = (stem.with_suffix(f".{name}.npy") for name in ("totals", "spectra"))
    return Features(*(np.asarray(np.load(path, mmap_mode="r")) for path in paths))


def save_structure(analysis: Analysis) -> None:
    stem = _stem(analysis.fingerprint)
    saved = asdict(analysis.structure)
    save_text(
        stem.with_suffix(".json"), json.dumps({**saved, "checksum": _checksum(saved, analysis.features)})
    )


def _checksum(structure: object, features: Features) -> int:
    """Of the tables it takes the shape and a few rows, so that a long mix starts as soon as a song."""
    total = zlib.crc32(json.dumps(structure).encode())
    for table in vars(features).values():
        rows = table[:: -max(len(table) // CHECKED_ROWS, 1)]
        total = zlib.crc32(f"{table.shape}{table.dtype.str}".encode() + rows.tobytes(), total)
    return total


def mark_used(label: Path, fingerprint: str) -> None:
    for path in (label, _stem(fingerprint).with_suffix(".json")):
        with contextlib.suppress(OSError):
            os.utime(path, (time.time(), time.time()))


def trim(limit_bytes: float, spare: Iterable[Path]) -> None:
    """Remove what was used longest ago, until the rest fits. `spare` are the tape stems that are in use."""
    groups: dict[str, dict[Path, os.stat_result]] = defaultdict(dict)
    for path in (cache_folder() / "tracks").glob("*"):
        with contextlib.suppress(OSError):
            groups[path.name.removeprefix(".").partition(".")[0]][path] = path.stat()
    newest_first = sorted(
        groups, key=lambda name: -max((s.st_mtime for s in groups[name].values()), default=0)
    )
    # The newest two are the tape and the analysis that were just made.
    size, kept = 0, {*(stem.name for stem in spare), *newest_first[:2]}
    kept |= {name for name, files in groups.items() if _is_being_made(files)}
    for name in newest_first:
        size += sum(status.st_size for status in groups[name].values())
        for path in groups[name] if size > limit_bytes and name not in kept else ():
            with contextlib.suppress(OSError):
                path.unlink()


def _is_being_made(files: dict[Path, os.stat_result]) -> bool:
    is_finished = any(path.suffix == ".json" for path in files)
    return not is_finished and any(time.time() - status.st_mtime < ABANDONED_S for status in files.values())
