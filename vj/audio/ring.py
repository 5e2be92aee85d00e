"""Rows of numbers from one process to another, through shared memory. Neither side ever waits."""

from collections.abc import Sequence

import numpy as np

from vj.child import CONTEXT
from vj.model.sound import Floats


class Ring:
    def __init__(self, rows: int, width: int) -> None:
        self._shape = rows, width
        self._memory = CONTEXT.RawArray("d", 1 + rows * width)
        self._read = 0

    def push(self, row: Sequence[float] | Floats) -> None:
        written = int(self._memory[0])
        self._rows()[written % self._shape[0]] = row
        self._memory[0] = written + 1

    def unread(self) -> Floats:
        """A reader that fell far behind gets the newest half, which the writer cannot be touching."""
        written, rows = int(self._memory[0]), self._shape[0]
        first, self._read = max(self._read, written - rows // 2), written
        return self._rows().take(range(first, written), axis=0, mode="wrap")

    def _rows(self) -> Floats:
        return np.frombuffer(self._memory, offset=8).reshape(self._shape)
