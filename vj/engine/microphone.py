"""The drawing process's handle on the listening process."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vj.audio.choice import Choice
from vj.audio.input import CLIPPING
from vj.audio.keeper import Job, Keeper, Opened
from vj.engine.hearing import ROW_WIDTH, Heard, listen, sound_of
from vj.model.problem import log
from vj.model.sound import RATE, Floats, Samples

ROWS, STALLED_S = 64, 1.0
PEAK_FALL_DB_PER_S = 20
_NOTHING = Heard.from_row(np.zeros(ROW_WIDTH))
_SILENCE = np.zeros(RATE, np.float32)


class Microphone:
    def __init__(self, choice: Choice, channels: Sequence[int]) -> None:
        self.process = Keeper(
            Job("input", listen, (channels,), (ROWS, ROW_WIDTH), STALLED_S), choice, self._take_up
        )
        self.peak, self.clipped_at = 0.0, -math.inf
        self._heard, self._totals_before = _NOTHING, _NOTHING.totals
        self._sound: list[Samples | Floats] = [_SILENCE]
        """The last second, and the blocks that have come since it was put together."""

    def samples(self, start: int, stop: int) -> Samples:
        """Between two offsets from now. A stretch that reaches ahead is moved back, to end now."""
        return self._last_second()[: RATE + min(stop, 0)][start - stop :]

    def newest(self) -> Heard:
        if len(rows := self.process.rows()):
            heard, peak = Heard.from_row(rows[-1]), max(rows[:, 1].tolist())
            self._sound += map(sound_of, rows)
            if len(self._sound) > ROWS:
                self._last_second()
            fall = 10 ** (-PEAK_FALL_DB_PER_S / 20 * max(heard.time - self._heard.time, 0))
            self.peak = max(peak, self.peak * fall)
            self.clipped_at = heard.time if peak >= CLIPPING else self.clipped_at
            self._heard = replace(heard, totals=heard.totals + self._totals_before)
        elif not self.process.opened:
            self._heard, self.peak = replace(_NOTHING, totals=self._heard.totals), 0
            self._sound = [_SILENCE]
        return self._heard

    def _last_second(self) -> Samples:
        if len(self._sound) > 1:
            self._sound = [np.concatenate(self._sound, dtype=np.float32)[-RATE:]]
        return np.asarray(self._sound[0], np.float32)

    def _take_up(self, opened: Opened) -> None:
        """A new process sums from 0, and the band clocks must not."""
        self._totals_before = self._heard.totals
        if opened.device:
            log.info("Listening to %s", opened.device)
