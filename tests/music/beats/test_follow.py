"""The beat of a live input."""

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
from vj.model.sound import RATE
from vj.music.beats.follow import BeatFollower, Pulse

BLOCK = 1024


class Followed:
    """What a screen driven by the follower would show."""

    def __init__(self, clip: Clip) -> None:
        follower = BeatFollower()
        ends = np.arange(BLOCK, clip.frames, BLOCK)
        self.pulses = [follower.feed(clip.samples[end - BLOCK : end]) for end in ends]
        self.counts = np.array([pulse.beat for pulse in self.pulses])
        numbers = np.arange(1, self.counts[-1])
        self.beats = np.interp(numbers, self.counts, ends / RATE)
        self.downbeats = self.beats[numbers % 4 == [self.at(time).downbeat for time in self.beats]]

    def at(self, seconds: float) -> Pulse:
        return self.pulses[int(seconds * RATE / BLOCK) - 1]


@pytest.mark.parametrize(("name", "bpm", "swing"), STYLES)
def test_the_picture_lands_on_the_beat_and_finds_the_bar(name: str, bpm: float, swing: float) -> None:
    clip = groove(name, bpm, swing=swing)
    followed = Followed(clip)
    assert np.abs(errors(followed.beats, clip.beats[clip.beats > 8][:-1])).max() < 0.008
    assert f_measure(followed.downbeats, clip.downbeats, 12, 19.5) == 1
    assert followed.at(20).bpm == pytest.approx(bpm, abs=0.1)
    assert followed.at(20).confidence > 0.7


def test_it_coasts_through_a_breakdown_and_meets_the_drop() -> None:
    clip = groove("house", 126, 50).replaced(15, drone(20))
    followed = Followed(clip)
    assert np.abs(errors(followed.beats, clip.beats[clip.beats > 5][:-1])).max() < 0.02
    assert f_measure(followed.downbeats, clip.downbeats, 10) == 1
    assert followed.at(30).confidence < 0.1
    assert min(followed.at(14).confidence, followed.at(42).confidence) > 0.9


def test_it_follows_a_cut_to_a_new_tempo_without_a_jump() -> None:
    clip = groove("house", 124) + groove("two-step", 174) + groove("breakbeat", 101)
    followed = Followed(clip)
    for start, bpm in ((0, 124), (20, 174), (40, 101)):
        assert f_measure(followed.beats, clip.beats, start + 8, start + 19.5) == 1
        assert followed.at(start + 19).bpm == pytest.approx(bpm, abs=0.2)
    assert 0 < np.diff(followed.counts).min() < np.diff(followed.counts).max() < 0.15


@pytest.mark.parametrize("end_bpm", [110, 132])
def test_it_follows_the_pitch_fader(end_bpm: float) -> None:
    clip = groove("house", 120, 40, end_bpm=end_bpm)
    assert f_measure(Followed(clip).beats, clip.beats, stop=39.5) == 1


@pytest.mark.parametrize("name", BEATLESS)
def test_without_a_beat_it_runs_on_calmly_and_says_so(name: str) -> None:
    follower, clip = BeatFollower(), BEATLESS[name]()
    pulse = follower.feed(clip.samples)
    assert (pulse.beat, pulse.bpm) == pytest.approx((2 * clip.frames / RATE, 120))
    assert pulse.confidence < 0.1


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_input_keeps_its_beat(name: str) -> None:
    clip = groove("house", 124)
    assert f_measure(Followed(beatless(BROKEN[name](clip.samples))).beats, clip.beats, stop=19.5) == 1
