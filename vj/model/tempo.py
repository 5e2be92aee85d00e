"""A live beat, from whatever keeps it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tempo:
    beat: float
    """A count that is whole on each beat, as it stood at `time`."""
    time: float
    """On `time.perf_counter`."""
    bpm: float
    confidence: float = 1.0
    downbeat: int = 0
    """Bars start on the beats that leave this remainder by 4."""

    def beat_at(self, time: float) -> float:
        return self.beat + (time - self.time) * self.bpm / 60
