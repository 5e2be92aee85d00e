"""From sound to the odds of a beat at each tick, and of each place in the bar."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vj.model.sound import Floats, Samples
from vj.music.beats.cues import TICK_S, TICKS_A_FRAME, Cues
from vj.music.beats.network import LOOKAHEAD_FRAMES, Network

Indexes = NDArray[np.int64]

BEATS_A_BAR = 4
DELAY_S = LOOKAHEAD_FRAMES * TICKS_A_FRAME * TICK_S
REACH_TICKS = 6
"""How far from where it was expected a beat is looked for."""
PLACE_DOUBT = 0.03
"""Added to the chance of each place, so that no one beat can rule a bar line out."""


@dataclass(frozen=True)
class Odds:
    start_s: float
    chances: Samples
    """Of a beat, for each tick."""
    places: Samples
    """For each frame, the log chance that a beat there is the first, second, third or fourth of its bar."""

    def locate(self, expected: Floats) -> tuple[Floats, Floats]:
        """When the beat near each expected time really sounded, and how surely, from 0 to 1."""
        ticks = self._ticks(expected)[:, None] + np.arange(-REACH_TICKS, REACH_TICKS + 1)
        chances = self.chances.take(ticks, mode="clip").astype(np.float64)
        peaks = chances.max(axis=1)
        crest = np.maximum(chances - peaks[:, None] / 3, 0) + 1e-12
        return self.start_s + TICK_S * (crest * ticks).sum(axis=1) / crest.sum(axis=1), peaks

    def bar_votes(self, times: Floats, numbers: Indexes) -> Floats:
        """Each beat's vote for the downbeats being those whose number leaves a remainder of 0, 1, 2 or 3."""
        frames = (self._ticks(times) // TICKS_A_FRAME).clip(0, len(self.places) - 1)
        votes = self.places[frames[:, None], (numbers[:, None] - np.arange(BEATS_A_BAR)) % BEATS_A_BAR]
        return np.asarray(votes * self.locate(times)[1][:, None])

    def _ticks(self, times: Floats) -> Indexes:
        return np.rint((times - self.start_s) / TICK_S).astype(np.int64)


class Listener:
    def __init__(self) -> None:
        self._cues, self._network = Cues(), Network()

    def feed(self, samples: Samples) -> tuple[Samples, Samples]:
        """The `chances` and `places` of `Odds`, for the stretch `DELAY_S` before these whole frames."""
        likelihoods = np.exp(self._network.feed(self._cues.feed(samples)).clip(-30, 30))
        beats, places = likelihoods[:, :TICKS_A_FRAME].ravel(), likelihoods[:, TICKS_A_FRAME:]
        return beats / (1 + beats), np.log(places / places.sum(axis=1, keepdims=True) + PLACE_DOUBT)
