from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.running import write
from vj.files.playlist import playlist
from vj.model.problem import Failure


def test_a_folder_plays_in_natural_order_without_its_clutter():
    for name in ("10 ten.MP3", "2 two.flac", "._2 two.flac", "cover.jpg", "cd 2/1.wav", ".trash/1.wav"):
        write(f"set/{name}", "")
    assert [path.name for path in playlist([Path("set")])] == ["2 two.flac", "10 ten.MP3", "1.wav"]


def test_a_list_from_windows_plays_in_its_order_and_skips_what_is_missing(home, caplog):
    first, second = write("music/b \xe9.wav", ""), write("music/a #1.wav", "")
    lines = ["#EXTM3U", "#EXTINF:3,B", "music\\b \xe9.wav", "", "gone.wav", second.as_uri()]
    (home / "set.M3U").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert playlist([home / "set.M3U"]) == (first, second)
    assert "set.M3U:5: warning: skipping 'gone.wav'" in caplog.text


def test_a_list_that_includes_itself_is_refused():
    with pytest.raises(Failure, match="includes itself"):
        playlist([write("a.m3u", "a.m3u")])


def test_an_empty_folder_or_an_unreadable_list_within_a_list_is_passed_over(caplog):
    track = write("a.wav", "")
    write("empty/cover.jpg", ""), write("broken.m3u", "a\0b\0\0\0c")
    assert playlist([write("set.m3u", "empty\nbroken.m3u\na.wav")]) == (track,)
    assert "broken.m3u: warning: skipping it" in caplog.text


NAMES = st.text(" #%&'()+;?[]a1\xe9\u0416\u05d0\u97f3\U0001f3b5", max_size=8).map("x{}.MP3".format)


@given(
    st.lists(
        st.tuples(NAMES, st.sampled_from(["relative", "windows", "absolute", "url"])), min_size=1, max_size=4
    ),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_names_are_found_however_a_list_spells_and_saves_them(entries, ending, encoding):
    tracks, lines = [], ["#EXTM3U"]
    for name, spelling in entries:
        tracks.append(track := write(f"my music/{name}", ""))
        spelt = {"relative": f"my music/{name}", "windows": f'".\\my music\\{name}"', "url": track.as_uri()}
        lines += [f"#EXTINF:1,{name}", spelt.get(spelling, str(track)), ""]
    Path("set.m3u").write_bytes(ending.join(lines).encode(encoding))
    assert playlist([Path("set.m3u")]) == tuple(tracks)


@given(
    st.lists(st.sampled_from(["file:", "//", "[", "~", "%00", "%ff", "\n", "\\", "a.wav", "C:", "x" * 300]))
)
def test_any_list_plays_on_past_lines_that_name_nothing(pieces):
    track = write("a.wav", "")
    text = "\n".join(f"{line}gone" for line in "".join(pieces).split("\n"))
    assert playlist([write("set.m3u", f"{text}\na.wav")]) == (track,)
