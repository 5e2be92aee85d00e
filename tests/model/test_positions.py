import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vj.model.address import CONTROLS, param_address, parse_address
from vj.model.grid import Grid, Ruler
from vj.model.position import Position, clock_text
from vj.model.section import Section
from vj.model.structure import Structure
from vj.model.values import parse_size


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("64.5", 64.5),
        ("1:04.5", 64.5),
        ("1:01:04", 3664),
        (" 12 s ", 12),
        ("bar 1", 0.25),
        ("Bar33", 64.25),
        ("bar 2.5", 3.25),
        ("bar 2 beat 2", 2.75),
    ],
)
def test_a_position_is_written_in_seconds_on_the_clock_or_in_bars(text, seconds):
    assert Grid.steady(120, 0.25).seconds(Position.parse(text)) == pytest.approx(seconds)


@pytest.mark.parametrize(
    "text", ["", "-3", "1:75", "1,5", "nan", "inf", "1e99", "bar", "bar 2 beat 9", "99:00:00"]
)
def test_what_is_no_position_is_refused_by_name(text):
    with pytest.raises(ValueError, match=f"'{text}'"):
        Position.parse(text)


@given(st.floats(0, 40_000))
def test_a_printed_time_reads_back(seconds):
    assert Position.parse(clock_text(seconds, 3)).value == pytest.approx(seconds, abs=0.00051)


@given(st.lists(st.floats(0.2, 2), min_size=2, max_size=20), st.floats(-20, 60))
def test_a_ruler_counts_and_uncounts(gaps, time):
    ruler = Ruler(tuple(np.cumsum(gaps).tolist()))
    assert ruler.time(ruler.count(time).value) == pytest.approx(time, abs=1e-6)


def test_a_cue_on_a_bar_line_is_at_the_start_of_its_bar_hours_in():
    grid = Grid.steady(127.3, 0.212)
    assert all(
        grid.bar_ruler.count(grid.seconds(Position(bar, "bar"))).phase == 0 for bar in range(1, 4000, 37)
    )


def test_a_short_bar_keeps_later_bars_on_their_downbeats():
    grid = Grid(tuple(np.arange(20) / 2), (0, 4, 6, 10))
    assert [grid.seconds(Position(bar, "bar")) for bar in (1, 2, 3, 4, 5)] == [0, 2, 3, 5, 7]


FORM = tuple(map(Section, (0, 16, 32, 64, 100), ("intro", "build", "drop", "breakdown", "drop"), strict=True))


def test_build_rises_to_one_at_the_drop_and_drop_decays_from_it():
    at = Structure(130, Grid.steady(120, 0), FORM).anticipation
    assert [at(time).build for time in (10, 16, 24, 31.999, 32, 70, 92)] == pytest.approx(
        [0, 0, 0.5, 1, 0, 0, 0.5], abs=0.001
    )
    assert at(31.999).drop == 0
    assert at(32).drop == 1
    assert 0 < at(36).drop < at(33).drop < 1


def test_the_totals_of_build_and_drop_are_their_integrals():
    rows = np.array(
        [Structure(130, Grid.steady(120, 0), FORM).anticipation(time / 50) for time in range(6500)]
    )
    assert rows[:, :2].cumsum(axis=0) / 50 == pytest.approx(rows[:, 2:], abs=0.05)


def test_sections_move_to_the_bar_lines_of_a_corrected_grid():
    moved = Structure(130, Grid.steady(120, 0), FORM, (0, 16, 32)).on(Grid.steady(120, 0.5))
    assert [section.start for section in moved.sections] == [0, 16.5, 32.5, 64.5, 100.5]
    assert moved.phrases == (0.5, 16.5, 32.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("master/brigthness", "did you mean 'master/brightness'"),
        ("layer/2/opacty", "did you mean 'layer/2/opacity'"),
        ("layer/5/opacity", "1 to 4"),
        ("layer/1/knob/9", "1 to 8"),
    ],
)
def test_a_wrong_address_says_what_would_be_right(text, message):
    with pytest.raises(ValueError, match=message):
        parse_address(text)


def texts(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=7).map("".join)


@given(st.integers(1, 9999), st.integers(1, 4), st.sampled_from(["bar {} beat {}", " BAR{}beat{} "]))
def test_any_bar_and_beat_is_that_many_beats_in(bar, beat, form):
    seconds = Grid.steady(60, 0).seconds(Position.parse(form.format(bar, beat)))
    assert seconds == pytest.approx(4 * (bar - 1) + beat - 1)


@given(texts("bar", "beat", " ", ":", ".", "0", "1", "59", "9" * 400, "s", "-", "\u0663"))
def test_any_text_is_a_position_that_reads_back_or_is_refused_by_name(text):
    try:
        position = Position.parse(text)
    except ValueError as error:
        position = error
    if isinstance(position, ValueError):
        assert f"'{text}'" in str(position)
    else:
        again = Position.parse(str(position))
        assert (again.unit, again.value) == (position.unit, pytest.approx(position.value, abs=0.001))


@given(st.integers(0, 9000), st.sampled_from(["x", " X ", "\xd7"]), st.integers(0, 9000))
def test_any_size_is_read_within_the_limit_and_refused_past_it(width, times, height):
    fits = min(width, height) >= 1 and max(width, height) <= 8192
    with contextlib.nullcontext() if fits else pytest.raises(ValueError, match="from 1 to 8192"):
        assert parse_size(f"{width}{times}{height}") == (width, height)


@given(
    st.integers(1, 4), st.sampled_from(["", "effect/my glow/param/"]), st.text("aZ_", min_size=1), texts("/x")
)
def test_any_parameters_address_leads_back_to_it(layer, effect, name, axes):
    key = effect + name + axes[:2]
    assert parse_address(param_address(layer, key))[1:] == (layer, key)


@given(st.sampled_from(sorted(CONTROLS)), st.integers(0, 30), texts("/", "1", "9", "x", "\n", "layer/"))
def test_any_slip_in_an_address_gives_a_known_control_or_a_message(pattern, place, slip):
    text = pattern.replace("/N/", "/2/").replace("knob/K", "knob/3")
    with contextlib.suppress(ValueError):
        address = parse_address(text[:place] + slip + text[place:])
        assert (address.pattern in CONTROLS, address.layer in (None, 2)) == (True, True)
