"""Where we are, and what the music does there."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from vj.model.section import SectionKind
from vj.model.sound import Samples

BANDS = ("level", "bass", "mid", "high")
FEATURES = (*BANDS, *(f"{band}_hit" for band in BANDS), "energy")
"""What the analysis measures, in the order of its columns."""
SPECTRUM_BANDS, WAVEFORM_SAMPLES = 128, 1024
IDLE_SPEED, LOUD_SPEED = 0.25, 1.75
"""How fast a band's clock runs in silence, and at full level."""


class Count(NamedTuple):
    """A continuous count of beats, bars or phrases."""

    value: float
    seconds: float
    """The length of the present one."""

    @property
    def phase(self) -> float:
        return self.value % 1


@dataclass(frozen=True)
class Moment:
    position: float
    """Seconds into the music. It stops and jumps."""
    elapsed: float
    """Seconds on a clock that always rises."""
    epoch: int
    """Rises at each seek and track change."""
    playing: bool
    values: Mapping[str, float]
    """`FEATURES`, `build` and `drop`, from 0 to 1."""
    totals: Mapping[str, float]
    """The integral of each value up to the position."""
    beat: Count
    bar: Count
    phrase: Count
    has_beat: bool
    section: SectionKind
    spectrum: bytes
    """`SPECTRUM_BANDS` levels of one byte, lowest first."""
    samples: Callable[[int, int], Samples] = field(compare=False)
    """The mono sound between two offsets from here. Live, a stretch that reaches ahead ends now."""
    recall: Callable[[float], Moment] | None = field(default=None, compare=False)
    """The moment at another position. Live input has none."""
    _recalled: list[Moment] = field(default_factory=list, init=False, compare=False, repr=False)
    """The last that was asked for, as each layer with feedback asks for the same."""

    @property
    def live(self) -> bool:
        return self.recall is None

    def at(self, position: float) -> Moment:
        """Live, the music is taken to be as it is now."""
        if position == self.position:
            return self
        if not (self._recalled and self._recalled[0].position == position):
            self._recalled[:] = [self.recall(position) if self.recall else replace(self, position=position)]
        return self._recalled[0]

    @cached_property
    def uniforms(self) -> Mapping[str, tuple[float]]:
        """Each of `NUMBERS`."""
        measured = {name: (value,) for name, value in self.values.items()}
        return measured | {name: (derive(self),) for name, derive in _DERIVED.items()}

    def number(self, name: str) -> float:
        """The built-in uniform of this name."""
        return self.values[name] if name in self.values else _DERIVED[name](self)

    def since(self, origin: Moment) -> Self:
        """With every clock started at `origin`, so that float32 uniforms stay exact all night."""
        totals = {name: total - origin.totals[name] for name, total in self.totals.items()}
        return replace(self, position=self.position - origin.position, totals=totals)


def _band_clock(band: str) -> Callable[[Moment], float]:
    return lambda moment: IDLE_SPEED * moment.position + (LOUD_SPEED - IDLE_SPEED) * moment.totals[band]


_DERIVED: dict[str, Callable[[Moment], float]] = {
    "time": lambda moment: moment.position,
    **{f"{band}_time": _band_clock(band) for band in BANDS},
    "beat": lambda moment: moment.beat.value,
    "beat_phase": lambda moment: moment.beat.phase,
    "bar_phase": lambda moment: moment.bar.phase,
    "phrase_phase": lambda moment: moment.phrase.phase,
    "bpm": lambda moment: 60 / moment.beat.seconds,
}
NUMBERS = (*FEATURES, "build", "drop", *_DERIVED)
CLOCKS = ("time", "beat", *(f"{band}_time" for band in BANDS))
"""The numbers that grow without end."""
