"""What holds for any sound at all: random splices of grooves, noise and silence at random gains."""

import numpy as np
import pytest

from tests.music.beats.grooves import STYLES, Clip, beatless, groove, hiss
from vj.model.sound import RATE
from vj.music.beats.follow import BeatFollower
from vj.music.beats.track import find_beats

SEEDS = range(12)


def collage(rng: np.random.Generator) -> Clip:
    pieces = []
    for _ in range(rng.integers(1, 6)):
        name, bpm, swing = STYLES[rng.integers(len(STYLES))]
        source = groove(name, bpm, swing=swing).samples if rng.random() < 0.8 else hiss(10)
        piece = source[rng.integers(5 * RATE) :][: rng.integers(10 * RATE)]
        pieces.append((piece * rng.choice([0, 1e-4, 1, 1, 30]) + rng.choice([0, 0, 0.3])).clip(-1, 1))
    return beatless(np.concatenate(pieces))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_grid_covers_the_track_at_a_playable_tempo(seed: int) -> None:
    clip = collage(np.random.default_rng(seed))
    beats = find_beats(clip)
    if len(beats.times):
        assert 0 <= beats.times[0] < 1.1
        assert 0 < clip.frames / RATE - beats.times[-1] < 1.1
        assert 0.15 < np.diff(beats.times).min() <= np.diff(beats.times).max() < 1.5
        assert (np.diff(beats.downbeats) > 0).all()
    assert set(beats.downbeats) <= set(range(len(beats.times)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_live_count_only_rises_and_ignores_the_size_of_blocks(seed: int) -> None:
    rng = np.random.default_rng(seed)
    clip, follower = collage(rng), BeatFollower()
    cuts = np.sort(rng.integers(clip.frames, size=500))
    pulses = [follower.feed(block) for block in np.split(clip.samples, [0, 1, *cuts])]
    assert (np.diff([pulse.beat for pulse in pulses]) >= 0).all()
    assert all(55 < pulse.bpm < 210 and 0 <= pulse.confidence <= 1 for pulse in pulses)
    assert pulses[-1] == BeatFollower().feed(clip.samples)
