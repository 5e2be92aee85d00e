"""The track along the bottom edge. It shows when the mouse comes near, and scrubs when it is dragged."""

import math

import numpy as np

from vj.engine.playback import Playback
from vj.engine.track import Track
from vj.model.control import Action
from vj.model.media import Pixels, Size
from vj.model.position import BEATS_A_BAR, clock_text
from vj.model.section import SECTION_COLOURS
from vj.model.structure import Structure
from vj.render.overlay import Overlay, Sprite
from vj.render.surfaces import Box, Texture
from vj.ui.wave import band_heights, paint_wave
lazy from vj.ui.lettering import label

SHARE, LEAST_HEIGHT = 0.09, 24
"""Of the window's height, and in pixels. The mouse is near within twice the bar's height."""
LINGER_S, FADE_S = 3.0, 0.25
"""A mouse that is left lying there does not keep the bar on the audience's picture."""
BACKGROUND = (10, 10, 14, 215)


class WaveformBar:
    def __init__(self, playback: Playback, overlay: Overlay) -> None:
        self._playback, self._overlay = playback, overlay
        self._white = Texture.of(Pixels((1, 1), "rgba", b"\xff" * 4))
        self._wave, self._caption = Sprite(), Sprite()
        self._near_at, self._pressed = -math.inf, False
        self._resume: bool | None = None
        """While it is dragged: whether the track was playing."""

    def point(self, x: float, y: float, pressed: bool, size: Size, now: float) -> None:
        near, playback = y < 2 * _height(size), self._playback
        if pressed and not self._pressed and near:
            self._resume = bool(playback.value("transport/playing"))
            playback.apply(Action("transport/playing", 0))
        if self._resume is not None and pressed:
            playback.apply(Action("transport/position", x / size[0] * playback.loading.duration))
        elif self._resume is not None:
            playback.apply(Action("transport/playing", self._resume))
            self._resume = None
        self._pressed = pressed
        self._near_at = now if near else min(self._near_at, now - LINGER_S)

    def leave(self, now: float) -> None:
        self._near_at = min(self._near_at, now - LINGER_S)

    def draw(self, size: Size, now: float) -> None:
        alpha = 1 if self._resume is not None else min(1 - (now - self._near_at - LINGER_S) / FADE_S, 1)
        playback, width, height = self._playback, size[0], _height(size)
        track, duration = playback.loading.track, playback.loading.duration
        if alpha <= 0 or not duration:
            return
        wave = self._wave.of(
            (track.features, track.structure, duration, size),
            lambda: _paint(track, duration, (width, height)),
        )
        self._overlay.draw(wave, Box(0, 0, width, height), (1, 1, 1, alpha))
        if playback.loop:
            left, right = (round(end / duration * width) for end in playback.loop)
            tint = (0.4, 1, 0.6, alpha * (0.3 if playback.looping else 0.1))
            self._overlay.draw(self._white, Box(left, 0, max(right - left, 1), height), tint)
        x = min(round(playback.position / duration * width), width - 1)
        self._overlay.draw(self._white, Box(x - 1, 0, 2, height), (1, 1, 1, alpha))

        text = _caption(playback.position, track.structure, bool(playback.value("transport/playing")))
        caption = self._caption.of((text, height), lambda: label(text, max(height // 4, 12)))
        left = max(min(x - caption.size[0] // 2, width - caption.size[0]), 0)
        self._overlay.draw(caption, Box(left, height, *caption.size), (1, 1, 1, alpha))


def _height(size: Size) -> int:
    return max(round(size[1] * SHARE), LEAST_HEIGHT)


def _caption(position: float, structure: Structure, playing: bool) -> str:
    text = clock_text(position, 1 if playing else 3)
    if not structure.grid.has_beat:
        return text
    bar = structure.grid.bar_ruler.count(position)
    return f"{text}   bar {math.floor(bar.value) + 1} beat {int(bar.phase * BEATS_A_BAR) + 1}"


def _paint(track: Track, duration: float, size: Size) -> Texture:
    """The waveform, above a strip in the colours of the sections."""
    heights = band_heights(track.features, 0, duration, size[0])
    strip = np.empty((max(size[1] // 16, 2), size[0], 4), np.uint8)
    for section in track.structure.sections:
        strip[:, round(section.start / duration * size[0]) :] = (*SECTION_COLOURS[section.kind], 255)
    wave = paint_wave(heights, size[1] - len(strip), BACKGROUND)
    return Texture.of(Pixels(size, "rgba", strip.tobytes() + wave))
