"""The form of live music, as far as the past can tell: breakdowns, builds, and the moment of a drop."""

from dataclasses import dataclass

import numpy as np

from vj.model.section import SectionKind
from vj.model.sound import RATE, Floats, Samples
from vj.music.fullness import (
    BANDS,
    BASS,
    FALL_DB,
    HIGH,
    HOP,
    MID,
    SILENCE_DB,
    WINDOW,
    band_amplitudes,
    bass_arrives,
    decibels,
    fullness,
)
from vj.music.spectra import StreamSpectra

HOP_S = HOP / RATE
TICK_HOPS = 12
TICK_S = TICK_HOPS * HOP_S
"""A drop is looked for at every hop. The rest is slow, and is judged once a tick."""
MEMORY_S = 90.0

KICK_S, GROOVE_S = 0.1, 1.0
"""Levels are averaged over two spans. Most drops show in their first kick, and the rest in their groove."""
THINNER_S, BASS_RISE_DB = 6.5, 4.5
"""A drop has this much more bass than any moment of the four bars or so before it."""
GAP_S, GAP_RISE_DB = 1.0, 12.0
"""After a breakdown a short, deep gap will do, as a build can have kicks as heavy as the drop's."""
SHORTFALL_DB = 2.0
"""A drop is at most this much thinner than the fullest music in memory."""
FORGET_DB_PER_S = 0.06
"""Memory fades, as the next track may be quieter."""
DROPS_APART_S = 8.0

FILL_S = 4.5
"""Thin music is a breakdown, and full music the end of one, once it has lasted longer than this."""
PLATEAU_S = 20.0
LONGEST_BREAKDOWN_S = 90.0
NOISE_DB = 30.0
"""Sound this far under the music is the noise of the line."""
STEADY_DB = 3.0
"""So is sound whose mids and highs have never moved by this much. Music that starts over it is no drop."""

WAIT_S, WAIT_SHARE = 24.0, 0.4
"""A breakdown this long takes `build` this far by itself."""
CLIMB_S, CLIMB_DB = 7.0, 4.0
"""Highs that climb this much in this time, as risers and rolls make them, take it all the way."""
DULL_DB = 24.0
"""A climb counts for nothing this far under the brightest highs in memory."""
UNDER_BASS_SHARE, HOLLOW_DB = 0.4, (3.0, 9.0)
"""Outside a breakdown a climb counts for this much, and fully as the bass sinks through this range."""
BUILDING, GIVEN_UP = 0.45, 0.05
"""The values of `build` at which a build begins, and at which it is over without a drop."""
EASE_S, HOLD_S = 1.0, 20.0
"""How fast `build` follows its cues, and how slowly it sinks while the music stays thin."""


@dataclass(frozen=True)
class Tension:
    kind: SectionKind
    """Never "outro": behind a DJ, that sounds like a breakdown."""
    build: float
    """From 0 to 1: how near a drop seems. It falls to 0 as the drop lands."""
    drops: int
    """How many have landed."""


def _ticks(seconds: float) -> int:
    return round(seconds / TICK_S)


class _Span:
    """The band levels of the last so many seconds, and their peaks in each tick before, newest first."""

    def __init__(self, seconds: float) -> None:
        self._amplitudes = np.zeros((round(seconds / HOP_S), BANDS))
        self._hops = 0
        self._sums = np.zeros((TICK_HOPS, BANDS))
        self._lag = _ticks(seconds) + 1
        self._bass_needed = np.inf
        self._before = np.zeros(BANDS)
        self._troughs: Floats = np.empty((0, BANDS))
        self.levels: Floats = np.empty((0, BANDS))
        self.full: Floats = np.empty(0)

    def hear(self, amplitudes: Samples) -> bool:
        """Take in a hop, and say whether it sounds like a drop."""
        self._amplitudes[self._hops % len(self._amplitudes)] = amplitudes
        total = self._amplitudes.sum(axis=0, out=self._sums[self._hops % TICK_HOPS])
        self._hops += 1
        if total[BASS] < self._bass_needed:
            return False
        now = decibels(total / len(self._amplitudes))
        return bool(
            bass_arrives(self._before, now)
            and now.max() - self._before.max() < NOISE_DB
            and self._is_full(now)
        )

    def tick(self, after_breakdown: bool) -> None:
        """Remember the hops since the last tick, and work out how much bass a drop would take now."""
        levels, kept = decibels(self._sums / len(self._amplitudes)), _ticks(MEMORY_S)
        self.levels = np.concatenate([levels.max(axis=0, keepdims=True), self.levels[:kept]])
        self._troughs = np.concatenate([levels.min(axis=0, keepdims=True), self._troughs[:kept]])
        self.full = np.append(fullness(levels).max(), self.full[:kept])
        earlier = self.levels[self._lag :]
        if len(earlier) < _ticks(THINNER_S) or self._is_steady():
            self._bass_needed = np.inf
            return
        self._before, rise = earlier[: _ticks(THINNER_S)].max(axis=0), BASS_RISE_DB
        gap = earlier[: _ticks(GAP_S)].max(axis=0)
        if after_breakdown and gap[BASS] + GAP_RISE_DB < self._before[BASS] + rise:
            self._before[BASS], rise = gap[BASS], GAP_RISE_DB
        self._bass_needed = 10 ** ((self._before[BASS] + rise) / 20) * len(self._amplitudes)

    def _is_steady(self) -> bool:
        # Left out: the first tick, in which the span fills, and the last second, in which music may begin.
        span = np.s_[self._lag + _ticks(1) : -1, MID:]
        return bool((self.levels[span].max(axis=0) - self._troughs[span].min(axis=0)).max() < STEADY_DB)

    def _is_full(self, now: Floats) -> bool:
        # Only what came twice, a second apart, counts: a bang on the line is not music.
        repeated = np.minimum(self.full[_ticks(1) :], self.full[: -_ticks(1)])
        faded = repeated - FORGET_DB_PER_S * TICK_S * np.arange(len(repeated))
        return bool(fullness(now) >= faded.max() - SHORTFALL_DB)


