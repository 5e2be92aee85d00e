"""The form of a track: its phrases, and its intro, builds, drops, breakdowns and outro."""

from dataclasses import dataclass

import numpy as np

from vj.model.grid import CALM_BPM
from vj.model.position import BEATS_A_BAR
from vj.model.section import Section, SectionKind
from vj.model.sound import RATE, Floats, Sound
from vj.model.structure import PHRASE_BARS
from vj.music.fullness import BASS, FALL_DB, HOP, WINDOW, band_amplitudes, bass_arrives, decibels, fullness
from vj.music.phrases import phrase_starts
from vj.music.spectra import track_spectra

CALM_BAR_S = BEATS_A_BAR * 60 / CALM_BPM
"""The bar of music that has no beat."""
BLOCK_BARS = PHRASE_BARS // 2
"""Sections are made of blocks of half a phrase. Anything shorter is a fill."""
SLOW_BAR_S = 2.6
"""With longer bars a block has half as many, so a track that is counted in half time keeps its form."""

RISE_DB = 2.0
"""The least gain in fullness that is a drop, on the whole phrase before it."""
DEEP_RISE_DB = 6.0
"""A gain this large is a drop even after one thin block, or in music with no beat."""
BASS_RISE_DB = 3.0
SUDDEN_SHARE = 0.45
"""This much of the bass's gain comes from one bar to the next. A misplaced bar line can split it in two."""
SHORTFALL_DB = 4.5
"""A drop is at most this much thinner than the fullest music nearby."""
RISE_PER_SHORTFALL = 2.0
"""And the thinner it is, the more it must rise: a groove that comes in on the way to a drop is not one."""
NEARBY_S = (-30.0, 64.0)
"""Far enough to see the next drop of a track, and seldom into another track of a mix."""

RECENT_BLOCKS = 4
LONGEST_BREAKDOWN_BLOCKS = 12
"""Music that stays thin for longer, with no drop in sight, has become the new normal."""


@dataclass(frozen=True)
class Form:
    sections: tuple[Section, ...]
    """The first is an intro at 0, and the others start on downbeats."""
    phrases: Floats
    """The downbeats that start phrases, in seconds."""


@dataclass(frozen=True)
class _Blocks:
    times: Floats
    """Where each starts, in seconds."""
    levels: Floats
    """The band levels of its typical bar, in dB."""
    bass_jumps: Floats
    """The largest gain in bass from one bar to the next, about its start, in dB."""
    landings: Floats
    """Where its first bar starts that has most of the gain in bass, in seconds: a drop may be held back."""


def find_sections(sound: Sound, downbeats: Floats) -> Form:
    """With no downbeats, bars of `CALM_BAR_S` from the start of the track stand in for them."""
    duration = sound.frames / RATE
    bars = downbeats[(downbeats >= 0) & (downbeats < duration)]
    has_beat = len(bars) > 0
    if not has_beat:
        bars = np.arange(0, max(duration, CALM_BAR_S), CALM_BAR_S)
    levels = _bar_levels(sound, bars)
    phrases = phrase_starts(levels)
    blocks = _blocks(bars, levels, phrases)
    drops = [index for index in range(1, len(blocks.times)) if _is_drop(blocks, index, has_beat)]
    kinds = _with_builds(_kinds(fullness(blocks.levels), set(drops)))
    changes = (index for index in range(1, len(kinds)) if kinds[index] != kinds[index - 1])
    starts = np.where(np.array(kinds) == "drop", blocks.landings, blocks.times)
    sections = (Section(float(starts[index]), kinds[index]) for index in changes)
    return Form((Section(0.0, "intro"), *sections), bars[phrases])


def _bar_levels(sound: Sound, bars: Floats) -> Floats:
    amplitudes = np.concatenate([band_amplitudes(rows) for rows in track_spectra(sound, WINDOW, HOP)])
    first = (bars * RATE / HOP).astype(int)
    counts = np.diff(first, append=len(amplitudes)).clip(1)
    return decibels(np.add.reduceat(amplitudes, first, dtype=float) / counts[:, None])


