"""Who plays what in the demo, and the mix. Bars count from 0, and a step is a sixteenth note."""

from functools import cache

import numpy as np

from vj.model.sound import RATE, Samples
from vj.music.demo import instruments

BPM = 124
BARS = 64
STEP_S = 60 / BPM / 4
BAR_S = 16 * STEP_S

INTRO, BREAKDOWN, OUTRO = range(8), range(32, 40), range(60, 64)
BUILDS = (range(8, 16), range(40, 48))
DROPS = (range(16, 32), range(48, 60))

# Am, Fmaj7, Cadd9 and G, two bars each, as MIDI notes.
ROOTS = (33, 29, 36, 31)
CHORDS = ((57, 60, 64, 69), (53, 60, 64, 69), (55, 62, 64, 72), (55, 59, 62, 67))
ARPEGGIO = (0, 2, 3, 1, 2, 3, 0, 2, 3, 1, 2, 3, 0, 3, 2, 1)
HOOK_STEPS = (0, 3, 6, 10, 12)
HOOK = (
    (76, 76, 76, 74, 72),
    (76, 76, 79, 76, 74),
    (72, 72, 72, 74, 76),
    (81, 81, 79, 76, 74),
    (76, 76, 76, 74, 72),
    (79, 79, 79, 76, 72),
    (74, 74, 74, 72, 71),
    (74, 74, 76, 74, 71),
)
HOOK_BARS = (*range(24, 44), *DROPS[1])
BRIGHTNESS = {0: 0.4, 8: 0.5, 16: 0.9, 17: 0.75, 31: 0.9, 33: 0.4, 40: 0.5, 48: 1, 59: 0.9, 64: 0.4}
"""How far the filters are open at each of these bars."""

DRIVE = 0.8
"""Just enough saturation to keep the peaks under full scale. More, and the kick would roughen the chords."""


def compose() -> Samples:
    """The whole track, shaped (frames, 2). It loops without a click."""
    bus = np.zeros((2, _frame(BARS)), np.float32)
    # Each effect acts on what has been played so far: the bass stays dry, and the drums are not ducked.
    _play_pads(bus)
    _play_plucks(bus)
    _play_risers(bus)
    _add_room(bus)
    _play_bass(bus)
    _duck(bus)
    _fade_into_seam(bus)
    _play_drums(bus)
    _saturate(bus)
    return np.stack(list(bus), axis=1)


def _frame(bar: float, step: float = 0) -> int:
    return round((bar * BAR_S + step * STEP_S) * RATE)


def _place(bus: Samples, sound: Samples, gain: float, bar: int, step: float = 0) -> None:
    stretch = bus[:, _frame(bar, step) :][:, : sound.shape[1]]
    stretch += gain * sound[:, : stretch.shape[1]]


def _brightness(bar: float) -> float:
    return float(np.interp(bar, list(BRIGHTNESS), list(BRIGHTNESS.values())))


def _dropping(bar: int) -> bool:
    return any(bar in drop for drop in DROPS)


def _kicking(bar: int) -> bool:
    """The kick sits out the breakdown and the end of each build, so that the drop has something to bring."""
    return bar not in BREAKDOWN and not any(bar in build[-2:] for build in BUILDS)


