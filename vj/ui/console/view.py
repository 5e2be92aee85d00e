"""The stretch of a track that the timeline shows, and where on the screen it is."""

from dataclasses import dataclass, replace

from vj.ui.console.rect import Rect

SHORTEST_S = 0.25


@dataclass(frozen=True)
class View:
    start: float
    length: float
    left: float
    width: float

    @property
    def end(self) -> float:
        return self.start + self.length

    def x(self, seconds: float) -> float:
        return self.left + (seconds - self.start) / self.length * self.width

    def seconds(self, x: float) -> float:
        return self.start + (x - self.left) / self.width * self.length

    def stretch(self, start: float, end: float, row: Rect) -> Rect:
        """The part of it that can be seen."""
        return row.but(left=round(self.x(max(start, self.start))), right=round(self.x(min(end, self.end))))

    def zoomed(self, factor: float, x: float) -> View:
        """What is at `x` stays there."""
        length = max(self.length / factor, SHORTEST_S)
        return replace(self, start=self.seconds(x) - (x - self.left) / self.width * length, length=length)

    def within(self, duration: float) -> View:
        length = min(self.length, duration)
        return replace(self, start=min(max(self.start, 0), duration - length), length=length)
