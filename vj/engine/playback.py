"""Tracks on the speaker: the music whose time comes from the audio clock, and its transport."""

import math
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vj.audio.commands import Click, Follow, Loop, Motion, Place, Play
from vj.audio.speaker import Speaker
from vj.engine.crate import Crate
from vj.engine.grid_desk import GridDesk
from vj.engine.loading import Loading
from vj.model.address import CONTROLS
from vj.model.control import Action, Control
from vj.model.grid import Grid
from vj.model.moment import Moment
from vj.model.position import Position, clock_text, past_the_end
from vj.model.problem import Failure, failure, log
from vj.model.show import Repertoire
from vj.perform.score import Score

FRAME_S, SHORTEST_LOOP_S, LOOP_BARS = 1 / 60, 0.02, 4
LOAD_AHEAD_S = 30
"""The next track is loaded when this one is ready, or this near its end."""
JUST_PAST_S = 0.25
"""While playing, a step back from this near a bar line goes to the one before."""
CLICKS = Grid(tuple(map(float, range(60))))


class Playback:
    def __init__(
        self, crate: Crate, speaker: Speaker, repertoire: Repertoire, offset_s: float, slot: int = 0
    ) -> None:
        """Waits for the first track that opens, and for a required device. Raises Failure."""
        self.loop: tuple[float, float] | None = None
        self.looping = False
        self._crate, self.speaker, self.offset_s, crate.repertoire = crate, speaker, offset_s, repertoire
        self._grids, self._place = GridDesk(), Place(0, 0, 0, Motion.HELD, 0)
        self._playing = self._clicking = False
        self._clicked: Grid | None = None
        self._epoch, self._slot = 0, slot
        self._opening: Sequence[Path] = ()
        self._before_clicks: tuple[float, bool, tuple[float, float] | None, bool] | None = None
        """While only clicks are heard: the position, whether it played, the loop and whether it looped."""
        while (fault := self._wait_for(crate.get(self._slot))) is not None:
            if (following := crate.step(self._slot, 1)) is None or following >= len(crate):
                raise fault
            crate.reject(self._slot, fault)
            self._slot = following
        if speaker.process.is_required:
            speaker.process.wait_until_open()
        self._go(self._slot)

    def listen(self, now: float, repertoire: Repertoire) -> tuple[Moment, Score]:
        self._crate.repertoire = repertoire
        place = self.speaker.place(now + self.offset_s)
        self._epoch += place[:3] != self._place[:3]
        self._place = place
        if place.slot != self._slot:
            self._enter(place.slot)
        elif self._crate.get(self._slot) is not self.loading:
            self._go(self._slot)
        self._keep_loaded(now)
        if self._opening:
            self._open(now)
        moving = self._playing and self._place.motion != Motion.ENDED
        heard = self.loading.track.listen(repertoire, self.position, now, self._epoch, moving)
        self._send_click()
        return heard

    @property
    def entry(self) -> Path:
        """The track's file, or its show's."""
        return self.loading.track.entry

    @property
    def position(self) -> float:
        return self._place.position

    def begin_at(self, start: Position | None, loop: Sequence[Position]) -> None:
        """A position in bars waits for the analysis, unless the show pins its grid. Raises Failure."""
        loading, positions = self.loading, [start or (loop[0] if loop else Position(0)), *loop]
        pinned = self._crate.repertoire.show(loading.track.entry).grid
        needs_grid = not pinned and any(position.unit == "bar" for position in positions)
        # The length in a header can be wrong, so only the analysis can say that a start is past the end.
        while loading.is_busy and (
            needs_grid or max(map((pinned or Grid()).seconds, positions[:2])) > loading.duration
        ):
            loading.poll(None, 0, wait_s=0.1)
        grid = loading.track.listen(self._crate.repertoire, 0)[1].grid
        first, *span = map(grid.seconds, positions)
        for position in positions[:2]:
            if grid.seconds(position) > loading.duration:
                raise loading.fault or past_the_end(position, loading.duration, loading.sound)
        if span:
            self.set_loop((span[0], span[1]), True)
            if not self.looping:
                raise failure(f"a loop must end after it starts, and not run from {loop[0]} to {loop[1]}")
        self._seek(first, grain=False)

    def open(self, entries: Sequence[Path]) -> None:
        """Go to these as soon as the first can be played. Until then, and if it is bad, nothing stops."""
        self._opening = entries

    def clicks_alone(self, on: bool) -> None:
        """A click on each whole second, in place of the music, which then goes on from where it was."""
        if on and not self._before_clicks:
            self._before_clicks = self.position, self._playing, self.loop, self.looping
            self._seek(0, grain=False)
            self.set_loop((0, min(max(math.floor(self.loading.duration), 1), len(CLICKS.beats))), True)
            self._play(True)
        elif self._before_clicks and not on:
            (position, playing, loop, looping), self._before_clicks = self._before_clicks, None
            self._seek(position, grain=False)
            self.set_loop(loop, looping)
            self._play(playing)

    def set_loop(self, span: tuple[float, float] | None, looping: bool) -> None:
        self.loop = span
        self.looping = looping and span is not None and span[1] - span[0] >= SHORTEST_LOOP_S
        self.speaker.send(Loop(span if self.looping else None))

    def control(self, address: str) -> Control | None:
        control = CONTROLS[address]
        return replace(control, high=self.loading.duration) if address == "transport/position" else control

    def value(self, address: str) -> float:
        return {
            "transport/playing": self._playing and self._place.motion != Motion.ENDED,
            "transport/position": self.position,
            "transport/loop": self.looping,
            "tempo/click": self._clicking,
            "tempo/bpm": self.loading.track.structure.grid.bpm or 0,
        }.get(address, 0)

    def apply(self, action: Action) -> None:
        group, _, name = action.address.partition("/")
        if isinstance(action.value, str):
            return
        if group == "transport":
            self._transport(name, action.value)
        elif name == "click":
            self._clicking = bool(action.value)
        else:
            heard = self.speaker.place(time.perf_counter()).position
            self._grids.correct(self.loading.track, self.loading.sound, name, action.value, heard)

    def touch(self) -> None:
        """A track's autopilot is a function of the track alone."""

    def close(self) -> None:
        self._grids.close()

    def _transport(self, name: str, value: float) -> None:
        bars = self.loading.track.structure.grid.bar_ruler
        match name:
            case "playing":
                if value and self._place.motion == Motion.ENDED:
                    self._seek(0)
                self._play(bool(value))
            case "position":
                self._seek(value)
            case "nudge":
                self._seek(self.position + value)
            case "frames":
                self._play(False)
                self._seek((round(self.position / FRAME_S) + round(value)) * FRAME_S)
            case "bars":
                self._seek(
                    bars.step(self.position - JUST_PAST_S * (self._playing and value < 0), round(value))
                )
            case "loop":
                bar = math.floor(bars.count(self.position).value)
                ahead = self.loop and (self.position < self.loop[1] or not value)
                self.set_loop(
                    self.loop if ahead else (max(bars.time(bar), 0), bars.time(bar + LOOP_BARS)), bool(value)
                )
            case "loop_in":
                end = self.loop[1] if self.loop and self.loop[1] > self.position else self.loading.duration
                self.set_loop((self.position, end), self.looping)
            case "loop_out":
                start = self.loop[0] if self.loop else 0
                if self.position - start >= SHORTEST_LOOP_S:
                    self.set_loop((start, self.position), True)
            case "next" | "previous":
                slot = self._crate.step(self._slot, 1 if name == "next" else -1)
                if slot is not None or name == "previous":
                    self._go(self._slot if slot is None else slot)

    def _play(self, playing: bool) -> None:
        self._playing = playing
        self.speaker.send(Play(playing))

    def _seek(self, position: float, grain: bool = True) -> None:
        position = max(min(position, self.loading.duration or position), 0)
        if self.loop and position >= self.loop[1]:
            self.set_loop(self.loop, False)
        self.speaker.seek(self._slot, self.loading.reel, position, grain)
        self._place = self._place._replace(slot=self._slot, motion=Motion.HELD, position=position)

    def _go(self, slot: int) -> None:
        self.speaker.send(Follow(slot, None))
        self._enter(slot)
        self._seek(0, grain=False)

    def _enter(self, slot: int) -> None:
        self._slot, self._clicked = slot, Grid()
        self.loading: Loading = self._crate.get(slot, check=True)
        self._crate.keep_only(slot, slot + 1)
        self.set_loop(None, False)
        length = f" ({clock_text(self.loading.duration, 0)})" if self.loading.duration else ""
        log.info("Playing %s%s", self.loading.track.entry.name, length)

    def _open(self, now: float) -> None:
        entries, loading = self._opening, self._crate.load(self._opening[0])
        loading.poll(None, now)
        if loading.fault:
            loading.fault.report()
            self._crate.unload(entries[0])
            self._opening = entries[1:]
        elif loading.is_playable:
            self._opening = ()
            self._go(self._crate.insert(self._slot, entries))
            self._play(True)

    def _wait_for(self, loading: Loading) -> Failure | None:
        while not (loading.is_playable or loading.fault):
            loading.poll(None, 0, wait_s=0.1)
        return loading.fault

    def _keep_loaded(self, now: float) -> None:
        self._poll(self._slot, self.loading, self.position, now)
        following = self._crate.step(self._slot, 1)
        if following is None:
            self.speaker.send(Follow(self._slot, None))
        elif self.loading.fault:
            self._go(following)
        elif not self.loading.is_busy or 0 < self.loading.duration < self.position + LOAD_AHEAD_S:
            coming = self._crate.get(following)
            self._poll(following, coming, None, now)
            self.speaker.send(Follow(following, coming.reel if coming.is_playable else None))

    def _poll(self, slot: int, loading: Loading, position: float | None, now: float) -> None:
        if self.speaker.process.opened and not loading.fault:
            loading.decode_at(self.speaker.process.opened.rate)
        loading.poll(position, now)
        if loading.fault:
            self._crate.reject(slot, loading.fault)

    def _send_click(self) -> None:
        structure = self.loading.track.structure
        grid = CLICKS if self._before_clicks else structure.grid if self._clicking else None
        if grid is not self._clicked:
            self._clicked = grid
            beats = Grid() if not grid else grid if grid is CLICKS else grid.spanning(structure.duration)
            self.speaker.send(Click(self._slot, beats, grid is CLICKS))
