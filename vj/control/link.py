"""The beat, from Ableton Link. vj only listens: it never sets the session's tempo."""

import time

from vj.model.position import BEATS_A_BAR
from vj.model.problem import failure
from vj.model.tempo import Tempo


class LinkBeat:
    def __init__(self) -> None:
        try:
            import link
        except ImportError:
            raise failure("Ableton Link needs vj's `link` extra: uv sync --extra link") from None
        self._link = link.Link(120)
        self._link.enabled = True

    def tempo(self, _now: float) -> Tempo | None:
        if not self._link.numPeers():
            return None
        state = self._link.captureSessionState()
        micros, now = self._link.clock().micros(), time.perf_counter()
        return Tempo(state.beatAtTime(micros, BEATS_A_BAR), now, state.tempo())
