from dataclasses import replace

import numpy as np
import pytest

from tests.shows import Rehearsal
from tests.sounds import RATE, ArraySound, groove, tone
from vj.perform.textures import sound_texture


def texture(name, samples, frame):
    sound = ArraySound(samples)
    moment = replace(
        Rehearsal().performance.moment, samples=lambda start, stop: sound.mono(frame + start, frame + stop)
    )
    pixels = sound_texture(name, moment)
    return np.frombuffer(pixels.data, np.uint8 if pixels.layout == "levels" else np.float32).reshape(
        pixels.size[::-1]
    )


def test_the_shadertoy_texture_is_what_a_browser_computes_frame_by_frame():
    samples, smoothed = np.r_[np.zeros(2048), groove(120, 2) + tone(3000, 2, 0.01)], np.zeros(1025)
    turn = 2 * np.pi * np.arange(2048) / 2048
    blackman = 0.42 - 0.5 * np.cos(turn) + 0.08 * np.cos(2 * turn)
    for frame in range(2048, 2048 + 100 * 800, 800):
        window = samples[frame - 2048 : frame]
        smoothed = 0.8 * smoothed + 0.2 * abs(np.fft.rfft(window * blackman)) / 2048
    levels = 255 / 70 * (20 * np.log10(smoothed[:512]) + 100)
    expected = np.floor([levels, 128 * (1 + window[:512])]).clip(0, 255)
    assert abs(texture("shadertoy", samples, frame) - expected).max() <= 1
    assert expected[0].max() > 150


def test_isf_sound_is_centred_on_a_half_and_its_bins_are_linear():
    assert texture("wave:96", tone(1000, 1), RATE // 2)[0, [48, 60, 84]] == pytest.approx(
        [0.5, 0.75, 0.25], abs=1e-3
    )
    bins = texture("fft:16", tone(3750, 1, 0.25), RATE // 2)[0]
    assert (bins.argmax(), bins.max()) == (2, pytest.approx(0.5, abs=0.01))
