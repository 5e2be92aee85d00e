"""What is in the files, as ffmpeg reads them."""

import re
import subprocess
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from tests.export.films import (
    EXACT,
    TINY,
    clock,
    counted,
    counter,
    ffmpeg,
    frame_times,
    lag,
    pictures,
    probed,
    sound,
    streams,
    strobe,
    trail,
)
from tests.running import VJ, flat, vj, write
from tests.sounds import RATE, groove, kick, noise, placed, save

NTSC = Fraction(30000, 1001)


def test_with_no_flags_it_is_ready_to_upload(home):
    done = vj("render", save("my: 100% song.flac", noise(0.1)), "--scene", flat("a.frag", 51, 204, 76))
    path = home / "my: 100% song-vj.mp4"
    assert (str(path) in done.stdout, done.stderr) == (True, "")
    video, audio = streams(path)["video"], streams(path)["audio"]
    keys = "codec_name", "profile", "pix_fmt", "width", "height", "r_frame_rate", "nb_frames", "color_range"
    assert [video[key] for key in keys] == ["h264", "High", "yuv420p", 1920, 1080, "60/1", "6", "tv"]
    assert (audio["codec_name"], audio["sample_rate"], audio["channels"]) == ("aac", "48000", 2)
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


@pytest.mark.parametrize(
    ("output", "flags", "codec", "within"),
    [
        ("a.mp4", [], "h264", 3),
        ("a.MOV", [], "prores", 2),
        ("a.mkv", ["--codec", "ffv1"], "ffv1", 0),
        ("50% done/%03d.png", [], "png", 0),
    ],
)
def test_colours_come_back_and_the_top_is_the_top(render, output, flags, codec, within):
    halves = (
        "out vec4 c; void main() { c = (gl_FragCoord.y > 48.0 ? vec4(51, 204, 76, 0) : vec4(9)) / 255.0; }"
    )
    render("--scene", write("a.frag", halves), "--end", 0.05, "--size", "64x96", *flags, output=output)
    seen = pictures(output := output.replace("% ", "%% "), (64, 96))
    assert (streams(output)["video"]["codec_name"], len(seen)) == (codec, 3)
    assert abs(seen[:, :10] - (51, 204, 76)).max() <= within
    assert abs(seen[:, -10:] - 9).max() <= within
    if within:
        tags = streams(output)["video"]
        assert {tags[f"color_{key}"] for key in ("space", "transfer", "primaries")} == {"bt709"}


def test_frame_n_is_drawn_at_the_start_plus_n_over_the_rate(render):
    film = render("--scene", clock(), "--fps", 23.976, "--start", "1:00.01", "--end", "bar 32", *EXACT)
    assert probed(film)[0] == pytest.approx(60.01 + np.arange(48) * 1001 / 24000, abs=0.0006)
    assert list(streams(film)) == ["video"]


