"""The sound of an export is the track's own, where the picture hears it."""

from contextlib import closing
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.export.films import ffmpeg, lag, sound, streams
from tests.sounds import RATE, noise, save
from vj.audio.tape import Tape
from vj.engine.prepare import decoded, reel_of
from vj.export.codecs import CODECS
from vj.export.frames import Frames
from vj.export.movie import Encoding, Movie


def export(track, codec, suffix, start=0, end=1):
    frames, path = Frames.between(start, end, Fraction(20)), Path(f"out{suffix}")
    encoding = Encoding(CODECS[codec], (16, 16), suffix, CODECS[codec].is_master)
    with closing(Movie(path, encoding, frames, Path(track))) as movie:
        for _ in frames.numbers:
            movie.write(np.zeros((16, 16, 4), np.uint8))
        movie.finish()
    return path


@pytest.mark.parametrize(
    ("source", "codec", "suffix"),
    [
        ("-ar 44100 a.mp3", "h264", ".mp4"),
        ("a.m4a", "h264", ".mov"),
        ("a.opus", "h264", ".mkv"),
        ("a.webm", "prores", ".mov"),
        ("-ac 1 -ar 22050 a.ogg", "h264", ".mp4"),
        ("-ac 6 -ar 96000 a.flac", "h264", ".mp4"),
        ("-ac 6 a.ac3", "ffv1", ".avi"),
    ],
)
def test_a_range_of_the_sound_is_where_the_analysis_hears_it(source, codec, suffix):
    ffmpeg("-i", save("first.wav", noise(2)), *source.split())
    decoded(track := Path(source.split()[-1]))
    with closing(Tape(reel_of(track))) as tape:
        analysed = tape.mono(round(0.613 * RATE), round(1.613 * RATE))
    heard = sound(export(track, codec, suffix, 0.613, 1.613), "-ar", RATE, "-ac", 2)[:, 0]
    assert abs(lag(heard, analysed)) <= 2
    assert 0 <= len(heard) - RATE <= 1200
    assert abs(float(streams(f"out{suffix}")["audio"].get("start_time", 0))) < 0.002
    assert heard.std() > 0.5 * analysed.std()


@pytest.mark.parametrize(
    ("name", "depth", "rate", "channels", "codec", "suffix"),
    [
        ("a.flac", "PCM_16", 44_100, 2, "ffv1", ".mkv"),
        ("a.flac", "PCM_24", 96_000, 2, "prores", ".mov"),
        ("a.wav", "FLOAT", 48_000, 1, "prores", ".mov"),
        ("a.wav", "PCM_32", 88_200, 6, "ffv1", ".mkv"),
    ],
)
def test_a_master_has_every_bit_of_the_sound(name, depth, rate, channels, codec, suffix):
    soundfile.write(name, np.random.default_rng(0).uniform(-1, 1, (rate, channels)), rate, depth)
    path = export(name, codec, suffix, 0.5)
    assert streams(path)["audio"]["sample_rate"] == str(rate)
    assert np.array_equal(
        sound(path, channels=channels), soundfile.read(name, always_2d=True)[0][rate // 2 :]
    )


def test_a_track_that_changes_its_format_part_way_is_heard_whole():
    for name, flags in {"1.mp3": "-ar 44100", "2.mp3": "-ar 48000 -ac 1"}.items():
        ffmpeg("-i", save("a.wav", noise(1)), *flags.split(), "-write_xing", 0, "-id3v2_version", 0, name)
    Path("both.mp3").write_bytes(Path("1.mp3").read_bytes() + Path("2.mp3").read_bytes())
    heard = sound(export("both.mp3", "ffv1", ".mkv", end=2), "-ar", RATE, "-ac", 2)
    assert (len(heard), heard[-4000:].std() > 0.05) == (2 * RATE, True)
