import numpy as np
import pytest

from tests.music.forms import FULL, GROOVE, ODD_SOUNDS, RISING, THIN, hiss, random_form, track
from vj.model.sound import RATE
from vj.music.tension import Tension, TensionFollower

BLOCK = 4096
CALM = Tension("intro", 0, 0)
BAR_S = 240 / 128
BREAK_AND_DROP = (8, FULL), (8, THIN), (8, RISING), (4, FULL)
PROMPT_S = 0.2


def follow(samples, block=BLOCK):
    follower = TensionFollower()
    return [follower.feed(samples[start : start + block]) for start in range(0, len(samples), block)]


def at(heard, bar):
    return heard[int(bar * BAR_S * RATE / BLOCK) - 1]


def drop_times(heard):
    return (np.flatnonzero(np.diff([one.drops for one in heard])) + 2) * BLOCK / RATE


@pytest.mark.parametrize("gain", [1, 0.001])
def test_tension_rises_through_a_breakdown_and_is_spent_on_the_first_kick_at_any_gain(gain):
    heard = follow(track(*BREAK_AND_DROP, gain=gain).samples)
    assert [at(heard, bar).kind for bar in (8, 11.5, 24, 25)] == ["intro", "breakdown", "build", "drop"]
    assert at(heard, 8).build < 0.05 < at(heard, 16).build < 0.5 < at(heard, 24).build
    assert drop_times(heard) == pytest.approx([24 * BAR_S + PROMPT_S / 2], abs=PROMPT_S / 2)
    assert at(heard, 24.2) == Tension("drop", 0, 1)


def test_the_size_of_the_blocks_does_not_matter():
    samples = track(*BREAK_AND_DROP).samples[: 23 * 90_000]
    small, large = follow(samples, 333)[-1], follow(samples, RATE)[-1]
    assert (small.kind, small.build) == (large.kind, pytest.approx(large.build, abs=1e-4))


def test_a_fill_is_neither_a_breakdown_nor_a_drop():
    heard = follow(track((10, FULL), (2, THIN), (6, FULL)).samples)
    assert {(one.kind, one.drops) for one in heard} == {("intro", 0)}


def test_a_fader_pushed_up_is_no_drop():
    samples = track((12, FULL)).samples
    samples *= 10 ** (np.interp(np.arange(len(samples)) / RATE, (15, 18), (-10, 0)) / 20)
    assert follow(samples)[-1].drops == 0


def test_a_bare_kick_in_a_breakdown_is_not_the_drop():
    heard = follow(track((8, FULL), (8, THIN), (4, "kick"), (4, RISING), (4, FULL)).samples)
    assert drop_times(heard) == pytest.approx([24 * BAR_S], abs=PROMPT_S)


@pytest.mark.parametrize("level", [0, 1e-4, 1e-3, 1e-2])
def test_music_that_starts_over_the_hiss_of_the_line_is_no_drop(level):
    samples = np.pad(track((4, GROOVE)).samples, (12 * RATE + 700, 0))
    assert follow(samples + level * hiss(len(samples)))[-1].drops == 0


def test_a_loop_that_never_varies_is_not_taken_for_noise():
    assert follow(track((8, "pad hats"), (2, FULL)).samples)[-1].drops == 1


def test_a_broken_sample_is_forgotten():
    samples = track(*BREAK_AND_DROP).samples
    samples[5 * RATE] = np.nan
    heard = follow(samples)
    assert heard[-1].drops == 1
    assert all(0 <= one.build <= 1 for one in heard)


def test_it_calms_down_when_the_music_stops():
    samples = np.pad(track(*BREAK_AND_DROP[:3]).samples, (0, 10 * RATE))
    assert follow(samples + 1e-4 * hiss(len(samples)))[-1] == CALM


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ODD_SOUNDS)
def test_it_stays_calm_on_sound_that_is_not_music(name):
    for one in [TensionFollower().feed(np.zeros(0, np.float32)), *follow(ODD_SOUNDS[name]())]:
        assert (one.kind, one.drops) == ("intro", 0)
        assert 0 <= one.build < 0.05


@pytest.mark.parametrize("seed", range(8))
def test_any_arrangement_drops_as_the_full_music_returns(seed):
    music, drops = random_form(seed)
    heard = follow(music.samples)
    assert drop_times(heard) == pytest.approx(drops + PROMPT_S / 2, abs=PROMPT_S / 2)
    assert all(0 <= one.build <= 1 for one in heard)
