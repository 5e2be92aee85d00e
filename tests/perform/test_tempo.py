import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vj.model.grid import Grid
from vj.model.tempo import Tempo
from vj.perform.corrections import corrected
from vj.perform.metronome import Metronome

GRID = Grid.steady(120, 0.2).spanning(60)


@pytest.mark.parametrize(
    ("correction", "value", "position", "bpm", "first_downbeat"),
    [
        ("bpm", 100, 0, 100, 0.2),
        ("double", 1, 30, 240, 0.2),
        ("halve", 1, 0, 60, 0.2),
        ("halve", 1, 2.3, 60, 2.2),
        ("shift", 1, 0, 120, 0.45),
        ("downbeat", 1, 30.75, 120, 0.7),
        ("nudge", 0.01, 0, 120, 0.21),
        ("nudge", -0.4, 0, 120, 1.8),
    ],
)
def test_each_correction_is_one_action(correction, value, position, bpm, first_downbeat):
    grid = corrected(GRID, correction, value, position, 60)
    assert grid.is_steady
    assert (grid.bpm, grid.bar_ruler.time(0)) == pytest.approx((bpm, first_downbeat))
    assert grid.beats[0] < 60 / bpm
    assert 60 - grid.beats[-1] <= 60 / bpm


def test_a_nudge_past_the_start_and_back_does_not_renumber_the_bars_on_the_way():
    earlier = corrected(Grid.steady(120, 0), "nudge", -0.01, 0, 60)
    assert earlier.bar_ruler.time(32) == pytest.approx(63.99)
    assert corrected(earlier, "nudge", 0.01, 0, 60).bar_ruler.time(0) == pytest.approx(0)


def test_a_drifting_grid_keeps_its_drift_when_it_is_doubled():
    beats = np.cumsum(np.linspace(0.6, 0.5, 100))
    doubled = corrected(Grid(tuple(beats), tuple(range(0, 100, 4))), "double", 1, 10, beats[-1] + 0.1)
    assert all(
        abs(np.array(doubled.beats) - time).min() < 1e-9 for time in (*beats, *(beats[1:] + beats[:-1]) / 2)
    )


class Booth:
    def __init__(self):
        self.metronome, self.now, self.beats = Metronome(0), 0, []

    def hear(self, seconds, tempo):
        for _ in range(round(seconds * 100)):
            self.now = round(self.now + 0.01, 6)
            self.metronome.advance(self.now, tempo)
            self.beats.append(self.metronome.counts()[0].value)
        return self

    def correct(self, correction, value=1):
        self.metronome.correct(correction, value, self.now)
        return self

    @property
    def phases(self):
        return [count.phase for count in self.metronome.counts()]


HEARD = Tempo(0, 0.1, 120)


def test_live_the_count_lands_on_the_heard_beat_and_bar():
    assert Booth().hear(5.35, Tempo(0, 0.1, 120, downbeat=1)).phases[:2] == pytest.approx([0.5, 0.375])


def test_taps_override_what_is_heard_until_reset():
    booth = Booth().hear(2, HEARD)
    for _ in range(4):
        booth.hear(0.6, HEARD).correct("tap")
    assert booth.hear(6.3, HEARD).phases[0] == pytest.approx(0.5)
    assert booth.metronome.tempo.bpm == pytest.approx(100)
    assert booth.correct("reset").hear(2, HEARD).metronome.tempo.bpm == 120


def test_a_marked_downbeat_starts_the_bar_and_the_phrase_whatever_is_heard_later():
    booth = Booth().hear(3.62, HEARD).correct("downbeat").hear(0.98, Tempo(0, 0.1, 120, downbeat=2))
    assert booth.phases[1:] == pytest.approx([0.5, 0.5 / 8])


def test_a_nudge_makes_the_beats_later():
    assert Booth().hear(2, HEARD).correct("nudge", 0.05).hear(2.35, HEARD).phases[0] == pytest.approx(0.4)


def test_it_coasts_when_the_source_is_lost():
    booth = Booth().hear(2, Tempo(0, 0, 150)).hear(20.2, None)
    assert booth.phases[0] == pytest.approx(0.5)
    assert booth.metronome.has_beat
    assert not booth.hear(60, None).metronome.has_beat


@given(
    st.lists(
        st.tuples(
            st.floats(-50, 50), st.floats(60, 200), st.sampled_from(["tap", "shift", "downbeat", "reset"])
        )
    )
)
def test_the_count_never_jumps_or_runs_backwards(events):
    booth = Booth().hear(0.02, None)
    for beat, bpm, correction in events[:8]:
        booth.hear(0.3, Tempo(beat, booth.now, bpm)).correct(correction)
    assert 0 <= np.diff(booth.beats).min() <= np.diff(booth.beats).max() < 0.12
