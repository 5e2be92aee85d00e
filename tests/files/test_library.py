import tomllib
from pathlib import Path

import pytest

from tests.running import write
from tests.shows import SHADER, cue, load
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.places import user_folder
from vj.files.request import Request
from vj.files.venue import save_venue, venue_path
from vj.glsl.dialects import lower
from vj.model.problem import Failure


def settle(library):
    return any([library.refresh(), library.refresh()])


def sizes(library):
    return [scene.controls["size"].default for scene in library.repertoire().scenes.values()]


def test_nothing_is_loaded_again_until_it_is_saved():
    library = load(scenes=[str(write("a.frag", SHADER))])
    assert not settle(library)


def test_a_broken_edit_keeps_the_last_good_scene_and_is_told_once(caplog):
    library = load(scenes=[str(write("a.frag", SHADER))])
    write("a.frag", SHADER.replace("= 2 [", "= 22 ["))
    assert not settle(library)
    assert not settle(library)
    assert sizes(library) == [2]
    assert caplog.text.count("a.frag:3: error") == 1
    write("a.frag", SHADER.replace("= 2 [", "= 3 ["))
    assert settle(library)
    assert sizes(library) == [3]


def test_an_include_that_was_missing_is_noticed_when_it_appears():
    library = load(scenes=[str(write("a.frag", SHADER))])
    write("a.frag", '#include "late.glsl"')
    assert not settle(library)
    write("late.glsl", SHADER.replace("= 2 [", "= 4 ["))
    assert settle(library)
    assert sizes(library) == [4]


def test_a_show_that_named_a_broken_scene_comes_in_when_the_scene_is_mended():
    write("a.frag", SHADER)
    write("parts/b.frag", "uniform float size; // = 9 [0, 1]")
    show = write("night.show.toml", cue(0, "a"))
    library = load(show)
    write(show, cue(0, "a") + cue(4, "parts/b"))
    assert not settle(library)
    write("parts/b.frag", SHADER)
    assert settle(library)
    assert len(library.repertoire().shows[show].cues) == 2


def test_one_broken_scene_in_the_users_folder_does_not_stop_the_rest(caplog):
    broken = write(user_folder() / "scenes" / "mine.toml", "shader = 'absent'")
    repertoire = load().repertoire()
    assert broken not in repertoire.scenes
    assert "thumper" in [scene.name for scene in repertoire.scenes.values()]
    assert "mine.toml:1: error" in caplog.text


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("sise=3", "did you mean 'size'"),
        ("size=big", "not a number"),
        ("size", "ADDRESS=VALUE"),
        ("size=inf", "finite"),
    ],
)
def test_a_wrong_setting_is_refused(flag, message):
    with pytest.raises(Failure, match=message):
        load(scenes=[str(write("a.frag", SHADER))], settings=[flag])


def test_a_typo_in_a_playing_shows_track_keeps_the_show(caplog):
    write("a.frag", SHADER), write("song.flac", "")
    library = load(write("night.show.toml", "track = 'song.flac'\n" + cue(0, "a")))
    write("night.show.toml", "track = 'sog.flac'\n" + cue(0, "a"))
    assert not settle(library)
    assert "night.show.toml: error: track: no such file" in caplog.text


def test_a_large_pool_is_read_after_the_start_and_a_folder_with_nothing_good_is_refused():
    for number in range(100):
        write(f"pool/{number}.frag", SHADER)
    library = load(scenes=["pool"])
    assert len(sizes(library)) < 50
    assert any(list(library.complete()))
    assert len(sizes(library)) == 100
    write("pool/99.frag", SHADER.replace("= 2 [", "= 3 ["))
    assert any(settle(library) for _ in range(3))
    write("bad/a.frag", '#include "absent.glsl"')
    with pytest.raises(Failure, match="no scene in bad works"):
        load(scenes=["bad"])


def test_a_users_own_include_does_not_change_the_bundled_scenes():
    before = load(scenes=["galaxy"]).repertoire().scenes
    write(".config/vj/shaders/lib/noise.glsl", "float mine;")
    assert load(scenes=["galaxy"]).repertoire().scenes == before


def test_bundled_shaders_come_the_same_from_the_cache_and_from_a_damaged_one():
    fresh, cached = (load(scenes=["marquee"]).repertoire() for _ in range(2))
    kept = list(Path(".cache/vj/shaders").iterdir())
    for file in kept:
        file.write_bytes(file.read_bytes()[:-9] + bytes(9))
    assert len(kept) > 1
    assert fresh == cached == load(scenes=["marquee"]).repertoire()


def test_a_scene_of_a_pool_that_lacked_an_include_at_the_start_comes_in_with_it():
    write("pool/a.frag", SHADER), write("pool/b.frag", '#include "late.inc"')
    library = load(scenes=["pool"])
    write("pool/late.inc", SHADER.replace("= 2 [", "= 4 ["))
    assert settle(library)
    assert sizes(library) == [2, 4]


def test_a_save_that_comes_while_the_last_one_is_being_loaded_is_not_missed():
    def lower_slowly(path, reading):
        shader = lower(path, reading)
        library.lower = None
        write(path, SHADER.replace("= 2 [", "= 4.0 ["))
        return shader

    library = load(scenes=[str(write("a.frag", SHADER))])
    library.lower = lower_slowly
    write("a.frag", SHADER.replace("= 2 [", "= 3 ["))
    assert (settle(library), sizes(library)) == (True, [3])
    assert (settle(library), sizes(library)) == (True, [4])


def test_a_transition_is_compiled_before_it_is_used_unless_it_came_with_vj_and_is_there_at_the_start():
    write("mine.glsl", "vec4 transition(vec2 p) { return getToColor(p); }")
    config, compiled = load_config(write("c.toml", "autopilot.transitions = ['iris', 'mine']")), []
    library = Library(Request(scenes=["silk"]), config, lambda scene: compiled.append(scene.name))
    library.open_show(write("night.show.toml", cue(1, "silk", transition="'zoom'")))
    assert {"iris", "mine", "zoom"} & set(compiled) == {"mine", "zoom"}


def test_a_name_finds_its_file_whatever_the_case_of_the_suffix():
    write("Logo.FRAG", SHADER)
    assert sizes(load(scenes=["Logo"])) == [2]


def test_a_format_in_quotes_is_not_taken_for_a_newer_one():
    with pytest.raises(Failure, match=r":1: error: format: .*with no quotes"):
        load(write("night.show.toml", "format = '1'"))


def test_a_save_goes_through_a_link_and_leaves_it_one():
    user_folder().mkdir(parents=True)
    venue_path().symlink_to(write("dotfiles/venue.toml", "[output]\nflip = 'both'\n").absolute())
    save_venue({("output", "fit"): "fill"})
    assert venue_path().is_symlink()
    assert tomllib.loads(Path("dotfiles/venue.toml").read_text()) == {
        "output": {"flip": "both", "fit": "fill"}
    }
