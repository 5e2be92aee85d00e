"""Noise and test cards."""

import numpy as np

from vj.model.media import Noise, Pixels

NOISE_SHIFT = (17, 37)
"""In rows and columns."""
CARD_SIZE = (640, 360)
_BARS = np.array([[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 1, 0], [1, 0, 1], [1, 0, 0], [0, 0, 1], [0, 0, 0]])


def noise(kind: Noise) -> Pixels:
    # A bit generator's raw stream is the one thing that numpy keeps the same in every release.
    raw = np.random.PCG64(kind.side).random_raw(kind.side * kind.side * kind.depth).astype("<u8")
    texels = raw.view(np.uint8).reshape(kind.side * kind.depth, kind.side, 8)[..., :4].copy()
    if kind.grey:
        return Pixels((kind.side, kind.side * kind.depth), "levels", texels[..., 0].tobytes(), grey=True)
    if kind.depth == 1:
        texels[..., 1::2] = np.roll(texels[..., 0::2], NOISE_SHIFT, axis=(0, 1))
    if kind.flipped:
        texels = texels[::-1]
    return Pixels((kind.side, kind.side * kind.depth), "rgba", texels.tobytes())


def card(number: int) -> Pixels:
    """With edges, ramps, every hue, and a top that differs from its bottom. Odd ones are rings."""
    width, height = CARD_SIZE
    y, x = (np.mgrid[:height, :width] + 0.5) / np.array([height, width])[:, None, None]
    radius = np.hypot((x - 0.5) * width / height, y - 0.5)
    if number % 2:
        chequer = ((x * 16).astype(int) + (radius * 10).astype(int)) % 2
        rgb = np.dstack([x, 0.3 + 0.4 * y, 1 - x]) * (0.35 + 0.65 * chequer)[..., None]
    else:
        rgb = np.where(
            y[..., None] > 0.25,
            _BARS[(x * len(_BARS)).astype(int)] * (0.35 + 0.65 * y[..., None]),
            x[..., None],
        )
        rgb[abs(radius - 0.3) < 0.015] = 1
        rgb[radius < 0.08] = 0.5
    return Pixels(
        CARD_SIZE, "rgba", (np.dstack([rgb, np.ones_like(x)]) * 255 + 0.5).astype(np.uint8).tobytes()
    )
