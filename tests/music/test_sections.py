import tracemalloc

import numpy as np
import pytest

from tests.music.forms import (
    CLUB_TRACK,
    FULL,
    GROOVE,
    ODD_SOUNDS,
    RISING,
    THIN,
    Track,
    mix,
    random_form,
    track,
)
from vj.model.sound import RATE
from vj.music.sections import find_sections

NO_BEAT = np.empty(0)


def sections_of(music, downbeats=None):
    """Each section as (nearest bar, kind)."""
    found = find_sections(music, music.downbeats if downbeats is None else downbeats)
    return [(int(abs(music.downbeats - one.start).argmin()), one.kind) for one in found.sections]


def drops_of(music, downbeats=None):
    return [bar for bar, kind in sections_of(music, downbeats) if kind == "drop"]


def phrases_of(music):
    return np.searchsorted(music.downbeats, find_sections(music, music.downbeats).phrases).tolist()


@pytest.mark.parametrize("gain", [1, 0.001])
def test_a_club_track_has_every_kind_of_section_at_any_gain(gain):
    parts = (8, GROOVE), (8, GROOVE + " riser"), (16, FULL), (8, THIN), (8, RISING), (16, FULL), (8, GROOVE)
    assert sections_of(track(*parts, gain=gain)) == [
        (0, "intro"),
        (8, "build"),
        (16, "drop"),
        (32, "breakdown"),
        (40, "build"),
        (48, "drop"),
        (64, "outro"),
    ]


def test_a_fill_is_neither_a_breakdown_nor_a_drop():
    assert sections_of(track((14, FULL), (2, THIN), (16, FULL))) == [(0, "intro")]


def test_a_fader_pushed_up_is_no_drop():
    assert drops_of(mix(track((16, FULL), gain=0.3), track((16, FULL)))) == []


def test_a_groove_that_comes_in_on_the_way_to_the_drop_is_not_the_drop():
    assert drops_of(track((8, THIN), (8, "kick pad"), (8, RISING), (16, FULL))) == [24]


def test_a_quiet_track_in_a_mix_keeps_its_drops():
    music = mix(track(*CLUB_TRACK), track(*CLUB_TRACK, bpm=140, gain=0.4, seed=1))
    assert drops_of(music) == [16, 48, 72 + 16, 72 + 48]


def test_phrases_follow_a_two_bar_insert():
    music = track((16, FULL), (8, THIN), (2, "riser hats"), (16, FULL), (8, GROOVE))
    assert phrases_of(music) == [0, 8, 16, 24, 26, 34, 42]
    assert drops_of(music) == [26]


@pytest.mark.parametrize("held", [1, 2, 3])
def test_a_drop_that_is_held_back_waits_for_its_bass(held):
    music = track((16, FULL), (8, THIN), (held, "pad hats"), (16 - held, FULL), (8, THIN), (8, FULL))
    assert drops_of(music) == [24 + held, 48]


def test_phrases_start_after_a_pick_up():
    assert phrases_of(track((3, THIN), (16, FULL), (8, THIN))) == [0, 3, 11, 19]


def test_a_loop_has_eight_bar_phrases():
    assert phrases_of(track((30, FULL))) == [0, 8, 16, 24]


@pytest.mark.parametrize("beats", [1, 2, 3])
def test_a_misplaced_downbeat_moves_a_drop_by_less_than_a_bar(beats):
    music = track((8, FULL), (16, THIN), (16, FULL))
    sections = find_sections(music, music.downbeats + beats * 60 / 128).sections
    drops = [one.start for one in sections if one.kind == "drop"]
    assert drops == pytest.approx([music.downbeats[24]], abs=3.1 * 60 / 128)


def test_a_track_counted_in_half_time_keeps_its_form():
    music = track((16, FULL), (4, THIN), (8, FULL), (4, THIN), (16, FULL), bpm=150)
    assert sections_of(music, music.downbeats[::2]) == sections_of(music)
    assert drops_of(music) == [20, 32]


def test_drops_are_found_with_no_grid():
    assert drops_of(track(*CLUB_TRACK), NO_BEAT) == pytest.approx([16, 48], abs=1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("downbeats", [NO_BEAT, np.zeros(1), np.arange(-2.0, 60, 2)], ids=len)
@pytest.mark.parametrize("name", ODD_SOUNDS)
def test_sound_that_is_not_music_is_one_intro(name, downbeats):
    form = find_sections(Track(ODD_SOUNDS[name](), downbeats), downbeats)
    assert [(one.start, one.kind) for one in form.sections] == [(0, "intro")]
    assert form.phrases[0] == 0
    assert np.isfinite(form.phrases).all()


def test_a_long_mix_is_never_held_in_memory():
    class Silence:
        frames = 600 * RATE

        def mono(self, start, stop):
            return np.zeros(stop - start, np.float32)

    tracemalloc.start()
    try:
        find_sections(Silence(), NO_BEAT)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak_bytes < Silence.frames * 4 / 10


@pytest.mark.parametrize("seed", range(12))
def test_any_arrangement_drops_where_the_full_music_returns(seed):
    music, drops = random_form(seed)
    form = find_sections(music, music.downbeats)
    starts = [one.start for one in form.sections]
    assert [one.start for one in form.sections if one.kind == "drop"] == list(drops)
    assert starts == sorted(set(starts))
    assert set(drops) <= set(form.phrases)
    assert {*starts, *form.phrases} <= set(music.downbeats)
