"""The beat, from MIDI clock."""

from collections import deque

import numpy as np

from vj.model.tempo import Tempo

TICK, START, CONTINUE, STOP, SONG_POSITION = 0xF8, 0xFA, 0xFB, 0xFC, 0xF2
TICKS_A_BEAT, TICKS_A_SIXTEENTH = 24, 6
FITTED_TICKS, FEWEST_TICKS = 96, 12
"""Ticks wander by several ms, so the tempo is a line through the last few beats of them."""
LOST_S = 0.5


class MidiClock:
    """Follows the first port that ticks, for as long as it does."""

    def __init__(self) -> None:
        self._port: str | None = None
        self._times: deque[float] = deque(maxlen=FITTED_TICKS)
        self._next_tick = self._resume_at = 0
        """Many devices tick on while stopped, and then go on from where they stopped."""
        self._tempo: Tempo | None = None

    def hear(self, port: str, data: list[int], time: float) -> None:
        if data[0] not in (TICK, START, CONTINUE, STOP, SONG_POSITION):
            return
        if not self._times or time - self._times[-1] > LOST_S:
            self._port = port
            self._times.clear()
        if port != self._port:
            return
        if data[0] == TICK:
            self._times.append(time)
            self._fit()
            self._next_tick += 1
        elif data[0] == START:
            self._next_tick = 0
        elif data[0] == SONG_POSITION and len(data) == 3:
            self._resume_at = self._next_tick = (data[1] | data[2] << 7) * TICKS_A_SIXTEENTH
        elif data[0] == STOP:
            self._resume_at = self._next_tick
        elif data[0] == CONTINUE:
            self._next_tick = self._resume_at

    def tempo(self, now: float) -> Tempo | None:
        return self._tempo if self._times and now - self._times[-1] < LOST_S else None

    def _fit(self) -> None:
        self._tempo = None
        if len(self._times) >= FEWEST_TICKS:
            times = np.array(self._times) - self._times[-1]
            ticks = np.arange(len(times)) - (len(times) - 1) / 2
            period = float(ticks @ times / (ticks @ ticks))
            if period > 0:
                newest = self._times[-1] + float(times.mean() + ticks[-1] * period)
                self._tempo = Tempo(self._next_tick / TICKS_A_BEAT, newest, 60 / (period * TICKS_A_BEAT))