def test_a_click_and_its_bass_hit_fall_on_the_same_frame(render):
    clicks = [1, 1.7, 2.4333, 3.0667]
    ffmpeg("-i", save("a.wav", placed(kick(), clicks, 4)), "-ar", 44100, "a.mp3")
    film = render("a.mp3", "--scene", clock(), "--fps", 30, "--start", 0.5, *EXACT)
    loud = np.flatnonzero(abs(sound(film)[:, 0]) > 0.1)
    heard = loud[np.diff(loud, prepend=-RATE) > RATE // 4] / 44100
    assert heard + 0.5 == pytest.approx(clicks, abs=0.002)
    assert (np.flatnonzero(np.diff(probed(film)[1]) > 0.3) + 1).tolist() == np.round(heard * 30).tolist()


def test_a_still_a_range_and_exports_at_30_and_60_agree_on_a_fading_trail(render, still):
    music = save("a.wav", groove(125, 2.5)), "--scene", trail()
    fast = pictures(render(*music, *TINY, "--codec", "ffv1", output="60.mkv"))
    slow = pictures(render(*music, *TINY, "--codec", "ffv1", "--fps", 30, output="30.mkv"))
    late = pictures(render(*music, *TINY, "--codec", "ffv1", "--start", 1.5, "--end", 2))
    assert len(np.unique(fast[100, 0, :, 0])) > 15
    assert abs(slow - fast[::2]).max() <= 1
    assert abs(late - fast[90:120]).max() <= 1
    assert abs(still(music[-1], 1.75, entry=music[0]) - fast[105]).max() <= 1


def test_the_recipe_in_the_docs_joins_parts_with_no_seam():
    docs = (Path(__file__).parents[2] / "docs" / "export.md").read_text()
    split, *join = re.search(r"```sh\n(parallel .*?)```", docs, re.DOTALL)[1].splitlines()
    original = noise(3.3, seed=1)
    original = np.convolve(original, np.ones(12) / 6, "same")
    save("song.flac", original)
    write("night.show.toml", "track = 'song.flac'\ngrid = { bpm = 127, first_downbeat = 0 }")
    flags = f"--scene {counter(NTSC)} --size 64x36 --fps 29.97 --no-flash-limit"
    split = split.replace("--size 4k", flags).replace("vj ", f"{' '.join(VJ)} ")
    subprocess.run(["bash", "-ec", "\n".join([split, *join])], check=True, stdin=subprocess.DEVNULL)

    assert counted("night.mp4") == list(range(99))
    assert frame_times("night.mp4") == pytest.approx(np.arange(99) * 1001 / 30000, abs=1e-4)
    parts = np.concatenate([sound(part) for part in sorted(Path().glob("part-*"))])
    assert np.array_equal(parts, sound("song.flac"))
    joined = sound("night.mp4")[: len(original), 0]
    assert (streams("night.mp4")["audio"]["codec_name"], lag(joined, original)) == ("aac", 0)
    # The encoder takes a block or two to settle.
    assert abs(joined - original)[2048:].max() < 0.1 * abs(original).max()


def test_a_frames_time_to_the_millisecond_means_that_frame(render):
    flags = "--scene", trail(), *EXACT, "--end", 0.5
    whole = pictures(render(*flags, output="whole.mkv"))
    assert np.array_equal(pictures(render(*flags, "--start", 0.333)), whole[20:])


def test_joinable_ranges_from_bars_at_29_97_are_the_whole_in_picture_and_sound(render):
    save("song.flac", noise(3.3))
    show = write("a.show.toml", "track = 'song.flac'\ngrid = { bpm = 127, first_downbeat = 0.11 }")
    flags = show, "--scene", trail(), *TINY, "--no-flash-limit", "--fps", 29.97
    whole = render(*flags, output="whole.mov")
    cuts = ["--end", 1], ["--start", 1, "--end", "bar 2"], ["--start", "bar 2"]
    pieces = [render(*flags, *cut, "--joinable", output=f"{n}.mov") for n, cut in enumerate(cuts)]
    listed = write("pieces.txt", "".join(f"file {piece}\n" for piece in pieces))
    ffmpeg("-f", "concat", "-i", listed, "-c", "copy", "joined.mov")
    assert np.array_equal(pictures("joined.mov"), pictures(whole))
    assert frame_times("joined.mov") == pytest.approx(np.arange(99) * 1001 / 30000, abs=1e-4)
    assert np.array_equal(sound("joined.mov"), sound("song.flac"))


def test_a_folder_with_a_dot_in_its_name_is_a_folder(render):
    Path("v1.2").mkdir()
    render("--scene", flat("a.frag", 9), *TINY, "--end", 0.05, output="v1.2")
    assert len(pictures("v1.2/vj.mp4")) == 3


def test_parts_of_a_sequence_fill_one_folder(render):
    flags = "--scene", counter(60), *TINY, "--no-flash-limit", "--codec", "png", "--end", 0.2
    for piece in (["--part", "2/3"], ["--start", 0.13, "--joinable"], ["--part", "1/3"]):
        render(*flags, *piece, output="a")
    assert counted("a/%05d.png") == list(range(12))
    assert len(list(Path("a").iterdir())) == 12


def test_the_limiter_is_on_says_where_it_acted_and_is_warm_in_a_range(render, caplog):
    caplog.set_level("INFO", "vj")
    flags = "--scene", strobe(), *TINY, "--codec", "ffv1", "--fps", 20, "--end", 9
    whole = pictures(render(*flags, output="whole.mkv"))
    assert re.fullmatch(r"The flash limiter softened 0:00\.\d\d to 0:0[89]\.\d\d\.", *caplog.messages)
    assert (abs(np.diff(whole[20:, 18, 32, 1])) > 200).sum() <= 8 * 6
    assert abs(pictures(render(*flags, "--start", 8)) - whole[160:]).max() <= 1

    write("off.toml", "[picture]\nflash_limit = false")
    bare = pictures(render(*flags, "--start", 8, "--config", "off.toml", "--force"))
    assert (abs(np.diff(bare[:, 18, 32, 1])) == 255).sum() == 19


def test_a_take_is_rendered_with_its_own_track_and_a_range_may_start_in_its_freeze(render):
    save("a.wav", groove(125, 2)), clock()
    write(
        "friday.jsonl",
        """{"format": 1, "track": "a.wav"}
{"at": 0.5, "to": "master/freeze", "value": 1}
{"at": 0.95, "to": "master/freeze", "value": 0}
{"at": 2, "mark": "end"}
""",
    )
    render("--take", "friday.jsonl", "--scene", "clock.frag", *EXACT, "--fps", 10, "--start", 0.8, output="")
    assert probed("friday-vj.mkv")[0][:4].tolist() == [0.5, 0.5, 1.0, 1.1]
    assert np.array_equal(sound("friday-vj.mkv"), sound("a.wav")[round(0.8 * RATE) :])
