"""The limiter is judged by tests/flashes.py, which states the rule by itself."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.flashes import LIGHT, flashes
from tests.render.strobes import (
    BLACK,
    RED,
    WHITE,
    cuts,
    encoded,
    film,
    kicks,
    limited,
    patch,
    places,
    seconds,
    sine,
    square,
    strobe,
)
from vj.render import limiter, programs

ACROSS, DOWN = places()
STROBES = {
    "3.5 Hz": (strobe(3.5), 30),
    "3.2 Hz": (strobe(3.2), 60),
    "6 Hz at 12 fps": (strobe(6), 12),
    "30 Hz": (strobe(30), 60),
    "sine": (strobe(4, sine), 24),
    "sine at 120 fps": (strobe(20, sine), 120),
    "from white": (strobe(10, dark=WHITE, bright=BLACK), 30),
    "faint and dark": (strobe(8, dark=0.02, bright=0.13), 30),
    "faint and bright": (strobe(8, dark=0.77, bright=0.89), 30),
    "patch": (strobe(8, where=patch(0.33)), 30),
    "halves": (lambda time: square(6 * time + (ACROSS > 0.5) / 2), 30),
    "moving stripes": (lambda time: square(11 * time + 5 * ACROSS), 30),
    "red": (strobe(6, bright=RED), 30),
    "dim red": (strobe(6, bright=(0.1, 0, 0)), 30),
    "red and as bright a blue": (strobe(6, sine, dark=(0, 0.2, 1), bright=RED), 30),
    "bursts": (lambda time: strobe(15)(time) * (time % 0.9 < 0.3), 30),
    "sweep": (lambda time: square(time + 2.5 * time**2), 30),
    "cuts": (cuts(10, seed=2), 30),
    "kicks at 190 BPM": (kicks(190), 60),
}
HARMLESS = {
    "3 Hz": strobe(3),
    "three fast flashes": lambda time: strobe(15)(time) * (time % 1.4 < 0.21),
    "too faint": strobe(10, dark=0.2, bright=0.27),
    "too bright": strobe(10, dark=0.84, bright=1),
    "blue": strobe(10, bright=(0, 0, 1)),
    "small patch": strobe(10, where=patch(0.17)),
    "sparkle": lambda time: np.random.default_rng(round(time * 30)).random((36, 64, 1)) < 0.04,
    "slow stripes": lambda time: square(2.5 * time + 6 * ACROSS),
    "stripes that turn a few at a time": lambda time: square(4 * time + 9 * ACROSS + 2 * DOWN),
}


@pytest.fixture
def limit(renderer):
    return lambda *run, **options: limited(renderer.programs, *run, **options)


def uneven(length, seed, late=0.15):
    """A screen at 60 Hz that drops frames."""
    rng = np.random.default_rng(seed)
    times = np.cumsum(np.where(rng.random(round(60 * length)) < late, 2, 1) / 60)
    return (times + rng.uniform(0, 0.002, len(times)))[times < length]


def through_h264(frames, fps):
    """Each pixel is made a block, as the cells of a real video are."""
    height, width, _ = frames[0].shape
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24"]
    source = [*raw, "-s", f"{width}x{height}", "-r", str(fps), "-i", "-"]
    coding = ["-vf", "scale=iw*4:ih*4:flags=neighbor", "-crf", "23", "-pix_fmt", "yuv420p", "v.mp4"]
    subprocess.run(["ffmpeg", "-v", "error", *source, *coding], input=np.array(frames).tobytes(), check=True)
    decoding = ["ffmpeg", "-v", "error", "-i", "v.mp4", "-vf", "scale=iw/4:ih/4:flags=area", *raw, "-"]
    return np.frombuffer(subprocess.check_output(decoding), np.uint8).reshape(-1, height, width, 3)


@pytest.mark.parametrize(("light", "fps"), STROBES.values(), ids=STROBES)
def test_a_strobe_is_brought_within_the_rule_from_its_first_frame(limit, light, fps):
    frames = film(light, times := seconds(2.5, fps))
    assert flashes(frames, fps)
    assert not flashes(limit(frames, times)[0], fps)


@pytest.mark.parametrize("name", ["30 Hz", "red", "bursts", "sweep", "moving stripes", "kicks at 190 BPM"])
def test_counting_a_safe_picture_later_changes_no_frame(limit, name):
    frames = film(STROBES[name][0], times := uneven(2.5, seed=len(name)))
    (at_once, acting), (deferred, _) = (limit(frames, times, [100], defer) for defer in (False, True))
    assert acting.any()
    assert np.array_equal(at_once, deferred)


@pytest.mark.parametrize("name", ["from white", "faint and bright", "red", "moving stripes"])
def test_a_limited_strobe_stays_within_the_rule_as_h264(limit, name):
    light, fps = STROBES[name]
    shown, _ = limit(film(light, times := seconds(2.5, fps)), times)
    assert not flashes(through_h264(shown, fps), fps)


colours = st.sampled_from([BLACK, WHITE, RED]) | st.tuples(*[st.floats(0, 1)] * 3)


@settings(max_examples=25)
@given(
    st.floats(3.3, 30),
    st.sampled_from([square, sine, lambda cycles: cycles % 1]),
    st.tuples(colours, colours),
    st.sampled_from([0, 0.3, 2, 9]),
    st.floats(0.2, 9),
    st.floats(0.3, 1),
    st.sampled_from([seconds(2, 24), seconds(2, 50), uneven(2, seed=1)]),
)
def test_no_flicker_gets_through(limit, hertz, wave, ends, stripes, area, duty, times):
    steady = strobe(hertz, lambda cycles: wave(cycles + stripes * ACROSS), *ends, patch(area))
    frames = film(lambda time: steady(time * (time % 1 < duty)), times)
    assert not flashes(limit(frames, times)[0], times)


@pytest.mark.parametrize("light", HARMLESS.values(), ids=HARMLESS)
def test_a_picture_within_the_rule_is_not_touched(limit, light):
    frames = film(light, times := seconds(2.5, 30))
    shown, acting = limit(frames, times)
    assert not flashes(frames, 30)
    assert np.array_equal(shown, frames)
    assert not acting.any()


@pytest.mark.parametrize("decay_s", [0.03, 0.15])
@pytest.mark.parametrize("times", [seconds(12, 30), seconds(6, 60), uneven(8, 1, late=0.4)], ids=len)
def test_a_full_flash_on_every_kick_at_174_bpm_is_not_touched(limit, times, decay_s):
    frames = film(kicks(174, decay_s), times)
    assert np.array_equal(limit(frames, times)[0], frames)


def test_only_the_region_that_flashes_is_softened_and_its_still_details_stay(limit):
    logo = (abs(ACROSS - 0.2) < 0.03) & (abs(DOWN - 0.5) < 0.05)
    small = (ACROSS > 0.92) & (DOWN > 0.8)

    def light(time):
        rest = np.where(small, square(7 * time), sine(time + 3 * DOWN))
        return np.where(logo, (0, 1, 0), np.where(ACROSS < 0.4, square(7 * time), rest))

    frames = np.array(film(light, times := seconds(3, 30)))
    shown, acting = limit(frames, times)
    same = (np.array(shown) == frames).all((0, 3))
    assert same[:, 40:].all()
    assert same[logo[..., 0]].all()
    assert not same[:10, :25].any()
    assert 0.4 < acting[-1] < 0.65


def test_a_softened_strobe_still_shimmers_and_the_picture_comes_back_after_it(limit):
    frames = film(lambda time: square(5 * time) if time < 4 else 0.6, times := seconds(6.5, 30))
    shown, acting = limit(frames, times)
    levels = LIGHT[np.array(shown)[:, 0, 0, 0]]
    assert 0.03 < np.ptp(levels[90:120]) < 0.1
    assert 0.15 < levels[90:120].mean() < 0.6
    assert np.abs(np.diff(levels[120:])).max() < 0.1
    assert acting[119] == 1
    assert acting[-1] == 0
    assert np.array_equal(shown[-1], frames[-1])


@pytest.mark.parametrize("colour", [WHITE, RED])
@pytest.mark.parametrize("hertz", [3.3, 5, 14])
def test_blackout_is_instant_and_mashing_it_is_within_the_rule(limit, hertz, colour):
    times = seconds(3, 30)
    lit = (square(hertz * times) == 0) | (times > 2)
    frames = [encoded(np.multiply(colour, each)) for each in lit]
    shown, _ = limit(frames, times, blackouts=np.flatnonzero(~lit))
    assert flashes(frames, 30)
    assert not flashes(shown, 30)
    assert not np.array(shown)[~lit].any()
    assert shown[-1].any()


@pytest.mark.parametrize("seed", range(6))
def test_mashing_blackout_at_random_over_changing_pictures_is_within_the_rule(limit, seed):
    times = uneven(4, seed)
    lit = np.cumsum(np.random.default_rng(seed).random(len(times)) < 0.12) % 2 == 0
    frames = [frame * each for frame, each in zip(film(cuts(2 + seed, seed), times), lit, strict=True)]
    assert flashes(frames, times)
    assert not flashes(limit(frames, times, blackouts=np.flatnonzero(~lit))[0], times)


def test_the_return_from_one_blackout_is_instant(limit):
    frames = film(lambda time: kicks(174)(time) * (not 0.5 <= time < 1), times := seconds(3, 30))
    assert np.array_equal(limit(frames, times, blackouts=range(15, 30))[0], frames)


def test_changing_the_size_is_no_way_round_the_rule(limit):
    sizes, times = [(64, 36), (1, 1), (36, 200), (640, 180), (3, 400)], seconds(2.5, 30)
    frames = [encoded(square(7.5 * time), sizes[number % 5]) for number, time in enumerate(times)]
    shown, _ = limit(frames, times)
    assert [each.shape for each in shown] == [each.shape for each in frames]
    assert not flashes([np.tile(each[0, 0], (9, 9, 1)) for each in shown], 30)


def test_fine_detail_counts_by_its_light(limit):
    """Black and white lines give half the light of white, and look like level 188, not 128."""
    lines = encoded(np.arange(360)[:, None, None] % 2, (64, 360))
    for level, harmful in ((128, True), (188, False)):
        frames = [lines, np.full_like(lines, level)] * 8
        assert limit(frames, np.arange(16) / 30)[1].any() == harmful


@pytest.mark.parametrize(
    "light",
    [
        strobe(7.3),
        cuts(9, seed=4),
        STROBES["bursts"][0],
        lambda time: 0.4 * (time > 0.3) + 0.5 * square(6 * time) * (time > limiter.WARM_UP_S + 1),
    ],
    ids=["strobe", "cuts", "bursts", "after a change long ago"],
)
def test_a_run_that_is_warmed_up_equals_the_whole(limit, light):
    frames = film(light, times := seconds(limiter.WARM_UP_S + 2.5, 24))
    whole, acting = limit(frames, times)
    late, _ = limit(frames[23:], times[23:] - times[23])
    assert acting[-36:].any()
    assert np.abs(np.array(whole[-36:], int) - late[-36:]).max() <= 1


def test_nothing_is_left_to_compile_after_a_rehearsal(renderer, monkeypatch):
    fresh = programs.Programs()
    limiter.rehearse(fresh)
    monkeypatch.delattr(programs, "Program")
    _, acting = limited(fresh, film(strobe(15), times := seconds(1, 30)), times)
    assert acting.any()


def test_its_shaders_are_standard_glsl():
    shaders = list(Path(limiter.__file__).parent.glob("*.frag"))
    assert shaders
    assert not any(subprocess.call(["glslangValidator", shader]) for shader in shaders)


@pytest.mark.parametrize("fps", [120, 144, 240])
def test_a_hold_at_black_does_not_let_go_by_way_of_the_darkest_red(limit, fps):
    """A little of a dim orange rounds to (1, 0, 0), which is a saturated red."""
    colours = [BLACK, RED] * 3 + [BLACK, RED, BLACK] + [(0.2, 0.08, 0)] * 30
    lit = np.any(colours, axis=1)
    shown, _ = limit([encoded(np.array(each)) for each in colours], np.arange(39) / fps, np.flatnonzero(~lit))
    assert not flashes(shown, fps)
