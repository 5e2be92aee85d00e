"""Checks files in worker processes, so that a shader that hangs or crashes the driver costs only itself."""

import os
import queue
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from vj.child import Child
from vj.files.places import SHADER_SUFFIXES, files_under
from vj.model.media import Size
from vj.model.problem import Failure, Problem, failure

STARTING_S = 60
FILES_A_WORKER = 100
"""A driver keeps some memory for each shader, so a worker is replaced after this many."""
MOST_WORKERS, FILES_WORTH_A_WORKER = 4, 8

_HAS_ENTRY_POINT = {
    ".glsl": re.compile(rb"\b(main\w*|transition)\s*\("),
    ".json": re.compile(rb'"renderpass"'),
}


def checkable(path: Path) -> Iterator[Path]:
    """A folder's shaders, scenes and shows. Includes are checked through the shaders that use them."""
    if not path.is_dir():
        yield path
        return
    for file in sorted(files_under(path)):
        wanted = (suffix := file.suffix.lower()) in (".toml", *SHADER_SUFFIXES)
        entry_point = _HAS_ENTRY_POINT.get(suffix)
        # Without its zeros, UTF-16 reads as any other text does.
        if wanted and (not entry_point or entry_point.search(file.read_bytes().replace(b"\0", b""))):
            yield file


def _work(pipe: Connection[Any, Any], *arguments: Any) -> None:
    from vj.export.checking import check_files

    check_files(pipe, *arguments)


class _Inspector:
    def __init__(self, size: Size, config_file: Path | None, patience_s: float) -> None:
        self._arguments, self._patience_s = (size, config_file), patience_s
        self._child: Child | None = None
        self._checked = 0

    def check(self, file: Path) -> list[Problem]:
        """Raises Failure if no worker can start."""
        if not self._child:
            self._child, self._checked = Child(_work, *self._arguments), 0
            if not isinstance(ready := next(self._child.messages(STARTING_S), None), list):
                raise ready if isinstance(ready, Failure) else failure("the graphics driver would not start")
        self._child.send(file)
        answer = next(self._child.messages(self._patience_s), None)
        self._checked += 1
        if not isinstance(answer, list) or self._checked == FILES_A_WORKER:
            self._child.stop()
            self._child = None
        if isinstance(answer, list | Failure):
            return answer if isinstance(answer, list) else list(answer.problems)
        cause = "crashed the graphics driver" if answer else f"was not drawn within {self._patience_s:g} s"
        return [Problem(f"it {cause}", file)]


def inspect(
    files: Sequence[Path], size: Size, config_file: Path | None, patience_s: float
) -> Iterator[list[Problem]]:
    """The problems of each file, in order."""
    count = max(min(os.cpu_count() or 1, MOST_WORKERS, len(files) // FILES_WORTH_A_WORKER), 1)
    idle: queue.SimpleQueue[_Inspector] = queue.SimpleQueue()
    for _ in range(count):
        idle.put(_Inspector(size, config_file, patience_s))

    def check(file: Path) -> list[Problem]:
        inspector = idle.get()
        try:
            return inspector.check(file)
        finally:
            idle.put(inspector)

    with ThreadPoolExecutor(count) as threads:
        yield from threads.map(check, files)
