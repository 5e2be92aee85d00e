"""What a modulation source is worth now, and its running total for a speed."""

import math
from collections.abc import Callable
from typing import NamedTuple

from vj.model.moment import Count, Moment
from vj.model.position import BEATS_A_BAR
from vj.model.scene import Modulation


class _Wave(NamedTuple):
    """One cycle, from 0 to 1, with a mean of a half."""

    value: Callable[[float], float]
    ripple: Callable[[float], float]
    """The integral of the value less a half."""


_WAVES = {
    "sine": _Wave(
        lambda x: (1 + math.cos(math.tau * x)) / 2, lambda x: math.sin(math.tau * x) / (2 * math.tau)
    ),
    "triangle": _Wave(lambda x: abs(1 - 2 * x), lambda x: (0.5 - x) * min(x, 1 - x)),
    "saw": _Wave(lambda x: x, lambda x: (x * x - x) / 2),
    "square": _Wave(lambda x: float(x < 0.5), lambda x: min(x, 1 - x) / 2),
}


def value(modulation: Modulation, moment: Moment) -> float:
    if wave := _WAVES.get(modulation.source):
        return modulation.amount * wave.value(cycle(modulation.beats, moment).phase)
    return modulation.amount * moment.number(modulation.source)


def total(modulation: Modulation, moment: Moment) -> float:
    if modulation.source in moment.totals:
        return modulation.amount * moment.totals[modulation.source]
    if modulation.source == "bpm":
        return modulation.amount * 60 * moment.beat.value
    ramps = {"beat_phase": moment.beat, "bar_phase": moment.bar, "phrase_phase": moment.phrase}
    count = ramps.get(modulation.source) or cycle(modulation.beats, moment)
    ripple = _WAVES.get(modulation.source, _WAVES["saw"]).ripple(count.phase)
    return modulation.amount * (moment.position / 2 + ripple * count.seconds)


def cycle(beats: float, moment: Moment) -> Count:
    """Whole bars are counted in bars, so that they stay on the downbeat after a short bar."""
    count, units = (moment.bar, beats / BEATS_A_BAR) if beats % BEATS_A_BAR == 0 else (moment.beat, beats)
    return Count(count.value / units, count.seconds * units)