def _blocks(bars: Floats, levels: Floats, phrases: list[int]) -> _Blocks:
    starts = []
    for start, end in zip(phrases, [*phrases[1:], len(bars)], strict=True):
        slow = bars[end - 1] - bars[start] > SLOW_BAR_S * (end - 1 - start)
        length, shortest = (BLOCK_BARS // 2, BLOCK_BARS // 2) if slow else (BLOCK_BARS, BLOCK_BARS - 1)
        # A stub at the end of a phrase or of the track is too short to judge, so it joins the block before.
        if start == 0 or len(bars) - start >= shortest:
            starts += [start, *range(start + length, end - shortest + 1, length)]
    blocks = np.split(levels, starts[1:])
    # The upper median, as a fill may empty half of a block.
    typical = np.array([np.sort(block, axis=0)[len(block) // 2] for block in blocks])
    halfway = typical[:, BASS] - np.diff(typical[:, BASS], prepend=typical[0, BASS]) / 2
    waits = [np.argmax(block[:, BASS] >= level) for block, level in zip(blocks, halfway, strict=True)]
    jumps = np.diff(levels[:, BASS], prepend=levels[0, BASS])
    return _Blocks(
        times=bars[starts],
        levels=typical,
        bass_jumps=np.array([jumps[max(bar - 1, 0) : bar + 2].max() for bar in starts]),
        landings=bars[np.add(starts, waits)],
    )


def _is_drop(blocks: _Blocks, index: int, has_beat: bool) -> bool:
    """Whether the full, bass-heavy music arrives with this block, all at once, and stays."""
    levels = blocks.levels
    gain = levels[index] - levels[index - 1]
    full, rise = fullness(levels[index]), fullness(gain)
    if rise < DEEP_RISE_DB:
        if index < 2 or not has_beat:
            return False
        rise = full - fullness(levels[index - 2 : index]).max()
    first, last = np.searchsorted(blocks.times, blocks.times[index] + NEARBY_S)
    shortfall = fullness(levels[first:last]).max() - full
    return bool(
        shortfall <= SHORTFALL_DB
        and rise >= RISE_DB + RISE_PER_SHORTFALL * shortfall
        and gain[BASS] >= BASS_RISE_DB
        and blocks.bass_jumps[index] >= SUDDEN_SHARE * gain[BASS]
        and bass_arrives(levels[index - 1], levels[index])
        and fullness(levels[index : index + 2]).min() >= full - rise / 2
    )


def _kinds(full: Floats, drops: set[int]) -> list[SectionKind]:
    """A kind for each block, builds aside. Music that runs on without having dropped is an intro."""
    kinds: list[SectionKind] = ["intro"]
    since, plateau = 0, -np.inf
    for index in range(1, len(full)):
        kind = kinds[-1]
        if index in drops:
            kind = "drop"
        elif kind != "breakdown":
            # The fullest that the section has lately been for a whole phrase.
            recent = full[max(since, index - RECENT_BLOCKS) : index]
            plateau = np.minimum(recent[1:], recent[:-1]).max(initial=-np.inf)
            if full[index] < plateau - FALL_DB:
                kind = "breakdown"
        elif drops.isdisjoint(range(index, index + RECENT_BLOCKS + 1)):
            recovered = full[index] > plateau - FALL_DB / 2
            if recovered or (index - since >= LONGEST_BREAKDOWN_BLOCKS and len(full) - index > RECENT_BLOCKS):
                kind = "intro"
        if kind != kinds[-1]:
            since = index
        kinds.append(kind)
    if kinds[-1] == "breakdown":
        kinds[since:] = ["outro"] * (len(kinds) - since)
    return kinds


def _with_builds(kinds: list[SectionKind]) -> list[SectionKind]:
    """The phrase before each drop is its build, or half a phrase if that is all there is room for."""
    built = list(kinds)
    for index in range(2, len(kinds)):
        if kinds[index] == "drop" != kinds[index - 1]:
            roomy = index > 2 and kinds[index - 3] == kinds[index - 2] == kinds[index - 1]
            built[index - 1] = built[index - 1 - roomy] = "build"
    return built
