"""The likeliest run of beats so far: a Viterbi search over every tempo and phase."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from vj.model.sound import Samples
from vj.music.beats.cues import FRAME, TICK_S, TICKS_A_FRAME
from vj.music.beats.history import History
from vj.music.beats.odds import DELAY_S, Indexes

STEP_FRAMES = 12
"""A step is shorter than the shortest beat, so it holds one at most."""
STEP, STEP_TICKS = STEP_FRAMES * FRAME, STEP_FRAMES * TICKS_A_FRAME
BPMS = np.geomspace(59, 203, 200)
PHASES = 64
PERIODS_TICKS = 60 / BPMS / TICK_S
AGES_TICKS = np.rint(np.outer(PERIODS_TICKS, np.arange(PHASES) / PHASES)).astype(np.int64)
"""How long ago the last beat was, at each tempo and phase."""

# Scores and costs are log likelihoods. A clear beat earns about 2.5.
SLIDE_COST = 1.5
"""Of moving to the next phase."""
BEND_COST = 2.0
"""Of moving to the next tempo."""
JUMP_COST = 15.0
"""Of starting afresh, as when the DJ cuts to another track."""
RELATED_JUMP_COST = 45.0
"""The same, to a tempo in a simple ratio with the leading one: that is far more often just syncopation."""
RELATED_RATIOS = np.array([1, 2, 1 / 2, 3 / 2, 2 / 3, 4 / 3, 3 / 4])
RELATED_WITHIN = 0.012
DOUBT = 0.02
"""Added to each chance, so that a missing beat costs little."""
BACKGROUND_STEPS = 8
TOLL = 0.3
"""Each beat pays this share of the best recent earnings, or faint ones would double a slow tempo."""
USUAL_BPM, TEMPO_PRIOR = 125, 0.25
"""Of two readings of one rhythm, prefer the nearer to this tempo."""

_ROWS = np.arange(len(BPMS))
_OCTAVES_OFF = np.log2(BPMS / USUAL_BPM)
_RELATED = (np.abs(np.log(np.divide.outer(BPMS, BPMS)[..., None] / RELATED_RATIOS)) < RELATED_WITHIN).any(
    axis=2
)
_JUMP_COSTS = np.where(_RELATED, RELATED_JUMP_COST, JUMP_COST).astype(np.float32)
_MOVES = ((0, 0, 0.0), (0, -1, SLIDE_COST), (0, 1, SLIDE_COST), (-1, 0, BEND_COST), (1, 0, BEND_COST))


@dataclass(frozen=True)
class Beat:
    time: float
    fresh: bool
    """Whether it starts a new run, unrelated to the beats before."""


@dataclass(frozen=True)
class _Step:
    number: int
    before: Samples
    """The scores at its start, the best being 0."""
    leader: tuple[int, int]
    advances: Indexes
    """By how many phases it moved each tempo on."""


class Lattice:
    """Remembers the last `memory` steps."""

    def __init__(self, memory: int) -> None:
        self._scores: Samples = np.zeros((len(BPMS), PHASES), np.float32)
        self._leader = (0, 0)
        self._steps: deque[_Step] = deque(maxlen=memory)
        self._count = 0
        self._recent = History((BACKGROUND_STEPS - 1) * STEP_TICKS)

    def step(self, chances: Samples) -> None:
        """Take in the next `STEP_TICKS` chances."""
        # Rounding the totals, not the steps, keeps rounding errors from adding up.
        turned = np.rint(np.outer([self._count, self._count + 1], STEP_TICKS * PHASES / PERIODS_TICKS))
        advances = (turned[1] - turned[0]).astype(np.int64)
        self._steps.append(_Step(self._count, self._scores, self._leader, advances))
        self._count += 1

        moved = _best_move(self._scores, _JUMP_COSTS[self._leader[0]])
        scores = sliding_window_view(np.hstack([moved, moved]), PHASES, axis=1)[_ROWS, PHASES - advances]
        evidence = self._evidence(chances)
        scores += evidence[::-1].take(AGES_TICKS, mode="clip") * (np.arange(PHASES) < advances[:, None])
        # In proportion to what is heard, so that silence leaves the tempo alone.
        scores -= (TEMPO_PRIOR * max(float(evidence.max()), 0) * _OCTAVES_OFF**2).astype(np.float32)[:, None]
        self._leader = divmod(int(scores.argmax()), PHASES)
        self._scores = scores - scores[self._leader]

    def _evidence(self, chances: Samples) -> Samples:
        recent = self._recent.before(chances) + DOUBT
        evidence: Samples = np.log(recent / recent.mean())
        evidence -= TOLL * evidence.max()
        return evidence[-STEP_TICKS:]

    def beats(self) -> list[Beat]:
        """The best run through the remembered steps, oldest first."""
        times: list[float] = []
        starts: set[int] = set()
        tempo, phase = self._leader
        for step in reversed(self._steps):
            advance = step.advances.item(tempo)
            if phase < advance:
                times.append(((step.number + 1) * STEP_TICKS - 1 - AGES_TICKS.item(tempo, phase)) * TICK_S)
            origin = _origin(step, tempo, (phase - advance) % PHASES)
            if origin is None:
                starts.add(len(times) - 1)
            tempo, phase = origin or step.leader
        return [Beat(time - DELAY_S, index in starts) for index, time in enumerate(times)][::-1]


def _best_move(scores: Samples, jump_costs: Samples) -> Samples:
    """The best score that reaches each state. A slide never wraps: it would count a beat twice."""
    best, slid, bent = np.maximum(scores, -jump_costs[:, None]), scores - SLIDE_COST, scores - BEND_COST
    np.maximum(best[:, 1:], slid[:, :-1], out=best[:, 1:])
    np.maximum(best[:, :-1], slid[:, 1:], out=best[:, :-1])
    np.maximum(best[1:], bent[:-1], out=best[1:])
    np.maximum(best[:-1], bent[1:], out=best[:-1])
    return best


def _origin(step: _Step, tempo: int, phase: int) -> tuple[int, int] | None:
    """The state that `_best_move` reached this one from, or None for a jump."""
    origin, best = None, -_JUMP_COSTS.item(step.leader[0], tempo)
    for bend, slide, cost in _MOVES:
        state = tempo + bend, phase + slide
        if 0 <= state[0] < len(BPMS) and 0 <= state[1] < PHASES and step.before.item(state) - cost > best:
            origin, best = state, step.before.item(state) - cost
    return origin
