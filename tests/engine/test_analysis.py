import shutil

import pytest

from tests.running import write
from tests.shows import SHADER, Rehearsal, cue, load
from tests.sounds import RATE, groove, save
from vj.engine.prepare import analysed, cached, prepare, reel_of
from vj.engine.track import Track, unheard
from vj.files import cache
from vj.files.grid import save_correction
from vj.files.places import cache_folder
from vj.model.grid import Grid


@pytest.fixture
def song():
    return save("song.flac", groove(100, 12, first=0.3))


def test_a_track_is_analysed_once_wherever_it_is_copied(song, home):
    first = analysed(song, 1)
    tables = {path: path.stat().st_ino for path in cache_folder().rglob("*.npy")}
    assert analysed(shutil.copy(song, home / "copy.flac"), 1).structure == first.structure
    assert {path: path.stat().st_ino for path in cache_folder().rglob("*.npy")} == tables


def test_a_track_that_was_replaced_is_analysed_again(song):
    assert analysed(song, 1).structure.grid.bpm == pytest.approx(100, abs=0.05)
    assert analysed(save(song, groove(130, 12)), 1).structure.grid.bpm == pytest.approx(130, abs=0.05)


@pytest.mark.parametrize("pattern", ["*.pcm", "*.npy", "*.json"])
def test_a_damaged_cache_is_rebuilt_silently(song, pattern, caplog):
    structure = analysed(song, 1).structure
    for path in cache_folder().rglob(pattern):
        path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert analysed(song, 1).structure == structure
    assert not caplog.text


def test_the_cache_drops_the_track_used_longest_ago():
    tracks = [save(f"{bpm}.wav", groove(bpm, 5)) for bpm in (100, 110, 120)]
    for track in (tracks[0], tracks[1], tracks[0], tracks[2]):
        analysed(track, 0.0025)
    assert [cached(track) is not None for track in tracks] == [True, False, True]


def test_there_is_sound_and_then_features_before_a_long_track_is_decoded():
    track, told = save("long.wav", groove(120, 40)), []
    prepare(
        track,
        RATE,
        lambda progress: told.append((progress.features is not None, bool(reel_of(track).label()))),
    )
    assert told == [(False, False), (True, False), (False, True)]


def test_features_fade_in_and_the_grid_takes_over_at_a_bar_line(song):
    analysis, repertoire = analysed(song, 1), Rehearsal().repertoire
    track, exact = Track(song, None, unheard(12)), Track(song, None, analysis)
    bar_line = analysis.structure.grid.bar_ruler.time(2)

    def moment(which, time):
        return which.listen(repertoire, time, time, 0, True)[0]

    track.receive(analysis, bar_line - 1.5, bar_line - 1.5)
    half_way = bar_line - 1
    assert moment(track, half_way).totals["bass"] == pytest.approx(moment(exact, half_way).totals["bass"] / 2)
    assert not moment(track, bar_line - 0.01).has_beat
    assert moment(track, bar_line + 0.01) == moment(exact, bar_line + 0.01)


def test_a_correction_outlives_a_new_analysis_and_a_pinned_grid_outranks_it(song, monkeypatch):
    save_correction(analysed(song, 1).fingerprint, song, Grid.steady(50, 0.3))
    shutil.rmtree(cache_folder())
    monkeypatch.setattr(cache, "ANALYSIS_VERSION", cache.ANALYSIS_VERSION + 1)
    assert Track(song, None, analysed(song, 1)).structure.grid.bpm == pytest.approx(50)
    write("a.frag", SHADER)
    show = write("s.toml", "grid = { bpm = 140, first_downbeat = 1 }\n" + cue("bar 1", "a"))
    moment, _ = Track(show, None, analysed(song, 1)).listen(load(show).repertoire(), 1)
    assert (moment.number("bpm"), moment.number("beat")) == (pytest.approx(140), 0)
