"""Pictures as functions of time, and a way to put them through a limiter."""

import numpy as np

from vj.model.media import Pixels
from vj.render.limiter import Limiter
from vj.render.surfaces import Target

SIZE = WIDTH, HEIGHT = 64, 36
BLACK, WHITE, RED = (0, 0, 0), (1, 1, 1), (1, 0, 0)


def encoded(light, size=SIZE):
    """Linear light, as anything that broadcasts to a picture, to sRGB bytes."""
    light = np.clip(light, 0, 1)
    levels = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return np.broadcast_to(np.rint(levels * 255).astype(np.uint8), (size[1], size[0], 3))


def places(size=SIZE):
    """Across and down, from 0 to 1, shaped to broadcast to a picture."""
    across, down = ((np.arange(length) + 0.5) / length for length in size)
    return across[None, :, None], down[:, None, None]


def square(cycles):
    return np.asarray((cycles + 1e-6) % 1 >= 0.5, float)


def sine(cycles):
    return 0.5 - 0.5 * np.cos(2 * np.pi * cycles)


def strobe(hertz, wave=square, dark=BLACK, bright=WHITE, where=1):
    return lambda time: np.add(dark, where * wave(hertz * time) * np.subtract(bright, dark))


def kicks(bpm, decay_s=0.08, colour=WHITE):
    return lambda time: np.multiply(colour, np.exp(-(time % (60 / bpm)) / decay_s))


def patch(area, size=SIZE):
    """A box in the middle, as a share of a field."""
    across, down = places(size)
    return np.maximum(abs(across - 0.5), abs(down - 0.5)) < area**0.5 / 6


def cuts(hertz, seed, size=SIZE):
    """Between smooth, moving pictures, in any colours."""
    across, down = places(size)

    def light(time):
        level, tilt, lean, phase = np.random.default_rng([seed, int(time * hertz)]).random((4, 3))
        return level**2 * 1.5 * sine(2 * tilt * across + lean * down + phase + time / 4)

    return light


def film(light, times, size=SIZE):
    return [encoded(light(time), size) for time in times]


def seconds(length, fps, start=0):
    return np.arange(round(start * fps), round(length * fps)) / fps


def limited(programs, frames, times, blackouts=(), defer=False):
    """What a new limiter shows for these frames, and the share that it acts on in each."""
    limiter, targets, shown, acting = Limiter(programs), {}, [], []
    for number, (frame, time) in enumerate(zip(frames, times, strict=True)):
        size = frame.shape[1::-1]
        target = targets[size] = targets.get(size) or Target(size)
        target.fill(Pixels(size, "rgba", np.insert(frame[::-1], 3, 255, axis=2).tobytes()))
        shown.append(limiter.limit(target, float(time), number in blackouts, defer).pixels())
        acting.append(limiter.acting)
        limiter.catch_up()
    for each in (limiter, *targets.values()):
        each.delete()
    return shown, np.array(acting)
