"""The demo's sounds. Each is one note or hit, shaped (2, frames), that starts and ends at zero."""

from functools import lru_cache

import numpy as np

from vj.model.sound import RATE, Floats, Samples

TABLE_BITS = 15
"""A wave table this long can be read without interpolation."""
TOP_HZ = 18_000
"""No oscillator has a partial above this, so none aliases."""
NOISE_LOOP = 1 << 17
"""Samples after which a long noise repeats, without a seam."""


def _seconds(length: float) -> Samples:
    return np.arange(round(length * RATE), dtype=np.float32) / np.float32(RATE)


def _hz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def _faded(wave: Samples | Floats, attack: float = 0.001, release: float = 0.02) -> Samples:
    """The wave on both channels, eased in and out over so many seconds."""
    stereo = np.broadcast_to(wave, (2, wave.shape[-1])).astype(np.float32, order="C")
    rise, fall = (np.sin(np.pi / 2 * _seconds(edge) / edge) ** 2 for edge in (attack, release))
    stereo[:, : len(rise)] *= rise
    stereo[:, -len(fall) :] *= fall[::-1]
    return stereo


def _low_pass(hz: Floats, cutoff_hz: float) -> Floats:
    """The gain of a four-pole filter."""
    return 1 / (1 + (hz / cutoff_hz) ** 4)


