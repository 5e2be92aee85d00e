"""Music with no clock: the time that is asked for is the position. Analysis is awaited."""

from pathlib import Path

from vj.audio.tape import Tape
from vj.engine.prepare import analysed, reel_of
from vj.engine.track import Track, unheard
from vj.files.config import Config
from vj.model.address import LONGEST_TRACK_S
from vj.model.moment import Moment
from vj.model.show import Repertoire
from vj.perform.score import Score


class Offline:
    def __init__(self, entry: Path | None, repertoire: Repertoire, config: Config) -> None:
        """With no entry, or a show that names no track, there is silence."""
        sound = repertoire.show(entry).track if entry else None
        if entry and sound:
            self.track = Track(entry, Tape(reel_of(sound)), analysed(sound, config.cache.limit_gb))
        else:
            self.track = Track(entry or Path(), None, unheard(LONGEST_TRACK_S))

    def listen(self, now: float, repertoire: Repertoire) -> tuple[Moment, Score]:
        return self.track.listen(repertoire, now, elapsed=now, playing=True)
