"""WCAG 2.3.1 in numpy, with no margins and nothing shared with the limiter.

The picture is judged in cells 1/90 of its height. A frame fails when the cells that change for the seventh
time in a second, the same way and within 1/30 s, cover more than a quarter of a field.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

LIGHT = np.array([v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in np.arange(256) / 255])


def flashes(frames, fps):
    """Whether RGB frames of bytes break the rule. `fps` is a rate, or the time of each frame."""
    return max(flashing_areas(frames, fps)) > 0.25


def flashing_areas(frames, fps):
    """For each frame, the largest share of a field that flashes too often."""
    areas, watches, before = [], None, -np.inf
    for number, frame in enumerate(frames):
        now = fps[number] if np.ndim(fps) else number / round(fps)
        light = _cells(np.asarray(frame))
        watches = watches or [_Watch(kind(light), light.shape[:2]) for kind in (_brightness, _redness)]
        span = max(1 / 30 - (now - before) / 2, 0) + 1e-6
        areas.append(max(watch.area(light, now, span) for watch in watches))
        before = now
    return np.array(areas)


class _Watch:
    def __init__(self, changes, shape):
        self.changes = changes
        self.last_six = np.full((*shape, 6), -np.inf)
        self.offended = {way: np.full(shape, -np.inf) for way in (1, -1)}

    def area(self, light, now, span):
        ways = self.changes(light)
        changed = np.nonzero(ways)
        too_soon = now - self.last_six[..., 0] < 1 - 1e-6
        self.last_six[changed] = np.c_[self.last_six[changed][:, 1:], np.full(len(changed[0]), now)]
        for way, times in self.offended.items():
            times[too_soon & (ways == way)] = now
        return max(_fullest_field(now - times <= span) for times in self.offended.values())


def _cells(frame):
    side = max(len(frame) // 90, 1)
    height, width = (length - length % side for length in frame.shape[:2])
    return sum(LIGHT[frame[y:height:side, x:width:side, :3]] for y, x in np.ndindex(side, side)) / side**2


def _fullest_field(cells):
    if not cells.any():
        return 0.0
    for axis in (0, 1):
        cells = sliding_window_view(cells, max(cells.shape[axis] // 3, 1), axis).mean(-1)
    return cells.max()


def _luminance(light):
    return light @ [0.2126, 0.7152, 0.0722]


def _brightness(first):
    """Gives a function of each next picture: 1 where a cell turns brighter, and -1 where it turns darker."""
    trough, peak = _luminance(first), _luminance(first)
    last_way = np.zeros(peak.shape, int)

    def changes(light):
        level = _luminance(light)
        ways = np.zeros_like(last_way)
        ways[(level >= trough + 0.1) & (trough < 0.8) & (last_way != 1)] = 1
        ways[(level <= peak - 0.1) & (level < 0.8) & (last_way != -1)] = -1
        np.copyto(last_way, ways, where=ways != 0)
        np.copyto(peak, level, where=(ways == 1) | (level > peak))
        np.copyto(trough, level, where=(ways == -1) | (level < trough))
        return ways

    return changes


def _colour(light):
    """CIE 1976 u' and v', and whether it is a saturated red. Black counts as grey."""
    r, g, b = np.moveaxis(light + 1e-6, -1, 0)
    x, y = 0.4124 * r + 0.3576 * g + 0.1805 * b, _luminance(light + 1e-6)
    scale = x + 15 * y + 3 * (0.0193 * r + 0.1192 * g + 0.9505 * b)
    return np.array([4 * x, 9 * y]) / scale, r / (r + g + b) >= 0.8


def _redness(first):
    """Likewise: 1 where a cell turns to saturated red, and -1 where it turns away."""
    extreme, was_red = _colour(first)

    def changes(light):
        place, is_red = _colour(light)
        ways = (is_red.astype(int) - was_red) * (np.hypot(*(place - extreme)) > 0.2)
        beyond = np.where(was_red, is_red & (place[0] > extreme[0]), ~is_red & (place[0] <= extreme[0]))
        np.copyto(extreme, place, where=beyond | (ways != 0))
        np.copyto(was_red, is_red, where=ways != 0)
        return ways

    return changes
