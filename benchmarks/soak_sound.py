"""Dropouts and drift, as a listener on JACK and a camera on the screen find them."""

import time
from bisect import bisect_right
from itertools import pairwise

import numpy as np

from tests.running import HEIGHT, WIDTH
from tests.sounds import RATE, kick, noise, placed

PROBE = """uniform sampler2D source;
uniform float time, bass_hit;
uniform vec2 resolution;
out vec4 colour;
void main() {
    int ms = int(time * 1000.0), codes[4] = int[](ms >> 12, ms, int(bass_hit * 1000.0), 0x5a3);
    int code = codes[int(gl_FragCoord.x / resolution.x * 4.0)];
    colour = vec4(code >> 8 & 15, code >> 4 & 15, code & 15, 255) / 255.0;
}
"""
"""A master effect, so dark that the flash limiter has no quarrel with it."""
FILM_S = 12
ANSWER_S, SEEK_S = 3, 0.25
"""A seek is the first break this soon after it was sent, and lasts no longer than this."""


def film(screen, clock):
    """For each new frame of the probe: the clock, the picture's time and `bass_hit`."""
    frames, stop = [(0, None, None)], time.perf_counter() + FILM_S
    while time.perf_counter() < stop:
        cells = screen.pixels[HEIGHT // 3, WIDTH // 8 : WIDTH : WIDTH // 4].astype(int)
        high, low, hit, mark = (cells @ [256, 16, 1]).tolist()
        if mark == 0x5A3 and (seconds := (high << 12 | low) / 1000) != frames[-1][1]:
            frames.append((clock(), seconds, hit / 1000))
        time.sleep(0.001)
    return frames[2:]


def kick_delay_s(screen, jack):
    """From a kick at the input to `bass_hit` on the screen."""
    starts = 2 + np.random.default_rng(0).uniform(0.45, 0.55, 2 * FILM_S - 6).cumsum()
    jack.feed(placed(kick(), starts, FILM_S + 5) + noise(FILM_S + 5, 0.001))
    frames = film(screen, time.perf_counter)
    rises = [now[0] for last, now in pairwise(frames) if now[2] > last[2] + 0.1]
    heard = (next((rise - at for rise in rises if rise > at), np.nan) for at in jack.fed_at + starts[2:])
    return np.median(list(heard))


class Heard:
    """The speakers' blocks, each placed in the tracks. These follow each other, round and round."""

    def __init__(self, blocks, tracks):
        self._starts = np.cumsum([0, *map(len, tracks)])
        self._size = len(blocks[0][1])
        self.cycles, self.places, self.breaks, self.missed = [cycle for cycle, _ in blocks], [], [], 0
        music = np.concatenate([*tracks, tracks[0][:RATE]]).astype(np.float32).tobytes()
        place, last, last_cycle = -1, b"", blocks[0][0] - self._size
        for cycle, block in blocks:
            heard, is_next = block.tobytes(), cycle - last_cycle == self._size
            self.missed += not is_next
            if place >= 0 and music.startswith(heard, place + len(last)):
                place += len(last)
            # Music can repeat itself exactly, so the last block may have been placed wrongly.
            elif place >= 0 and (both := music.find(last + heard)) >= 0:
                place = both + len(last)
            else:
                if place >= 0 and is_next:
                    self.breaks.append(cycle)
                place = music.find(heard) if block.any() else -1
            self.places.append(place // block.itemsize)
            last, last_cycle = heard, cycle

    def dropouts(self, seeks):
        """The cycles of the breaks that none of these seeks accounts for."""
        left = self.breaks
        for sent in seeks:
            if first := next((cycle for cycle in left if 0 <= cycle - sent < ANSWER_S * RATE), None):
                left = [cycle for cycle in left if not first <= cycle < first + SEEK_S * RATE]
        return left

    def share_placed(self):
        return np.mean(np.array(self.places) >= 0)

    def lead_s(self, frames):
        """How far the picture is ahead of the sound that leaves vj."""
        leads = []
        for now, seconds, _ in frames:
            index = bisect_right(self.cycles, now) - 1
            if self.places[index] >= 0 and (since := now - self.cycles[index]) < self._size:
                place = (self.places[index] + since) % self._starts[-1]
                leads.append(seconds - (place - self._starts[bisect_right(self._starts, place) - 1]) / RATE)
        return np.median(leads)
