import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.sounds import RATE, noise, placed, save, tone
from vj.audio.decode import Decoder
from vj.audio.tape import Tape
from vj.engine.prepare import decoded, reel_of
from vj.model.problem import Failure

BURST = tone(1000, 0.05) * np.hanning(RATE // 20) + tone(330, 0.05, 0.3) * np.hanning(RATE // 20)
MARKED = placed(BURST, [1.0], 2)


def ffmpeg(*words):
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, words)], check=True)
    return Path(words[-1]).absolute()


def sound_of(path):
    label = decoded(path)
    return Tape(reel_of(path)).mono(0, label.frames), label


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("a.wav", "-ar 8000 -c:a pcm_u8"),
        ("a.wav", "-ar 192000 -c:a pcm_f32le"),
        ("a.wav", "-ac 1"),
        ("a.aiff", "-ar 44100 -c:a pcm_s24be"),
        ("a.FLAC", "-ar 96000"),
        ("a.flac", "-ac 6"),
        ("a.ogg", "-ar 44100"),
        ("a.opus", ""),
        ("a.mp3", "-ar 44100 -q:a 4"),
        ("a.m4a", "-ar 44100"),
        ("a.mp4", "-f lavfi -i color=s=32x32:d=2 -c:v libx264"),
        ("\u97f3 [1]: 100%.mkv", "-f lavfi -i color=s=32x32:d=2 -c:v ffv1 -c:a flac"),
    ],
)
def test_every_format_plays_with_its_sound_in_place(name, flags, home):
    sound, label = sound_of(ffmpeg("-i", save("source.wav", MARKED), *flags.split(), home / name))
    assert np.correlate(sound, BURST).argmax() == pytest.approx(RATE, abs=RATE // 2000)
    assert 0.3 < abs(sound).max() / abs(BURST).max() < 1.1
    assert len(sound) == pytest.approx(2 * RATE, abs=0.03 * RATE)
    assert not label.damaged


@pytest.mark.parametrize("channels", [3, 8, 10, 16, 32])
def test_a_recording_of_many_channels_plays(channels):
    sound, _ = sound_of(save("desk.wav", np.tile(MARKED[:, None], channels)))
    assert np.corrcoef(sound, MARKED)[0, 1] > 0.999


def test_mono_is_as_loud_as_stereo():
    assert abs(sound_of(save("mono.wav", MARKED[:, None]))[0] - MARKED).max() < 1e-4


def test_a_vbr_mp3_with_no_header_plays_to_its_end():
    dense_then_empty = np.r_[np.random.default_rng(0).uniform(-0.5, 0.5, 2 * RATE), np.zeros(10 * RATE)]
    sound, _ = sound_of(ffmpeg("-i", save("a.wav", dense_then_empty), "-q:a", 2, "-write_xing", 0, "a.mp3"))
    assert len(sound) / RATE == pytest.approx(12, abs=0.1)


def test_a_file_that_changes_its_rate_part_way_plays_whole(home):
    source = save("a.wav", MARKED)
    parts = [
        ffmpeg("-i", source, "-ar", rate, "-f", "adts", f"{rate}.aac").read_bytes()
        for rate in (44_100, 22_050)
    ]
    (home / "joined.aac").write_bytes(b"".join(parts))
    assert len(sound_of(home / "joined.aac")[0]) / RATE == pytest.approx(4, abs=0.2)


@pytest.mark.parametrize("suffix", ["flac", "wav", "aiff", "mp3", "ogg", "opus", "mka"])
def test_a_cut_off_file_gives_what_is_there_and_is_marked(suffix):
    path = ffmpeg("-i", save("source.wav", noise(8)), f"a.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    sound, label = sound_of(path)
    # Ogg loses the page that was cut, which holds a second.
    assert 2.9 < len(sound) / RATE < 4.1
    assert label.damaged


def test_a_recording_that_could_not_state_its_length_is_not_taken_for_cut_off(home):
    piped = subprocess.check_output(["ffmpeg", "-v", "error", "-i", save("a.wav", MARKED), "-f", "wav", "-"])
    (home / "piped.wav").write_bytes(piped)
    quiet_then_dense = save("b.wav", np.r_[np.zeros(2 * RATE), noise(4)])
    guessed = ffmpeg("-i", quiet_then_dense, "-q:a", 2, "-write_xing", 0, "b.mp3")
    assert Decoder(guessed, RATE).duration > 10
    assert (decoded(home / "piped.wav").damaged, decoded(guessed).damaged) == (False, False)


@pytest.mark.parametrize("suffix", ["mp3", "flac", "m4a"])
def test_cover_art_leaves_it_the_same_track(suffix):
    Image.new("RGB", (64, 64), "red").save("cover.jpg")
    plain = ffmpeg("-i", save("a.wav", MARKED), f"plain.{suffix}")
    flags = "-i cover.jpg -map 0 -map 1 -c copy -disposition:v attached_pic"
    assert decoded(ffmpeg("-i", plain, *flags.split(), f"covered.{suffix}")) == decoded(plain)


def test_new_tags_in_any_encoding_leave_it_the_same_track():
    plain = ffmpeg("-i", save("a.wav", MARKED), "plain.flac")
    tagged = ffmpeg("-i", plain, "-c", "copy", "-metadata", "title=Bj\udcf6rk", "tagged.flac")
    assert (
        decoded(plain).fingerprint
        == decoded(tagged).fingerprint
        != decoded(save("b.flac", -MARKED)).fingerprint
    )


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "empty"), (b"these are words " * 99, "(not a sound|no sound)")]
)
def test_what_is_no_track_is_named_with_the_cause(content, cause, home):
    (home / "a.mp3").write_bytes(content)
    with pytest.raises(Failure, match=f"a.mp3: error: .*{cause}"):
        decoded(home / "a.mp3")


def test_the_same_samples_at_another_rate_are_another_track():
    assert decoded(save("a.wav", MARKED)).fingerprint != decoded(save("b.wav", MARKED, 44_100)).fingerprint
