"""Supersampling, motion blur, and the agreement of ranges, in this process."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.export.films import ffmpeg, trail
from tests.running import flat, write
from tests.shows import cue
from vj.export.camera import Camera, Optics
from vj.export.frames import Frames
from vj.export.stills import Stills
from vj.files.config import load_config
from vj.files.request import Request
from vj.model.values import parse_rate, parse_size
from vj.render.painter import Painter

HALF_THE_LIGHT = 188
"""In sRGB."""
RATES = st.sampled_from(["23.976", "24", "25", "29.97", "30", "59.94", "60", "12.5", "120"]).map(parse_rate)


@pytest.fixture
def film(renderer):
    def film(cues, start, end, fps=60, **optics):
        optics = Optics((64, 36), flash_limit=False, **optics)
        renderer.resize(optics.drawn_size)
        engine = Stills(renderer, Request([write("a.show.toml", cues)]), load_config()).engine
        shots = Camera(engine, renderer, optics).film(Frames.between(start, end, Fraction(fps)))
        return np.array([picture.pixels() for picture in shots], int)

    return film


def shader(expression):
    write("a.frag", f"uniform float time;\nout vec4 c;\nvoid main() {{ c = vec4(vec3({expression}), 1); }}")
    return cue(0, "a")


def test_supersampling_averages_light(film):
    assert (film(shader("int(gl_FragCoord.x + gl_FragCoord.y) % 2"), 0, 0.01, supersample=2) == 188).all()
    assert (film(shader("int(gl_FragCoord.y) % 3 == 2"), 0, 0.01, supersample=3) == 156).all()


def test_motion_blur_averages_light_while_the_shutter_is_open(film):
    lit = shader("time > 0.124")
    assert film(lit, 0, 0.3, 10, blur_samples=8)[:, 0, 0, 0].tolist() == [0, HALF_THE_LIGHT, 255]
    assert film(lit, 0, 0.3, 10, blur_samples=4, shutter_degrees=360)[:, 0, 0, 0].tolist() == [0, 225, 255]


def test_blur_changes_no_level_of_a_picture_that_stands_still(film):
    ramp = shader("float((int(gl_FragCoord.y) * 64 + int(gl_FragCoord.x)) % 256) / 255.0")
    assert np.array_equal(film(ramp, 0, 0.01, blur_samples=50), film(ramp, 0, 0.01))


def busy_show():
    """Feedback with and without `memory`, a clip, transitions, and an effect and a layer that go off."""
    ffmpeg("-f", "lavfi", "-i", "testsrc2=s=64x36:r=25:d=1", "-y", "clip.mp4")
    trail("long.frag"), trail("short.frag", "// memory = 1")
    fade = "{ name = 'fade', seconds = 0.4 }"
    return (
        "effects = ['trails']\n"
        + cue(0, "long", set="{ 'master/effect/trails/mix' = 0 }")
        + cue(0.5, "clip.mp4", transition=fade)
        + cue(1.1, "short", transition=fade)
        + cue(1.3, set="{ 'master/effect/trails/mix' = 1 }")
        + cue(1.7, set="{ 'master/effect/trails/mix' = 0 }")
        + cue(1.92, set="{ 'layer/1/opacity' = 0 }")
        + cue(2.05, set="{ 'layer/1/opacity' = 1 }")
    )


@pytest.mark.parametrize("optics", [{}, {"blur_samples": 3, "supersample": 2}])
def test_a_range_equals_the_same_frames_of_the_whole(film, optics):
    whole = film(show := busy_show(), 0, 3, 30, **optics)
    assert len(np.unique(whole, axis=0)) > 75
    for first in (21, 42, 48, 63, 81):
        assert abs(film(show, first / 30, first / 30 + 0.2, 30, **optics) - whole[first:][:6]).max() <= 1


def test_every_rate_and_a_still_agree_at_the_times_that_they_share(film, still):
    fastest = film(show := busy_show(), 0, 3, 120)
    for fps in (24, 30, 60):
        assert abs(film(show, 0, 3, fps) - fastest[:: 120 // fps]).max() <= 1
    for at in (0.75, 1.4, 1.6, 2.75):
        assert abs(still(at=at, entry=write("a.show.toml", show)) - fastest[round(at * 120)]).max() <= 1


def test_no_frame_of_a_clip_is_skipped(film):
    ffmpeg(
        "-f", "lavfi", "-i", "color=s=64x36:r=60:d=1,format=gbrp,geq=r=4*N:g=0:b=0", "-c:v", "ffv1", "a.mkv"
    )
    assert film(cue(0, "a.mkv"), 0, 1)[:, 18, 32, 0].tolist() == list(range(0, 240, 4))


@pytest.mark.parametrize(("fps", "blur_samples"), [(24, 1), (30, 5), (120, 1), (60, 4)])
def test_feedback_draws_each_tick_once(film, monkeypatch, fps, blur_samples):
    draws, shade = [], Painter.shade
    monkeypatch.setattr(Painter, "shade", lambda *given, **more: draws.append(1) or shade(*given, **more))
    film(cue(0, trail().name), 0, 2, fps, blur_samples=blur_samples)
    assert 115 <= len(draws) <= 120


def test_an_effect_that_comes_and_goes_does_not_replay_the_show_each_time(film, monkeypatch):
    draws, shade = [], Painter.shade
    monkeypatch.setattr(Painter, "shade", lambda *given, **more: draws.append(1) or shade(*given, **more))
    switches = "".join(cue(n / 4, set=f"{{ 'master/effect/trails/mix' = {n % 2} }}") for n in range(16))
    film(f"effects = ['trails']\n{cue(0, flat('a.frag', 9).name)}{switches}", 0, 4, 30)
    assert len(draws) < 2 * 4 * 60


@given(RATES, st.lists(st.floats(0, 5), min_size=3, max_size=6).map(sorted))
def test_adjacent_ranges_neither_repeat_a_frame_nor_miss_one(rate, cuts):
    ranges = [Frames.between(start, end, rate) for start, end in pairwise([0, *cuts])]
    positions = [each.position(number) for each in ranges for number in each.numbers]
    assert abs(len(positions) - cuts[-1] * rate) < 0.501
    assert (abs(np.array(positions) * float(rate) - np.arange(len(positions))) < 0.501).all()


def test_a_range_meets_a_cue_on_the_same_frame_as_the_whole(film):
    cut = cue(0, flat("a.frag", 1).name) + cue(0.8, flat("b.frag", 2).name)
    assert film(cut, 0.7, 0.9, 10)[:, 0, 0, 0].tolist() == [1, 2]


@given(RATES, st.floats(0, 100), st.integers(1, 40))
def test_parts_hold_each_frame_once(rate, start, count):
    whole = Frames.between(start, start + 7.7, rate)
    parts = [whole.part(which, count) for which in range(1, count + 1)]
    assert [part.position(n) for part in parts for n in part.numbers] == list(
        map(whole.position, whole.numbers)
    )
    assert max(map(len, parts)) - min(map(len, parts)) <= 1


def test_rates_and_sizes_as_users_write_them():
    rates = {"29.97": "30000/1001", "23.98": "24000/1001", "59.94": "60000/1001", "30": "30", "25/2": "25/2"}
    assert {written: str(parse_rate(written)) for written in rates} == rates
    sizes = {"4K": (3840, 2160), "720p": (1280, 720), "portrait": (1080, 1920), "4k-square": (2160, 2160)}
    assert {written: parse_size(written) for written in sizes} == sizes
    for written in ("0", "-30", "1/0", "nan", "1e9", "5000", ""):
        with pytest.raises(ValueError, match="frame rate"):
            parse_rate(written)
