"""A track with an awkward name, through each command."""

import json
import os
import tomllib
from pathlib import Path

import numpy as np
import pytest

from tests.export.films import sound
from tests.running import flat, vj
from tests.sounds import groove, save

NAME = '-\u97f3 [bold]$(a) 100% "b" \x1b[2J'


@pytest.fixture
def song():
    return save("plain.wav", groove(120, 1))


def test_a_cut_off_track_with_a_name_that_is_not_utf_8_is_analysed_and_rendered_and_says_so(song):
    Path("set").mkdir()
    track = Path("set", NAME + os.fsdecode(b" Bj\xf6rk.WAV"))
    track.write_bytes(song.read_bytes()[: 44 + 96_000])
    Path("set", f"._{track.name}").write_bytes(b"\0\5\x16\7")
    analysed = vj("analyze", "--json", "set")
    assert (json.loads(analysed.stdout)["path"], json.loads(analysed.stdout)["duration"]) == (str(track), 0.5)
    rendered = vj(
        "render", track, "--scene", flat("a.FRAG", 9), "--size", "32x18", "--fps", 10, "-o", "a.mkv"
    )
    assert np.std(sound("a.mkv")) > 0.05
    for done in (analysed, rendered):
        assert r'[bold]$(a) 100% "b" \x1b[2J Bj\udcf6rk.WAV: warning: part of it is damaged' in done.stderr
        assert "\x1b" not in done.stdout + done.stderr


def test_a_new_show_holds_its_tracks_name_as_text_or_says_that_it_cannot(song):
    track = song.rename(f"{NAME}\n[[cue]].wav")
    vj("new", "show", "night", "--track", track.absolute(), "--scene", flat("a.frag", 9))
    assert tomllib.loads(Path("night.show.toml").read_text())["track"] == track.name
    refused = vj("new", "scene", "other", "--shader", flat(os.fsdecode(b"Bj\xf6rk.frag"), 9))
    assert (refused.returncode, "not UTF-8; rename" in refused.stderr) == (1, True)
