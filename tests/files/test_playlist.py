from pathlib import Path

import pytest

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
