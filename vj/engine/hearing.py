"""The listening process: from an input device to rows of what it hears."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Self, get_args

import numpy as np

from vj.audio.choice import Choice
from vj.audio.input import Input
from vj.audio.keeper import Dropout, Opened
from vj.audio.ring import Ring
from vj.model.moment import FEATURES, SPECTRUM_BANDS
from vj.model.section import SectionKind
from vj.model.sound import RATE, Floats

KINDS: tuple[SectionKind, ...] = get_args(SectionKind)
SPECTRUM_S = 1 / 120
"""The spectrum is made no more often than a screen can show it."""
ROW_SAMPLES = 2048
"""A row carries the block's own sound, after the gain: its length, and then this many samples at most."""


class Slow(NamedTuple):
    """What takes longer to work out, and so is a block behind."""

    time: float = 0
    beat: float = 0
    bpm: float = 120
    confidence: float = 0
    downbeat: float = 0
    kind: float = 0
    build: float = 0
    drops: float = 0


_EDGES = np.cumsum([3, len(Slow._fields), len(FEATURES), len(FEATURES), SPECTRUM_BANDS, 1 + ROW_SAMPLES])
ROW_WIDTH = int(_EDGES[-1])
_PARTS = [slice(*ends) for ends in pairwise([0, *_EDGES.tolist()])]


@dataclass(frozen=True)
class Heard:
    time: float
    peak: float
    is_music: bool
    slow: Slow
    values: Floats
    totals: Floats
    spectrum: bytes

    @classmethod
    def from_row(cls, row: Floats) -> Self:
        head, slow, values, totals, spectrum, _ = map(row.__getitem__, _PARTS)
        (time, peak, is_music), levels = head.tolist(), spectrum.astype(np.uint8).tobytes()
        return cls(time, peak, bool(is_music), Slow(*slow.tolist()), values, totals, levels)


def sound_of(row: Floats) -> Floats:
    return row[_EDGES[-2] + 1 :][: int(row[_EDGES[-2]])]


def listen(pipe: Connection[Any, Any], ring: Ring, choice: Choice, channels: Sequence[int]) -> None:
    from vj.music.beats.follow import BeatFollower
    from vj.music.ear import Ear
    from vj.music.tension import TensionFollower

    ear, beats, tensions, slow = Ear(), BeatFollower(), TensionFollower(), Slow()
    source = choice.open(lambda name: Input(name, channels), pipe.send, "going on in silence")
    pipe.send(Opened(RATE, source.name if source else None))
    if not source:
        choice.wait_for_device("input")
        return
    pictured = -np.inf
    for block in source.blocks():
        if source.has_dropped:
            source.has_dropped = False
            pipe.send(Dropout())
        ear.feed(block.mono)
        if block.time - pictured >= SPECTRUM_S:
            spectrum, pictured = ear.spectrum(), block.time
        sound = ear.levelled(min(len(block.mono), ROW_SAMPLES))
        head = (block.time, block.peak, ear.is_open), slow, ear.values, ear.totals, spectrum, [len(sound)]
        ring.push(np.concatenate((*head, sound, np.zeros(ROW_SAMPLES - len(sound)))))
        pulse, tension = beats.feed(block.mono), tensions.feed(block.mono)
        timing = block.time, pulse.beat, pulse.bpm, pulse.confidence * ear.is_open, pulse.downbeat
        slow = Slow(*timing, KINDS.index(tension.kind), tension.build, tension.drops)
