"""Lowers shaders in another process. A long one would hold the interpreter for several frames."""

from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from vj.child import Child, give_way
from vj.files.reading import Reading
from vj.model.problem import Failure, failure
from vj.model.shader import ShaderSpec

PATIENCE_S = 60


def _serve(pipe: Connection[Any, Any]) -> None:
    give_way()
    while True:
        path, reading = pipe.recv(), Reading()
        try:
            pipe.send((reading.shader(path), reading.stamps))
        except Failure as error:
            pipe.send((error, reading.stamps))


class RemoteLowering:
    """The process starts with the first shader."""

    def __init__(self) -> None:
        self._child: Child | None = None

    def __call__(self, path: Path, reading: Reading) -> ShaderSpec:
        child = self._child = self._child or Child(_serve)
        reading.exists(path)
        child.send(path)
        answer = next(child.messages(PATIENCE_S), None)
        if not isinstance(answer, tuple):
            child.stop()
            self._child = None
            raise answer if isinstance(answer, Failure) else failure("reading it did not finish", path)
        result: ShaderSpec | Failure = answer[0]
        reading.stamps |= answer[1]
        if isinstance(result, Failure):
            raise result
        return result
