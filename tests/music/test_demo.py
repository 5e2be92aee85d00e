import numpy as np
import pytest

from tests.music.forms import Track
from vj.model.sound import RATE
from vj.music.demo import BARS, BPM, compose, instruments
from vj.music.sections import find_sections
from vj.music.tension import TensionFollower

BAR_S = 240 / BPM
FORM = {0: "intro", 8: "build", 16: "drop", 32: "breakdown", 40: "build", 48: "drop", 60: "outro"}


@pytest.fixture(scope="module")
def demo():
    return compose()


def bars(demo, first, last):
    return demo[round(first * BAR_S * RATE) : round(last * BAR_S * RATE)]


def level_db(samples):
    return 10 * np.log10(np.mean(np.square(samples)))


def test_it_is_a_whole_number_of_bars_in_stereo(demo):
    assert demo.shape == (round(BARS * BAR_S * RATE), 2)
    assert demo.dtype == np.float32


def test_it_is_loud_but_never_clips(demo):
    assert 0.7 < abs(demo).max() < 0.95
    assert abs(demo.mean()) < 0.005


def test_it_loops_without_a_click(demo):
    assert abs(demo[[-2, -1, 0]]).max() < 0.005


def test_no_note_starts_or_ends_with_a_click():
    notes = (
        *(instruments.kick(0.14), instruments.clap(), instruments.snare(52), instruments.hat(0.014)),
        *(instruments.crash(), instruments.riser(1), instruments.bass(33, 0.25)),
        *(instruments.pluck(69, 7000, 0.06), instruments.pad((57, 60, 64), 5000, 1)),
    )
    assert max(abs(note[:, [0, -1]]).max() for note in notes) < 1e-4


def test_the_drop_is_louder_than_the_breakdown_but_nobody_reaches_for_the_volume(demo):
    assert 4 < level_db(bars(demo, 16, 32)) - level_db(bars(demo, 32, 40)) < 12


def test_the_drop_fills_every_octave_and_is_not_shrill(demo):
    power = abs(np.fft.rfft(bars(demo, 24, 32)[: 8 * RATE].mean(axis=1))) ** 2
    octaves = 10 * np.log10(np.add.reduceat(power, 8 * 40 * 2 ** np.arange(10))[:-1])
    assert octaves.argmax() <= 1
    assert abs(np.diff(octaves)).max() < 8
    assert 12 < octaves.max() - octaves[-3:].max() < 25


def test_it_survives_a_mono_speaker(demo):
    assert 0 < level_db(demo) - level_db(demo.mean(axis=1)) < 1


def test_its_form_is_found(demo):
    downbeats = np.arange(BARS) * BAR_S
    sections = find_sections(Track(demo.mean(axis=1), downbeats), downbeats).sections
    assert {round(one.start / BAR_S): one.kind for one in sections} == FORM


def test_heard_live_both_drops_are_announced_and_land_on_their_first_beat(demo):
    follower = TensionFollower()
    beats = [follower.feed(beat) for beat in np.array_split(demo.mean(axis=1), 4 * BARS)]
    for count, bar in enumerate((16, 48)):
        assert (beats[4 * bar - 1].kind, beats[4 * bar - 1].drops) == ("build", count)
        assert (beats[4 * bar].kind, beats[4 * bar].drops) == ("drop", count + 1)
    assert beats[4 * 36].kind == "breakdown"
    assert beats[-1].drops == 2
