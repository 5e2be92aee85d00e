import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sounds import RATE, largest_step, noise, save, tone
from vj.audio.clock import AudioClock
from vj.audio.commands import Click, Follow, Loop, Motion, Place, Play, Seek, Stamp
from vj.audio.mixer import Mixer
from vj.audio.tape import Reel, Tape
from vj.engine.prepare import decoded, reel_of
from vj.model.grid import Grid


def reel(samples, name="a.wav"):
    path = save(name, samples)
    decoded(path)
    return reel_of(path)


def mixer(*commands):
    made = Mixer(RATE)
    for command in commands:
        made.obey(command)
    return made


def hear(made, seconds, block=480):
    return np.concatenate([made.render(block)[0][:, 0] for _ in range(round(seconds * RATE / block))])


def test_a_seek_lands_on_its_sample():
    heard = hear(mixer(Seek(1, 0, reel(noise(2)), 1.25), Play(True)), 0.1)
    assert heard[200:] == pytest.approx(noise(2)[60_200:64_800], abs=1e-4)


def test_one_track_runs_into_the_next_with_no_gap():
    whole = noise(1)
    first, second = reel(whole[:10_001]), reel(whole[10_001:], "b.wav")
    made = mixer(Seek(1, 0, first, 0), Follow(1, second), Play(True))
    assert hear(made, 1) == pytest.approx(whole, abs=1e-4)
    assert made.render(480)[1] == [(0, Place(1, 1, 0, Motion.ENDED, pytest.approx(1 - 10_001 / RATE)))]


@pytest.mark.parametrize("block", [64, 500, 4800])
def test_a_loop_repeats_with_no_gap_and_keeps_its_length(block):
    made = mixer(Seek(1, 0, reel(tone(100, 2)), 0.5), Loop((0.5, 0.55)), Play(True))
    heard = hear(made, 1, block)
    assert heard[200:] == pytest.approx(tone(100, 2)[200 : len(heard)], abs=1e-3)
    assert made.render(1)[1][0][1].laps == 20


def test_a_loop_that_is_closed_just_behind_the_mixer_stays_in_time():
    made = mixer(Seek(1, 0, reel(tone(100, 2)), 1.02), Play(True), Loop((0.5, 1)))
    assert made.render(1)[1][0][1].position == pytest.approx(0.52)


commands = st.one_of(
    st.tuples(st.just("seek"), st.floats(0, 1.5)),
    st.tuples(st.just("play"), st.booleans()),
    st.tuples(st.just("loop"), st.floats(0, 1)),
)


@given(
    st.lists(
        st.tuples(st.lists(commands, max_size=3), st.sampled_from([64, 256, 1024])), min_size=5, max_size=40
    )
)
def test_no_scrubbing_makes_a_click(steps):
    music, blocks = reel(tone(100, 3, 0.45)), []
    made = mixer(Seek(0, 0, music, 0.3))
    for orders, frames in steps:
        for kind, value in orders:
            made.obey(
                {
                    "seek": Seek(0, 0, music, value, True),
                    "play": Play(value),
                    "loop": Loop((value, value + 0.033)),
                }[kind]
            )
        blocks.append(made.render(frames)[0])
    assert largest_step(np.concatenate(blocks)) < 4 * largest_step(tone(100, 1, 0.45))


def test_a_seek_while_paused_gives_one_short_grain_of_that_place():
    music = reel(np.r_[tone(200, 1), tone(2000, 1)])
    heard = hear(mixer(Seek(1, 0, music, 1.5, grain=True)), 0.25)
    assert abs(np.fft.rfft(heard)).argmax() * 4 == 2000
    assert 0.03 < np.flatnonzero(heard)[-1] / RATE < 0.1


def test_it_waits_for_the_decoder_and_misses_nothing(home):
    growing = Reel(home / "growing")
    made = mixer(Seek(1, 0, growing, 0), Play(True))
    assert made.render(480)[1][0][1].motion == Motion.HELD
    growing.samples_path(RATE).write_bytes(reel(noise(1)).samples_path(RATE).read_bytes()[:19_202])
    assert hear(made, 0.2)[:4800] == pytest.approx(Tape(growing).mono(0, 4800))
    assert made.render(480)[1][0][1][3:] == (Motion.HELD, 0.1)


def test_the_click_is_on_each_beat_and_higher_on_the_downbeat():
    grid = Grid.steady(120, 0.25).spanning(3)
    heard = hear(mixer(Seek(1, 0, reel(np.zeros(3 * RATE)), 0), Click(0, grid), Play(True)), 3, block=128)
    clicks = heard[RATE // 4 : -RATE // 4].reshape(5, -1)
    assert not heard[: RATE // 4].any()
    assert clicks[:, 1].all()
    assert list(abs(np.fft.rfft(clicks)).argmax(axis=1) * 2) == pytest.approx(
        [1600, 1000, 1000, 1000, 1600], abs=4
    )


def test_the_clock_sees_through_late_callbacks_and_a_drifting_device():
    dice, clock, errors = np.random.default_rng(0), AudioClock(), []
    for block in range(3000):
        device_s = block / 100
        heard_at = 50 + device_s * 1.0002
        late = dice.exponential(0.001) + 0.02 * (block % 97 == 5)
        clock.feed([Stamp(device_s, heard_at + late - device_s, Place(0, 0, 0, Motion.MOVING, 7 + device_s))])
        if block > 100:
            errors.append(clock.place(heard_at - 0.02).position - (7 + device_s - 0.02))
    assert abs(np.array(errors)).max() < 0.0005


def test_a_picture_that_is_drawn_early_stays_within_the_loop():
    clock = AudioClock()
    clock.feed([Stamp(0, 50, Place(0, 0, 3, Motion.MOVING, 10.45))])
    assert clock.place(50.08, (10, 10.5))[2:] == (4, Motion.MOVING, pytest.approx(10.03))


def test_a_track_still_ends_if_the_cache_is_cleared_under_it():
    music = reel(noise(0.1))
    made = mixer(Seek(1, 0, music, 0), Play(True))
    hear(made, 0.05)
    shutil.rmtree(music.stem.parent)
    assert hear(made, 0.06)[:2400].any()
    assert made.render(480)[1][0][1].motion == Motion.ENDED


def test_a_seek_between_two_samples_is_reported_exactly():
    assert mixer(Seek(1, 0, reel(noise(1)), 0.123456789)).render(64)[1][0][1].position == pytest.approx(
        0.123456789, abs=1e-12
    )
