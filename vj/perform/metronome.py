"""A live beat count: it follows a tempo, takes a hand's corrections, and never jumps."""

import math
from dataclasses import replace

from vj.model.address import CONTROLS
from vj.model.grid import CALM_BPM
from vj.model.moment import Count
from vj.model.position import BEATS_A_BAR
from vj.model.structure import PHRASE_BARS
from vj.model.tempo import Tempo
from vj.perform.taps import Taps

CATCH_UP_S = 0.08
TRUSTED = 0.3
COAST_S = 64.0
"""A beat is taken to go on for this long after it was last heard clearly."""


class Metronome:
    def __init__(self, now: float) -> None:
        self.tempo = Tempo(0, now, CALM_BPM, confidence=0)
        """What it follows, with the corrections in it."""
        self._heard, self._taps = self.tempo, Taps()
        self._now, self._beat, self._sure_at = now, 0.0, -math.inf
        self._phrase_start = 0
        """A beat of `_beat` on which a phrase started."""
        self._tapped: Tempo | None = None
        self._marked: int | None = None
        """A beat of `_beat` that a hand marked as a downbeat."""
        self._scale, self._lead = 1.0, 0.0

    @property
    def by_hand(self) -> bool:
        return self._tapped is not None

    @property
    def has_beat(self) -> bool:
        return self._now - self._sure_at < COAST_S

    def advance(self, now: float, heard: Tempo | None) -> None:
        self._heard = heard or replace(self._heard, confidence=0)
        self._follow()
        passed, self._now = max(now - self._now, 0), max(now, self._now)
        coasted = self._beat + passed * self.tempo.bpm / 60
        error = (self.tempo.beat_at(self._now) - coasted + 0.5) % 1 - 0.5
        self._beat = max(coasted - error * math.expm1(-passed / CATCH_UP_S), self._beat)
        if self.tempo.confidence >= TRUSTED:
            self._sure_at = now

    def counts(self) -> tuple[Count, Count, Count]:
        """Of beats, bars and phrases."""
        bar_s, downbeat = BEATS_A_BAR * 60 / self.tempo.bpm, self._downbeat()
        bar = (self._beat - downbeat) / BEATS_A_BAR
        phrase = (bar - round((self._phrase_start - downbeat) / BEATS_A_BAR)) / PHRASE_BARS
        return Count(self._beat, bar_s / BEATS_A_BAR), Count(bar, bar_s), Count(phrase, bar_s * PHRASE_BARS)

    def start_phrase(self) -> None:
        """At the bar line nearest to now."""
        self._phrase_start = round(self._beat)

    def correct(self, correction: str, value: float, time: float) -> None:
        """`correction` is the end of a `tempo/` address, and `time` is when the hand made it."""
        bpm = CONTROLS["tempo/bpm"]
        match correction:
            case "tap" if tapped := self._taps.tap(time):
                self._take_over(replace(tapped, beat=round(self._beat)))
            case "bpm":
                self._take_over(Tempo(self._beat, self._now, bpm.fit(value)))
            case "double" if 2 * self.tempo.bpm <= bpm.high:
                self._scale *= 2
            case "halve" if self.tempo.bpm / 2 >= bpm.low:
                self._scale /= 2
            case "shift":
                self._lead += 0.5
            case "nudge":
                self._lead -= value * self.tempo.bpm / 60
            case "downbeat":
                self._marked = self._phrase_start = round(
                    self._beat + (time - self._now) * self.tempo.bpm / 60
                )
            case "reset":
                self._take_over(None)
        self._follow()

    def _take_over(self, tempo: Tempo | None) -> None:
        self._marked, self._tapped = self._downbeat() if tempo else None, tempo
        self._scale, self._lead = 1.0, 0.0

    def _follow(self) -> None:
        source = self._tapped or self._heard
        beat = (source.beat - source.downbeat) * self._scale + self._lead
        self.tempo = Tempo(beat, source.time, source.bpm * self._scale, source.confidence)

    def _downbeat(self) -> int:
        """A beat of `_beat` on which a bar starts."""
        if self._marked is not None:
            return self._marked
        return round(self._beat - self.tempo.beat_at(self._now)) % BEATS_A_BAR
