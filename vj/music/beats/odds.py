"""From sound to the odds of a beat at each tick, and of each place in the bar."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vj.model.position import BEATS_A_BAR
from vj.model.sound import Floats, Samples
from vj.music.beats.changes import changes
from vj.music.beats.cues import COLOURS, TICK_S, TICKS_A_FRAME, Cues
from vj.music.beats.network import LOOKAHEAD_FRAMES, Network

Indexes = NDArray[np.int64]

DELAY_S = LOOKAHEAD_FRAMES * TICKS_A_FRAME * TICK_S
REACH_TICKS = 6
"""How far from where it was expected a beat is looked for."""
PLACE_DOUBT = 0.03
"""Added to the chance of each place, so that no one beat can rule a bar line out."""
COLOUR_FRAMES = 4
"""Colours are averaged over this many frames, or those of a long mix would fill the memory."""
CHANGE_VOTES, MOST_CHANGE_VOTES = 5000, 100
"""The worth of a change in the arrangement. A beat that the network is sure of gives about 3 votes."""


@dataclass(frozen=True)
class Odds:
    start_s: float
    chances: Samples
    """Of a beat, for each tick."""
    places: Samples
    """For each frame, the log chance that a beat there is the first, second, third or fourth of its bar."""
    colours: Samples
    """A spectrum for each `COLOUR_FRAMES`. These skip the network, so they start `DELAY_S` later."""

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
        votes = self.places[frames[:, None], _places(numbers)]
        return np.asarray(votes * self.locate(times)[1][:, None])

    def change_votes(self, times: Floats, numbers: Indexes) -> Floats:
        """The same from changes in the arrangement, for beats in a row."""
        rows = self._ticks(times - DELAY_S) // (COLOUR_FRAMES * TICKS_A_FRAME)
        rows = rows.clip(0, len(self.colours) - 1)
        colours = np.add.reduceat(self.colours, rows)[:-1]
        colours /= np.diff(rows).clip(1)[:, None]
        votes = np.minimum(CHANGE_VOTES * np.append(changes(colours), 0), MOST_CHANGE_VOTES)
        return np.asarray(votes[:, None] * (_places(numbers) == 0))

    def _ticks(self, times: Floats) -> Indexes:
        return np.rint((times - self.start_s) / TICK_S).astype(np.int64)


def _places(numbers: Indexes) -> Indexes:
    return (numbers[:, None] - np.arange(BEATS_A_BAR)) % BEATS_A_BAR


class Listener:
    def __init__(self) -> None:
        self._cues, self._network = Cues(), Network()

    def feed(self, samples: Samples) -> tuple[Samples, Samples, Samples]:
        """The next `chances`, `places` and `colours` of `Odds`. Takes a multiple of `COLOUR_FRAMES`."""
        cues, colours = self._cues.feed(samples)
        likelihoods = np.exp(self._network.feed(cues).clip(-30, 30))
        beats, places = likelihoods[:, :TICKS_A_FRAME].ravel(), likelihoods[:, TICKS_A_FRAME:]
        places = np.log(places / places.sum(axis=1, keepdims=True) + PLACE_DOUBT)
        return beats / (1 + beats), places, colours.reshape(-1, COLOUR_FRAMES, COLOURS).mean(axis=1)
