"""Turns commands into blocks of sound with no click in them. Knows no device and no clock."""

from bisect import bisect_left

import numpy as np

from vj.audio.commands import Click, Command, Follow, Loop, Motion, Place, Play, Seek
from vj.audio.tape import Reel, Tape
from vj.model.grid import Grid
from vj.model.sound import Samples

FADE_S, GRAIN_S, CLICK_S = 0.004, 0.06, 0.03
CLICK_HZ, DOWNBEAT_HZ = 1000, 1600
UNDER_CLICK = 0.5
"""The music's gain while the click is on, which leaves room for it."""
LATE_LOOP_S = 0.5
"""A loop that is closed by ear ends at what was heard. The mixer is at most this far past that."""


class Mixer:
    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._rise = _hann(2 * round(FADE_S * rate))[: round(FADE_S * rate)]
        self._grain_window = _hann(round(GRAIN_S * rate))
        self._ticks = [_tick(hertz, rate) for hertz in (CLICK_HZ, DOWNBEAT_HZ)]
        self._reel: Reel | None = None
        self._tape: Tape | None = None
        self._serial = self._slot = self._laps = self._frame = 0
        self._between = self._loop_start = 0.0
        """How far the last seek was from a sample. Without it, a seek to a cue could land just before it."""
        self._playing = False
        self._loop: range | None = None
        self._follow, self._click = Follow(0, None), Click(0, Grid())
        self._risen = 0
        """How far the voice is into its fade-in. 0 means that it is silent."""
        self._ahead: Samples = np.zeros((len(self._grain_window), 2), np.float32)
        """Fade-outs and grains that are still to be heard."""
        self._grain_wanted, self._grain_wait = False, 0

    def obey(self, command: Command) -> None:
        match command:
            case Seek():
                self._release(self._ahead)
                self._load(command.slot, command.reel)
                self._serial, self._frame = command.serial, round(command.position * self._rate)
                self._between = command.position - self._frame / self._rate
                self._grain_wanted = command.grain
            case Play():
                if not command.playing:
                    self._release(self._ahead)
                self._playing = command.playing
            case Loop():
                self._loop_start = command.span[0] if command.span else 0
                self._loop = command.span and range(*(round(end * self._rate) for end in command.span))
                if self._loop and 0 <= self._frame - self._loop.stop < LATE_LOOP_S * self._rate:
                    self._go_round(self._loop, self._ahead, (self._frame - self._loop.stop) % len(self._loop))
            case Follow():
                self._follow = command
            case Click():
                self._click = command

    def render(self, frames: int) -> tuple[Samples, list[tuple[int, Place]]]:
        """A block, and the place that each stretch of it starts from, with its offset in the block."""
        self._add_grain(frames)
        out = np.concatenate([self._ahead, np.zeros((frames, 2), np.float32)])
        done, places = 0, []
        while done < frames:
            loop = self._loop if self._loop and self._frame < self._loop.stop else None
            wanted = min(frames - done, loop.stop - self._frame) if loop else frames - done
            if self._playing and self._frame == 0 and not out[done : done + len(self._rise)].any():
                # Out of silence, a track starts as it was made to.
                self._risen = len(self._rise)
            part = self._voice(wanted) if self._playing else out[:0]
            if len(part):
                places.append((done, self._place(Motion.MOVING)))
                out[done : done + len(part)] += part
                done, self._frame = done + len(part), self._frame + len(part)
                if loop and self._frame == loop.stop:
                    self._go_round(loop, out[done:])
            elif not (self._playing and self._tape and self._tape.is_over(self._frame)):
                self._risen = 0
                places.append((done, self._place(Motion.HELD)))
                break
            elif loop and not self._tape.is_over(loop.start):
                self._go_round(loop, out[done:])
            elif self._follow.reel and self._follow.slot > self._slot:
                self._load(self._follow.slot, self._follow.reel)
                self._frame, self._between, self._loop = 0, 0, None
            else:
                places.append((done, self._place(Motion.ENDED)))
                break
        self._ahead = out[frames:]
        return out[:frames].clip(-1, 1), places

    def _place(self, motion: Motion) -> Place:
        return Place(self._serial, self._slot, self._laps, motion, self._frame / self._rate + self._between)

    def _load(self, slot: int, reel: Reel) -> None:
        if reel != self._reel:
            if self._tape:
                self._tape.close()
            self._reel, self._tape = reel, Tape(reel, self._rate)
        self._slot = slot

    def _voice(self, frames: int) -> Samples:
        if not self._tape:
            return self._ahead[:0]
        part = self._tape.read(self._frame, frames)
        if self._click.slot == self._slot and self._click.grid.beats:
            self._add_clicks(part)
        rise = self._rise[self._risen :][: len(part)]
        part[: len(rise)] *= rise
        self._risen += len(rise)
        return part

    def _release(self, into: Samples) -> None:
        if self._risen:
            part = self._voice(len(self._rise))
            into[: len(part)] += part * (1 - self._rise[: len(part)])
        self._risen = 0

    def _go_round(self, loop: range, into: Samples, late: int = 0) -> None:
        self._release(into)
        self._frame, self._laps = loop.start + late, self._laps + 1
        self._between = self._loop_start - loop.start / self._rate

    def _add_grain(self, frames: int) -> None:
        """Grains overlap by half at most, so however fast the hand moves they never add up to more than 1."""
        if self._grain_wanted and self._grain_wait <= 0 and self._tape and not self._playing:
            start = self._frame - len(self._grain_window) // 2
            self._ahead += self._tape.stereo(start, start + len(self._grain_window)) * self._grain_window
            self._grain_wanted, self._grain_wait = False, len(self._grain_window) // 2
        self._grain_wanted &= not self._playing
        self._grain_wait -= frames

    def _add_clicks(self, part: Samples) -> None:
        part *= 0 if self._click.alone else UNDER_CLICK
        beats, downbeats = self._click.grid.beats, self._click.grid.downbeats
        now = self._frame / self._rate
        for index in range(
            bisect_left(beats, now - CLICK_S), bisect_left(beats, now + len(part) / self._rate)
        ):
            at, bar = round(beats[index] * self._rate) - self._frame, bisect_left(downbeats, index)
            tick = self._ticks[downbeats[bar : bar + 1] == (index,)][max(-at, 0) :][: len(part) - max(at, 0)]
            part[max(at, 0) :][: len(tick)] += tick


def _hann(frames: int) -> Samples:
    return np.asarray(np.sin(np.pi * (np.arange(frames) + 0.5) / frames)[:, None] ** 2, np.float32)


def _tick(hertz: float, rate: int) -> Samples:
    time = np.arange(round(CLICK_S * rate))[:, None] / rate
    return np.asarray(
        (1 - UNDER_CLICK) * np.sin(2 * np.pi * hertz * time) * (1 - time / CLICK_S) ** 3, np.float32
    )
