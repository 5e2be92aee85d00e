import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sounds import RATE, ArraySound, groove, hat, kick, noise, placed, tone
from vj.model.moment import FEATURES
from vj.music.analysis import find_structure
from vj.music.ear import Ear
from vj.music.features import measure_features


def structure_of(samples):
    return find_structure(ArraySound(samples), measure_features(ArraySound(samples)))


def curves(samples, times):
    features = measure_features(ArraySound(samples))
    return dict(zip(FEATURES, np.array([features.at(time)[0] for time in times]).T, strict=True))


@given(st.floats(1, 1.1), st.sampled_from(["kick", "click"]))
def test_a_hit_peaks_on_the_frame_of_its_kick_and_not_before_or_after(time, sound):
    samples = placed(kick() if sound == "kick" else np.ones(1), [0.4, time, 1.8], 2.2)
    before, on, later = curves(samples, [time - 1 / 60, time, time + 0.1])["bass_hit"]
    assert before < 0.05
    assert on > 0.95
    assert 0.2 < later < 0.7


@pytest.mark.parametrize(("hertz", "band"), [(60, "bass"), (1000, "mid"), (8000, "high")])
def test_a_steady_tone_fills_its_own_band_and_makes_no_hits(hertz, band):
    found = curves(tone(hertz, 4), np.arange(1.5, 3.5, 0.01))
    assert min(found[band].min(), found["level"].min()) > 0.9
    assert all(found[other].max() < 0.3 for other in {"bass", "mid", "high"} - {band})
    assert all(found[name].max() == 0 for name in FEATURES if name.endswith("_hit"))


def test_hats_hit_the_highs_and_not_the_bass():
    found = curves(placed(kick(), [0.5, 2.5], 4) + placed(hat(), [1.5, 3.5], 4), [1.5])
    assert found["high_hit"] > 0.9
    assert found["bass_hit"] == 0


def test_features_do_not_depend_on_the_tracks_gain():
    times = np.arange(0, 6, 0.013)
    loud, quiet = curves(groove(128, 6), times), curves(groove(128, 6) / 30, times)
    assert all(abs(loud[name] - quiet[name]).max() < 0.02 for name in FEATURES)


def test_the_spectrum_is_log_spaced():
    features = measure_features(ArraySound(np.concatenate([tone(hertz, 1) for hertz in (250, 1000, 4000)])))
    peaks = [np.frombuffer(features.spectrum(time), np.uint8).argmax() for time in (0.5, 1.5, 2.5)]
    assert peaks == [
        pytest.approx(128 * np.log(hertz / 30) / np.log(16_000 / 30), abs=1) for hertz in (250, 1000, 4000)
    ]


ODD = {
    "silence": np.zeros(3 * RATE),
    "10 ms": noise(0.01),
    "one sample": np.ones(1),
    "DC": np.ones(3 * RATE),
    "clipping": np.sign(groove(120, 3)),
}


@pytest.mark.parametrize("name", ODD)
def test_odd_sound_gives_values_from_0_to_1(name):
    values = np.array(list(curves(ODD[name], np.arange(0, 4, 0.005)).values()))
    assert ((values >= 0) & (values <= (name != "silence"))).all()
    structure = structure_of(ODD[name])
    assert np.isfinite([*structure.phrase_ruler.count(1), *structure.anticipation(1)]).all()


@pytest.mark.parametrize("bpm", [60, 66, 75])
@pytest.mark.parametrize("sound", [kick(), tone(1000, 0.02) * np.linspace(1, 0, 960)], ids=["kick", "click"])
def test_a_slow_bare_pulse_keeps_its_own_tempo(bpm, sound):
    beats = np.arange(0.3, 20, 60 / bpm)
    assert structure_of(placed(sound, beats, 20)).grid.beats == pytest.approx(beats, abs=0.005)


def live(samples, block=256):
    ear, rows = Ear(), []
    for start in range(0, len(samples), block):
        ear.feed(samples[start : start + block].astype(np.float32))
        rows.append(ear.values.copy())
    return dict(zip(FEATURES, np.array(rows).T, strict=True))


def test_live_a_quiet_feed_and_a_hot_one_look_alike():
    music = groove(128, 6, first=0.5)
    hot, quiet = live(music), live(music / 100 + noise(6, 1e-4))
    assert hot["bass"][-400:].max() > 0.95
    assert all(abs(hot[name] - quiet[name])[-400:].mean() < 0.05 for name in FEATURES)


def _pink(seconds):
    spectrum = np.fft.rfft(noise(seconds))
    pink = np.fft.irfft(spectrum / np.sqrt(np.arange(len(spectrum)) + 20 * seconds))
    return pink / pink.std()


LINE_NOISE = {
    "silence": np.zeros(6 * RATE),
    "hiss": noise(6, 0.005),
    "plugged in": np.r_[np.zeros(RATE), noise(1, 0.0005), noise(4, 0.005)],
    "pink": _pink(6) * 0.002,
    "hum": tone(50, 6, 0.005) + tone(150, 6, 0.002) + noise(6, 0.0005),
    "DC": 0.004 + noise(6, 0.0005),
}


@pytest.mark.parametrize("name", LINE_NOISE)
def test_live_the_noise_of_the_line_stays_at_0(name):
    assert all(not values.any() for values in live(LINE_NOISE[name]).values())


def test_live_it_falls_back_to_0_when_the_music_stops():
    found = live(np.r_[groove(120, 3), np.zeros(4 * RATE)] + noise(7, 0.003))
    assert found["level"].max() > 0.9
    assert all(found[name][-1] == 0 for name in FEATURES[:-1])


def test_live_a_kick_moves_bass_hit_within_12_ms():
    hits = live(placed(kick(), [0.5, 1, 1.5, 2.4], 3), block=48)["bass_hit"]
    assert hits[2399] < 0.01
    assert hits[2412] > 0.1
    assert hits[2400:2450].max() > 0.95