class TensionFollower:
    """Feed it a live input, in blocks of any size and at any gain."""

    def __init__(self) -> None:
        self._spectra = StreamSpectra(WINDOW, HOP)
        self._hops = self._drops = 0
        self._start_over()

    def feed(self, block: Samples) -> Tension:
        spectra = self._spectra.feed(block)
        if len(spectra):
            for amplitudes in band_amplitudes(spectra):
                self._hop(amplitudes)
        return Tension(self._kind, self._build, self._drops)

    def _start_over(self) -> None:
        self._kick, self._groove = _Span(KICK_S), _Span(GROOVE_S)
        self._kind: SectionKind = "intro"
        self._running: SectionKind = "intro"
        """The kind to go back to if a breakdown or a build ends without a drop."""
        self._plateau: float | None = None
        """During a breakdown, the fullness that it fell from."""
        self._age_s = 0.0
        self._build = self._goal = 0.0

    def _hop(self, amplitudes: Samples) -> None:
        in_kick, in_groove = self._kick.hear(amplitudes), self._groove.hear(amplitudes)
        landed = in_kick or (in_groove and self._kind in ("breakdown", "build"))
        if landed and (self._kind != "drop" or self._age_s > DROPS_APART_S):
            self._drops += 1
            self._build = self._goal = 0.0
            self._run("drop")
        holding = self._goal < self._build and self._plateau is not None
        self._build += (self._goal - self._build) * HOP_S / (HOLD_S if holding else EASE_S)
        self._hops += 1
        if self._hops % TICK_HOPS == 0:
            self._tick()

    def _run(self, kind: SectionKind) -> None:
        self._kind = self._running = kind
        self._plateau, self._age_s = None, 0.0

    def _tick(self) -> None:
        self._age_s += TICK_S
        self._kick.tick(after_breakdown=self._plateau is not None)
        self._groove.tick(after_breakdown=False)
        loudest = self._groove.levels.max(axis=1)
        if len(loudest) < _ticks(FILL_S):
            return
        if loudest[: _ticks(FILL_S)].max() <= max(np.sort(loudest)[-_ticks(FILL_S)] - NOISE_DB, SILENCE_DB):
            self._start_over()
            return
        self._follow_breakdown()
        self._follow_build()

    def _follow_breakdown(self) -> None:
        lately = self._groove.full[: _ticks(FILL_S)]
        if self._plateau is None:
            earlier = self._groove.full[: _ticks(self._age_s)][len(lately) :][: _ticks(PLATEAU_S)]
            if len(earlier) >= len(lately) and lately.max() < (plateau := np.median(earlier)) - FALL_DB:
                self._kind, self._plateau, self._age_s = "breakdown", float(plateau), 0.0
        elif self._age_s > LONGEST_BREAKDOWN_S:
            self._run("intro")
        elif lately.min() > self._plateau - FALL_DB and np.median(lately) > self._plateau - FALL_DB / 2:
            self._run(self._running)

    def _follow_build(self) -> None:
        thin = self._plateau is not None
        wait = WAIT_SHARE * min(self._age_s / WAIT_S, 1) if thin else 0.0
        # Highs climb in many an intro. It is a build when the bass has been pulled out from under them.
        bass = self._groove.levels[: _ticks(CLIMB_S), BASS]
        hollow = 1.0 if thin else np.interp(np.median(bass) - bass[0], HOLLOW_DB, (UNDER_BASS_SHARE, 1))
        settled = self._running == "drop" and not thin
        self._goal = (
            0.0 if settled else float(wait + (1 - wait) * hollow * _climb(self._groove.levels[:, HIGH]))
        )
        if self._build > BUILDING:
            self._kind = "build"
        elif self._kind == "build" and self._build < GIVEN_UP and not thin:
            self._kind = self._running


def _climb(highs: Floats) -> float:
    """From 0 to 1, from the level of the highs at each tick, newest first."""
    steps, length = 3, _ticks(CLIMB_S / 4)
    if len(highs) < (steps + 1) * length:
        return 0.0
    means = highs[: (steps + 1) * length].reshape(-1, length).mean(axis=1)
    # Hats that come in are one step up, but a riser goes on rising. So the largest step is left out.
    gains = np.sort(-np.diff(means))[:-1]
    brightness = 1 - (highs.max() - means[0]) / DULL_DB
    return float(np.clip(gains.mean() * steps / CLIMB_DB, 0, 1) * max(brightness, 0))
