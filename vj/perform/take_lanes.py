"""A take's lanes, flattened for a timeline to draw."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vj.model.take import FREE, Dial, Pass

Column = NDArray[np.float64]
Track = tuple[Column, Column]
"""Positions, and their values."""


@dataclass(frozen=True, eq=False)
class TakeLane:
    positions: Column
    """Seconds, rising."""
    values: Column
    """Each holds until the next. NaN is a stretch that the take leaves to the cues."""
    scenes: tuple[str, ...] = ()
    """For a `layer/N/scene` lane, the names that its values are indexes into."""
    is_recording: bool = False
    """The pass that is being recorded has touched it."""


class TakeLanes:
    """A lane stays the same object until its content changes."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, TakeLane]] = {}

    def of(self, passes: Sequence[Pass], recording: Pass | None) -> Mapping[str, TakeLane]:
        passes = [*passes, recording] if recording else passes
        dials: dict[str, dict[Dial, None]] = defaultdict(dict)
        sources: dict[str, list[tuple[object, int]]] = defaultdict(list)
        layers, fresh = {}, set()
        for each in passes:
            fresh = {dial.address for dial in each.moves} | {f"layer/{n}/scene" for n in each.launches}
            for dial, moves in each.moves.items():
                dials[dial.address][dial] = None
                sources[dial.address].append((moves, len(moves.at)))
            for layer, launches in each.launches.items():
                layers[f"layer/{layer}/scene"] = layer
                sources[f"layer/{layer}/scene"].append((launches[-1], len(launches)))
        known, self._known = self._known, {}
        for address in sorted(sources):
            is_recording = bool(recording) and address in fresh
            source = sources[address], is_recording
            if address in known and known[address][0] == source:
                lane = known[address][1]
            elif address in layers:
                lane = TakeLane(*_launches(passes, layers[address]), is_recording)
            else:
                lane = TakeLane(*_merged([_moves(passes, dial) for dial in dials[address]]), (), is_recording)
            self._known[address] = source, lane
        # A speed that no hand has touched has lines only for its phase.
        return {address: lane for address, (_, lane) in self._known.items() if len(lane.positions)}


def _moves(passes: Sequence[Pass], dial: Dial) -> Track:
    lanes = (each.moves[dial] for each in passes if dial in each.moves)
    return _flattened([(np.array(moves.at), np.array(moves.value)) for moves in lanes])


def _launches(passes: Sequence[Pass], layer: int) -> tuple[Column, Column, tuple[str, ...]]:
    names: dict[str, int] = {}
    tracks = []
    for launches in (each.launches[layer] for each in passes if layer in each.launches):
        values = [names.setdefault(each.on.scene.stem, len(names)) if each.on else FREE for each in launches]
        tracks.append((np.array([each.at for each in launches]), np.array(values, float)))
    return *_flattened(tracks), tuple(names)


def _flattened(tracks: Sequence[Track]) -> Track:
    """Each shows where those after it hold nothing."""
    positions, values = tracks[0]
    for over in tracks[1:]:
        both = np.union1d(positions, over[0])
        under, top = _sampled((positions, values), both), _sampled(over, both)
        keep = np.isnan(top) | np.isin(both, over[0])
        positions, values = both[keep], np.where(np.isnan(top), under, top)[keep]
    is_free = np.isnan(values)
    keep = ~(is_free & np.r_[True, is_free[:-1]])
    return positions[keep], values[keep]


def _sampled(track: Track, positions: Column) -> Column:
    return np.asarray(np.r_[FREE, track[1]][np.searchsorted(track[0], positions, "right")])


def _merged(tracks: Sequence[Track]) -> Track:
    """One address's moves in all the scenes that have it."""
    if len(tracks) == 1:
        return tracks[0]
    positions, values = (np.concatenate(columns) for columns in zip(*tracks, strict=True))
    order = np.argsort(positions, kind="stable")
    return positions[order], values[order]
