"""The grid of a whole track."""

import tracemalloc

import numpy as np
import pytest

from tests.music.beats.grooves import (
    BEATLESS,
    BROKEN,
    STYLES,
    Clip,
    beatless,
    drone,
    errors,
    f_measure,
    groove,
)
from vj.model.sound import RATE, Samples
from vj.music.beats.track import find_beats


@pytest.mark.parametrize(("name", "bpm", "swing"), STYLES)
def test_a_steady_track_gets_one_exact_grid_with_its_bars(name: str, bpm: float, swing: float) -> None:
    clip = groove(name, bpm, swing=swing)
    beats = find_beats(clip)
    assert beats.times == pytest.approx(clip.beats, abs=0.006)
    assert np.ptp(np.diff(beats.times)) < 1e-9
    assert beats.times[beats.downbeats] == pytest.approx(clip.downbeats, abs=0.006)


@pytest.mark.parametrize(
    ("name", "bpm"), [("house", 68), ("house", 75), ("metronome", 97.3), ("metronome", 200), ("house", 200)]
)
def test_a_plain_pulse_is_read_at_its_own_tempo(name: str, bpm: float) -> None:
    assert 60 / np.diff(find_beats(groove(name, bpm)).times).mean() == pytest.approx(bpm, abs=0.02)


def test_a_track_that_starts_on_the_one_keeps_its_first_bar() -> None:
    clip = groove("house", 128, start_beat=0.02)
    beats = find_beats(clip)
    assert (beats.times[0], beats.downbeats[0]) == (pytest.approx(-0.01, abs=0.004), 0)
    assert beats.times[1:] == pytest.approx(clip.beats, abs=0.004)


def test_the_grid_runs_on_through_a_breakdown() -> None:
    clip = groove("house", 126, 50).replaced(15, drone(20))
    beats = find_beats(clip)
    assert beats.times == pytest.approx(clip.beats, abs=0.006)
    assert beats.times[beats.downbeats] == pytest.approx(clip.downbeats, abs=0.006)


@pytest.mark.parametrize("end_bpm", [121, 132])
def test_the_grid_bends_with_a_drifting_tempo(end_bpm: float) -> None:
    clip = groove("house", 120, 40, end_bpm=end_bpm)
    assert find_beats(clip).times == pytest.approx(clip.beats, abs=0.02)


def test_each_track_of_a_mix_gets_its_own_grid() -> None:
    clip = groove("house", 124) + groove("two-step", 174) + groove("breakbeat", 101)
    beats = find_beats(clip)
    assert f_measure(beats.times, clip.beats) > 0.95
    assert f_measure(beats.times[beats.downbeats], clip.downbeats) > 0.9


def test_the_bar_restarts_in_a_beat_matched_mix() -> None:
    clip = groove("house", 120, 40) + groove("rock", 120, 40, start_beat=0.4)
    beats = find_beats(clip)
    assert beats.times == pytest.approx(clip.beats, abs=0.006)
    assert f_measure(beats.times[beats.downbeats], clip.downbeats) > 0.9


@pytest.mark.parametrize("bar_start", range(4))
def test_a_part_that_comes_in_marks_the_bar_when_nothing_else_does(bar_start: int) -> None:
    clicks = groove("metronome", 120, 24)
    entry = clicks.beats[20 + bar_start]
    clip = clicks.replaced(entry, clicks.samples[round(entry * RATE) :] + drone(24 - entry) / 4)
    beats = find_beats(clip)
    assert abs(errors(beats.times[beats.downbeats], np.array([entry]))) < 0.01


def test_a_quiet_copy_gets_the_same_grid() -> None:
    clip = groove("house", 124)
    assert find_beats(beatless(clip.samples / 1000)).times == pytest.approx(find_beats(clip).times, abs=1e-4)


@pytest.mark.parametrize("name", BEATLESS)
def test_sound_without_a_beat_gets_no_grid(name: str) -> None:
    beats = find_beats(BEATLESS[name]())
    assert len(beats.times) == len(beats.downbeats) == 0


@pytest.mark.parametrize("name", BROKEN)
def test_broken_sound_keeps_its_beat(name: str) -> None:
    clip = groove("house", 124)
    assert f_measure(find_beats(beatless(BROKEN[name](clip.samples))).times, clip.beats) == 1


class Loop:
    def __init__(self, clip: Clip, seconds: int) -> None:
        self._samples, self.frames = clip.samples, seconds * RATE

    def mono(self, start: int, stop: int) -> Samples:
        return self._samples.take(np.arange(stop - start) + start % len(self._samples), mode="wrap")


def test_a_long_set_stays_on_one_grid_and_is_never_held_in_memory() -> None:
    loop = Loop(groove("house", 120, 8), 300)
    tracemalloc.start()
    try:
        beats, peak_bytes = find_beats(loop), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert beats.times == pytest.approx(0.3 + np.arange(600) / 2, abs=0.004)
    assert (np.diff(beats.downbeats) == 4).all()
    assert peak_bytes < 4 * loop.frames
