"""Maps of the picture, with one number for each tile, from the bottom row up.

The tiles are the same at every size and shape of picture, so a resize forgets nothing.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Map = NDArray[np.float32]
Mask = NDArray[np.bool_]

ROWS, COLUMNS = SHAPE = 48, 60
FIELD_TILES = ROWS * COLUMNS // 9
LARGEST_AREA = 0.225
"""The share of a field that may flash. The rule says 0.25; the rest is for sampling and for encoders."""
FEATHER, HALO = 3, 15
"""In tiles, to each side of an edge."""


def crowded(flashing: Mask, weights: Map | None = None) -> Mask | None:
    """The tiles of each field in which too much flashes, if there is one. A tile counts by its weight."""
    if np.count_nonzero(flashing) <= (LARGEST_AREA * FIELD_TILES if weights is None else 0):
        return None
    down, across = _fields(ROWS), _fields(COLUMNS)
    over = (
        down @ (flashing if weights is None else flashing * weights) @ across.T > LARGEST_AREA * FIELD_TILES
    )
    return np.greater(down.T @ over @ across, 0) if np.count_nonzero(over) else None


def halo(tiles: Map | Mask) -> Map:
    """Fades out slowly all round, so that no outline shows in a picture that flickers everywhere."""
    return np.maximum(tiles, _blurred(_grown(tiles, HALO // 3), HALO))


def feathered(values: Map) -> Map:
    """Smooth, and nowhere less than it was. It reaches a tile further first, as an edge may lie there."""
    return _blurred(_grown(values, FEATHER + 1), FEATHER)


def _grown(values: Map | Mask, reach: int) -> Map:
    grown = values.astype(np.float32)
    for _ in range(2):
        for _ in range(reach):
            grown[1:] = np.maximum(grown[1:], grown[:-1])
            grown[:-1] = np.maximum(grown[:-1], grown[1:])
        grown = grown.T.copy()
    return grown


def _blurred(values: Map, reach: int) -> Map:
    return np.asarray(_tent(ROWS, reach) @ values @ _tent(COLUMNS, reach).T)


def _offsets(rows: int, tiles: int) -> NDArray[np.int_]:
    return np.arange(tiles) - np.arange(rows)[:, None]


@cache
def _fields(tiles: int) -> Map:
    """A row for each place that a field can have, with ones on the third of the tiles that it covers."""
    offsets = _offsets(tiles - tiles // 3 + 1, tiles)
    return ((offsets >= 0) & (offsets < tiles // 3)).astype(np.float32)


@cache
def _tent(tiles: int, reach: int) -> Map:
    weights = np.maximum(reach + 1 - np.abs(_offsets(tiles, tiles)), 0)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)
