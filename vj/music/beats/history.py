"""The recent past of a stream of rows, so that a stage gives the same answer however its input is cut."""

import numpy as np

from vj.model.sound import Samples


class History:
    """Remembers the last `length` rows, which are zeros at first."""

    def __init__(self, length: int, *shape: int) -> None:
        self._past: Samples = np.zeros((length, *shape), np.float32)

    def before(self, rows: Samples) -> Samples:
        """The remembered rows followed by `rows`."""
        joined = np.concatenate([self._past, rows])
        self._past = joined[len(rows) :]
        return joined