def _play_pads(bus: Samples) -> None:
    length = 2 * BAR_S + 0.2
    pads = [[instruments.pad(chord, hz, length) for hz in (750, 5000)] for chord in CHORDS]
    ramp = np.linspace(0, 1, pads[0][0].shape[1], dtype=np.float32)
    for bar in range(0, BARS, 2):
        dull, bright = pads[bar // 2 % len(CHORDS)]
        start, end = _brightness(bar) ** 2, _brightness(bar + 2) ** 2
        _place(bus, dull + (bright - dull) * (start + (end - start) * ramp), 0.28, bar)


def _play_plucks(bus: Samples) -> None:
    pluck = cache(instruments.pluck)
    for bar in range(BARS):
        chord = CHORDS[bar // 2 % len(CHORDS)]
        for step, voice in enumerate(ARPEGGIO):
            # The cutoff moves by quarter octaves, so that most notes have been made before.
            cutoff_hz = 600 * 2 ** (round(15 * _brightness(bar + step / 16)) / 4)
            _place(bus, pluck(chord[voice], cutoff_hz, 0.06), 0.12 if step % 3 else 0.18, bar, step)
    for bar in HOOK_BARS:
        for step, note in zip(HOOK_STEPS, HOOK[bar % len(HOOK)], strict=True):
            _place(bus, pluck(note, 7000 if _dropping(bar) else 2200, 0.17), 0.25, bar, step)


def _play_risers(bus: Samples) -> None:
    riser, crash = instruments.riser(4 * BAR_S - 2 * STEP_S), instruments.crash()
    for build in BUILDS:
        _place(bus, riser, 0.08, build[-4])
    for bar in (*DROPS[0][::8], BREAKDOWN[0], *DROPS[1][::8], OUTRO[0]):
        _place(bus, crash, 0.07, bar)


def _play_bass(bus: Samples) -> None:
    notes = [instruments.bass(root, 2.1 * STEP_S) for root in ROOTS]
    octaves = [instruments.bass(root + 12, STEP_S) for root in ROOTS]
    for bar in filter(_dropping, range(BARS)):
        chord = bar // 2 % len(ROOTS)
        for step in range(0, 16, 4):
            _place(bus, octaves[chord], 0.18, bar, step + 1)
            _place(bus, notes[chord], 0.28, bar, step + 2)


def _play_drums(bus: Samples) -> None:
    heavy, light, clap = instruments.kick(0.14), instruments.kick(0.06), instruments.clap()
    closed_hat, open_hat = instruments.hat(0.014), instruments.hat(0.055)
    for bar in filter(_kicking, range(BARS)):
        kick, weight = (heavy, 0.56) if _dropping(bar) else (light, 0.42)
        for step in range(0, 16, 4):
            _place(bus, kick, weight, bar, step)
            _place(bus, open_hat if _dropping(bar) else closed_hat, 0.1, bar, step + 2)
            if step % 8 and bar not in INTRO:
                _place(bus, clap, 0.3 * weight, bar, step)
            if bar not in INTRO[:4]:
                _place(bus, closed_hat, 0.06 * weight, bar, step + 1.08)
                _place(bus, closed_hat, 0.11 * weight, bar, step + 3.08)
    for build in BUILDS:
        # The roll doubles twice, climbs an octave and stops a beat short.
        for at in (*range(0, 32, 2), *range(32, 48), *(half / 2 for half in range(96, 120))):
            _place(bus, instruments.snare(52 + int(at / 5)), 0.025 + 0.05 * at / 60, build[-4], at)


def _add_room(bus: Samples) -> None:
    """Convolve block by block, from the end, so that no block hears the room of an earlier one."""
    size = 1 << 19
    room = instruments.room(echo=3 * STEP_S)
    response = np.fft.rfft(room, size, norm="forward") * size**2
    block = size - room.shape[1]
    for start in reversed(range(0, bus.shape[1], block)):
        send = np.fft.rfft(bus[:, start : start + block].mean(axis=0), size, norm="forward")
        stretch = bus[:, start : start + size]
        stretch += np.fft.irfft(send * response)[:, : stretch.shape[1]]


def _duck(bus: Samples) -> None:
    """The side chain: everything else makes way for each kick, and swells back."""
    beat = np.linspace(0, 1, _frame(0, 4), dtype=np.float32)
    dip = np.minimum(beat / 0.012, np.cos(np.pi / 2 * np.minimum(beat / 0.6, 1)) ** 2)
    for bar in filter(_kicking, range(BARS)):
        gain = 1 - (0.65 if _dropping(bar) else 0.35) * dip
        for step in range(0, 16, 4):
            stretch = bus[:, _frame(bar, step) :][:, : len(gain)]
            stretch *= gain[: stretch.shape[1]]


def _fade_into_seam(bus: Samples) -> None:
    bus[:, -_frame(0, 4) :] *= np.linspace(1, 0, _frame(0, 4)) ** 0.5


def _saturate(bus: Samples) -> None:
    bus *= DRIVE
    np.tanh(bus, out=bus)
    bus /= DRIVE