@lru_cache(maxsize=1)
def _saw_table(note: float, cutoff_hz: float) -> Samples:
    """One cycle of a low-passed sawtooth, built from its partials. The detuned voices of a note share it."""
    hz = _hz(note)
    partials = np.arange(1.0, min(TOP_HZ, 6 * cutoff_hz) // hz + 1)
    spectrum = np.append(0, -0.5j * _low_pass(partials * hz, cutoff_hz) / partials)
    return np.fft.irfft(spectrum.astype(np.complex64) * 2**TABLE_BITS, 2**TABLE_BITS).astype(np.float32)


def _saw(note: float, cutoff_hz: float, length: float, cents: float = 0) -> Samples:
    hz = _hz(note + cents / 100)
    # The phase wraps by overflowing. Detuned voices start apart, or every note would open with a flange.
    phase = np.arange(round(length * RATE), dtype=np.uint32) * np.uint32(hz / RATE * 2**32)
    phase += np.uint32(cents * note * 0.0137 % 1 * 2**32)
    return _saw_table(note, cutoff_hz).take(phase >> (32 - TABLE_BITS))


def _wide_saw(note: float, cutoff_hz: float, length: float, cents: float) -> Samples:
    """One voice in the middle and a detuned one on each side, which still adds up in mono."""
    left, middle, right = (_saw(note, cutoff_hz, length, side * cents) for side in (-1, 0, 1))
    return np.stack([left, right]) * np.float32(0.5) + middle * np.float32(0.6)


def _noise(low_hz: float, high_hz: float, length: float, width: float = 0.5) -> Samples:
    """A band of pink noise with an RMS near 1. At a width of 1 the channels are unrelated."""
    frames = round(length * RATE)
    size = min(1 << frames.bit_length(), NOISE_LOOP)
    hz = np.linspace(0, RATE / 2, size // 2 + 1)
    gain = _low_pass(hz, high_hz) * (1 - _low_pass(hz, low_hz)) / np.sqrt(hz + 1)
    angles = np.random.default_rng(int(low_hz)).random((2, len(hz)), np.float32) * (2 * np.pi)
    middle, side = np.fft.irfft(gain.astype(np.float32) * (np.cos(angles) + 1j * np.sin(angles)))
    stereo = np.stack([middle + width * side, middle - width * side])
    return np.asarray(np.tile(stereo / stereo.std(), frames // size + 1)[:, :frames], np.float32)


def _thump(from_hz: float, to_hz: float, glide: float, t: Samples) -> Samples:
    """A sine whose pitch falls, like a struck skin's."""
    cycles = to_hz * t + (from_hz - to_hz) * glide * (1 - np.exp(-t / glide))
    return np.asarray(np.sin(2 * np.pi * cycles), np.float32)


def kick(decay: float) -> Samples:
    """A short decay leaves the knock and takes away the weight."""
    t = _seconds(0.36)
    body = _thump(210, 49, 0.024, t) * np.exp(-((t / decay) ** 1.6))
    beater = _noise(1500, 7000, 0.36, width=0) * np.exp(-t / 0.005)
    return _faded(np.tanh(1.5 * body) + 0.12 * beater, attack=0.0005)


def clap() -> Samples:
    t = _seconds(0.35)
    hands = np.where(t < 0.02, np.exp(-(t % 0.01) / 0.004), np.exp(-(t - 0.02) / 0.055))
    return _faded(_noise(800, 6500, 0.35) * hands)


def snare(note: int) -> Samples:
    t = _seconds(0.2)
    skin = _thump(1.5 * _hz(note), _hz(note), 0.01, t) * np.exp(-t / 0.035)
    return _faded(1.5 * skin + _noise(1000, 9000, 0.2) * np.exp(-t / 0.045))


def hat(decay: float) -> Samples:
    return _faded(_noise(7000, 15_000, 6 * decay) * np.exp(-_seconds(6 * decay) / decay), attack=0.002)


def crash() -> Samples:
    return _faded(_noise(3500, 12_000, 2.7, width=0.9) * np.exp(-_seconds(2.7) / 0.6), release=0.5)


def riser(length: float) -> Samples:
    """Noise that swells as it climbs from one band into the next."""
    climb = _seconds(length) / length
    low, middle, high = (_noise(hz, 2.5 * hz, length, width=0.9) for hz in (500, 1600, 5000))
    return _faded(climb**2 * ((1 - climb) * (low + 2 * climb * middle) + climb**3 * high))


def bass(note: int, length: float) -> Samples:
    t = _seconds(length)
    bite = np.exp(-t / 0.07)
    growl = bite * _saw(note, 1100, length) + (1 - bite) * _saw(note, 260, length)
    return _faded(0.75 * growl + 0.3 * _saw(note, 2 * _hz(note), length), attack=0.004, release=0.03)


def pluck(note: int, cutoff_hz: float, decay: float) -> Samples:
    """The filter opens to the cutoff and closes as the note dies."""
    length = 4 * decay
    t = _seconds(length)
    bright, dull = (_wide_saw(note, hz, length, cents=9) for hz in (cutoff_hz, 400 + cutoff_hz / 4))
    wave = (dull + (bright - dull) * np.exp(-t / (0.7 * decay))) * np.exp(-t / decay)
    return _faded(wave, attack=0.002, release=decay)


def pad(notes: tuple[int, ...], cutoff_hz: float, length: float) -> Samples:
    """Pads of one chord are in phase at any cutoff, so a fade between two is a filter sweep."""
    wave = _wide_saw(notes[0], cutoff_hz, length, cents=11)
    for note in notes[1:]:
        wave += _wide_saw(note, cutoff_hz, length, cents=11)
    return _faded(wave / len(notes), attack=0.08, release=0.3)


def room(echo: float) -> Samples:
    """The impulse response of a hall, with echoes so many seconds apart that bounce from side to side."""
    t = _seconds(2.4)
    hall = _noise(300, 2500, 2.4, width=1) * np.exp(-t / 0.5)
    hall += 0.6 * _noise(2500, 8000, 2.4, width=1) * np.exp(-t / 0.25)
    response = _faded(hall, attack=0.05, release=0.5)
    response *= 0.14 / np.sqrt((response[0] ** 2).sum())
    soft = np.hanning(9) / 4
    for repeat in range(1, 6):
        at = round(repeat * echo * RATE)
        response[repeat % 2, at : at + len(soft)] += 0.42 * 0.6 ** (repeat - 1) * soft
    return response
