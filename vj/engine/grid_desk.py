"""The `tempo/` addresses, for a track: each correction acts at once and is saved."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from vj.engine.track import Track
from vj.files.grid import grid_table, save_correction
from vj.model.grid import Grid
from vj.model.problem import log, reporting, warn
from vj.perform.corrections import corrected, steady
from vj.perform.taps import Taps


class GridDesk:
    def __init__(self) -> None:
        self._taps = Taps()
        self._saver = ThreadPoolExecutor(1)
        """A save waits for the disk, which a frame must not."""

    def correct(self, track: Track, sound: Path, correction: str, value: float, position: float) -> None:
        if not track.analysis.fingerprint:
            warn("its grid can be corrected once it is analysed", sound)
            return
        grid, duration = track.structure.grid, track.structure.duration
        new: Grid | None = None
        if correction == "tap":
            if not (tapped := self._taps.tap(position)):
                return
            # The tapped beat that is nearest to a bar line starts the bar.
            beats = round((grid.bar_ruler.nearest(tapped.time) - tapped.time) * tapped.bpm / 60)
            new = steady(tapped.bpm, tapped.time + beats * 60 / tapped.bpm, duration)
        elif correction != "reset":
            new = corrected(grid, correction, value, position, duration)
        track.correct(new)
        log.info("%s: %s", sound.name, track.structure.grid)
        if not track.is_pinned:
            self._saver.submit(_save, track.analysis.fingerprint, sound, new)
        elif new:
            table = ", ".join(f"{key} = {value}" for key, value in grid_table(new).items())
            written = f", or write in it: grid = {{ {table} }}" if new.is_steady else ""
            log.info("The show pins its grid. To keep this one, save the show in the console%s", written)

    def close(self) -> None:
        self._saver.shutdown()


def _save(fingerprint: str, sound: Path, grid: Grid | None) -> None:
    with reporting():
        save_correction(fingerprint, sound, grid)
