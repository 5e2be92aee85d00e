"""Where phrases start: every eight bars, unless the music insists on another length."""

import numpy as np

from vj.model.sound import Floats
from vj.model.structure import PHRASE_BARS
from vj.music.fullness import fullness

SHORTEST_BARS, LONGEST_BARS = 2, 9
HALF_PHRASE_COST_DB = 3.0
ODD_PHRASE_COST_DB = 5.0
"""How much more change the phrase starts must line up with, to justify one phrase of an odd length."""
PICK_UP_COST_DB = 1.0
"""The same for a track whose first whole phrase is not at its first bar."""
LARGEST_CHANGE_DB = 10.0
LASTING_BARS = 5
"""The fewest bars whose median a two-bar fill cannot move."""


def phrase_starts(levels: Floats) -> list[int]:
    """The bars that start phrases, from each bar's band levels: the best chain, by dynamic programming."""
    bars = len(levels)
    costs = np.full(LONGEST_BARS + 1, ODD_PHRASE_COST_DB)
    costs[PHRASE_BARS], costs[PHRASE_BARS // 2] = 0, HALF_PHRASE_COST_DB
    score, previous = np.zeros(bars), [0] * bars
    for bar, change in enumerate(_changes(levels)[1:], 1):
        options = [
            (score[bar - length] - costs[length], bar - length)
            for length in range(SHORTEST_BARS, min(bar, LONGEST_BARS) + 1)
        ]
        if bar < PHRASE_BARS:
            options.append((-PICK_UP_COST_DB, 0))
        best, previous[bar] = max(options)
        score[bar] = best + change
    starts = [max(range(max(bars - PHRASE_BARS, 0), bars), key=lambda bar: score[bar])]
    while starts[-1]:
        starts.append(previous[starts[-1]])
    return starts[::-1]


def _changes(levels: Floats) -> Floats:
    """How much each bar looks like the start of something, in dB, less what is usual around it."""
    padded = np.pad(levels, ((LASTING_BARS, LASTING_BARS), (0, 0)), mode="edge")
    around = np.lib.stride_tricks.sliding_window_view(padded, 2 * LASTING_BARS, axis=0)[:-1]
    lasting = np.median(around[..., LASTING_BARS:], axis=-1) - np.median(around[..., :LASTING_BARS], axis=-1)
    sudden = around[..., LASTING_BARS] - around[..., LASTING_BARS - 1]
    # A change counts as far as it is both. So a fill starts nothing, but the return from it does.
    both = np.where(lasting * sudden > 0, np.minimum(abs(lasting), abs(sudden)), 0)
    returning = np.minimum(fullness(sudden).clip(0), LARGEST_CHANGE_DB) / 4
    changes = np.minimum(fullness(both), LARGEST_CHANGE_DB) + returning
    return np.asarray(changes - np.median(changes))
