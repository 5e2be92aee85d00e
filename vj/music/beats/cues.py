"""What the network hears: attacks, timbre, new notes and changes of harmony, whatever the gain or key."""

import numpy as np

from vj.model.sound import RATE, Samples
from vj.music.beats.history import History
from vj.music.spectra import StreamSpectra, band_matrix

FRAME = 1024
"""Samples from one row of cues to the next."""
TICKS_A_FRAME = 4
TICK_S = FRAME / TICKS_A_FRAME / RATE
"""Attacks and beats are timed more finely than the rest, in ticks."""
CUES = 92

DECIMATION = 2
"""The top octave says nothing new about the beat, and costs half the time."""
SHORT_WINDOW, LONG_WINDOW = 512, 2048
BANDS, SEMITONES, GROUPS = 24, 72, 6
COLOURS = BANDS + SEMITONES
BAND_EDGES_HZ = np.geomspace(25 + 250, 11_000 + 250, BANDS + 1) - 250
SEMITONE_EDGES_HZ = 440 * 2 ** ((np.arange(SEMITONES + 1) - 39.5) / 12)
BASS_SEMITONES = 24
MEMORY_FRAMES = 128
FLOOR = 0.01
"""Whatever is this far below the loudest band of the last seconds counts as quiet."""
TINY, LOUDEST = 1e-20, 100
"""These keep silence and a broken input from overflowing."""
HARMONY_SPANS_FRAMES = ((8, 8), (16, 16), (24, 64), (6, 120))
"""The notes of each first span are compared with those of the second span, just before it."""


class Cues:
    def __init__(self) -> None:
        hop = FRAME // DECIMATION
        self._short = StreamSpectra(SHORT_WINDOW, hop // TICKS_A_FRAME)
        self._long = StreamSpectra(LONG_WINDOW, hop)
        self._to_bands = band_matrix(SHORT_WINDOW, BAND_EDGES_HZ * DECIMATION)
        self._to_notes = band_matrix(LONG_WINDOW, SEMITONE_EDGES_HZ * DECIMATION)
        self._ticks = History(3, BANDS)
        self._bands = History(MEMORY_FRAMES + 1, BANDS)
        self._notes = History(MEMORY_FRAMES + 1, SEMITONES)
        self._chroma = History(MEMORY_FRAMES, 2, 12)

    def feed(self, samples: Samples) -> tuple[Samples, Samples]:
        """For each frame of `samples`, which holds whole frames: `CUES` cues, and `COLOURS` loudnesses."""
        count = len(samples) // FRAME
        samples = np.nan_to_num(samples).clip(-LOUDEST, LOUDEST)
        samples = samples[::DECIMATION] + samples[1::DECIMATION]
        ticks = self._ticks.before(self._short.feed(samples) @ self._to_bands)
        bands = self._bands.before(ticks[3:].reshape(count, -1, BANDS).mean(axis=1))
        notes = self._notes.before(self._long.feed(samples) @ self._to_notes)
        floor = FLOOR * _peaks(bands.max(axis=1, keepdims=True), MEMORY_FRAMES)[-count:] + TINY

        attacks = _rise(ticks[3:], np.maximum(ticks[:-3], ticks[1:-2]), floor.repeat(TICKS_A_FRAME, axis=0))
        timbre = np.log1p(bands[-count:] / floor) / 2 - 1
        new_sounds = [_novelty(bands, span, floor) for span in (32, MEMORY_FRAMES)]
        new_notes = [_novelty(notes, span, floor) for span in (2, 8, 32, MEMORY_FRAMES)]
        harmony = _chord_changes(self._chroma.before(_chroma(notes[-count:], floor)), count)
        cues = np.hstack([attacks.reshape(count, -1), timbre, *new_sounds, *new_notes, *harmony])
        return cues, np.sqrt(np.hstack([bands[-count:], notes[-count:]]))


def _peaks(rows: Samples, span: int) -> Samples:
    """The maximum of each run of `span` rows, a power of two."""
    for doubling in range(span.bit_length() - 1):
        rows = np.maximum(rows[1 << doubling :], rows[: -(1 << doubling)])
    return rows


def _rise(now: Samples, before: Samples, floor: Samples) -> Samples:
    """How much louder each group of neighbouring columns has become."""
    rise = np.log(np.maximum((now + floor) / (before + floor), 1))
    pool = np.eye(GROUPS, dtype=np.float32).repeat(now.shape[1] // GROUPS, axis=0)
    return np.asarray(np.log1p(rise @ pool))


def _novelty(rows: Samples, span: int, floor: Samples) -> Samples:
    """The rise of the newest rows above all of the last `span`, less the one that overlaps them most."""
    count = len(floor)
    return _rise(rows[-count:], _peaks(rows[-count - span - 1 : -2], span), floor)


def _chroma(notes: Samples, floor: Samples) -> Samples:
    """The strength of the twelve notes, in the bass and above it."""
    octaves = (np.log1p(notes / floor) ** 2).reshape(len(notes), -1, 12)
    return np.add.reduceat(octaves, [0, BASS_SEMITONES // 12], axis=1)


def _chord_changes(chroma: Samples, count: int) -> list[Samples]:
    # Drums raise all twelve notes alike, so taking out the mean leaves the harmony.
    totals = np.cumsum(chroma - chroma.mean(axis=2, keepdims=True), axis=0, dtype=np.float64)

    def chord(newest: int, span: int) -> Samples:
        stop = len(totals) - newest
        mean = (totals[stop - count : stop] - totals[stop - count - span : stop - span]) / span
        unit: Samples = (mean / np.sqrt((mean**2).sum(axis=2, keepdims=True) + 1)).astype(np.float32)
        return unit

    return [((chord(0, new) - chord(new, old)) ** 2).sum(axis=2) for new, old in HARMONY_SPANS_FRAMES]
