from pathlib import Path

import pytest

from tests.running import write
from tests.shows import SHADER, cue, load
from vj.files.config import load_config
from vj.files.places import BUNDLE, SCENE, user_folder
from vj.files.reading import Reading
from vj.files.saving import replacing
from vj.files.scene import load_scene
from vj.model.problem import Failure


@pytest.fixture(autouse=True)
def _shader():
    write("a.frag", SHADER)


def test_a_scene_file_sets_values_knobs_and_modulation():
    text = """shader = "a"
knobs = ["speed", "tint/y"]
[params]
size = { value = 3, by = "bass", amount = 2 }
mode = "rings"
tint = "#0000ff"
"""
    scene = load_scene(write("s.toml", text), Reading())
    assert [control.default for control in scene.controls.values()] == [3, 1, 2, 0, 0, 1]
    assert scene.knobs == ("speed", "tint/y")
    assert scene.modulations["size"].source == "bass"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("enrgy = 1", "2: error: enrgy: unknown key; did you mean 'energy'"),
        ("energy = 3", "2: error: energy: expected less than or equal to 1"),
        ("format = 2", "2: error: format: this vj reads format 1, not 2"),
        ("[params]\n\nsise = 1", "4: .*did you mean 'size'"),
        ("[params]\nsize = nan", "3: .*not a finite number"),
        ("[params]\ntint = 1", "3: .*takes 3 values"),
        ("[params]\nmode = 'ring'", "3: .*did you mean 'rings'"),
        ("[params]\nsize = { by = 'base', amount = 1 }", "3: .*did you mean 'bass'"),
        ("[params]\nsize = { by = 'bass' }", "3: .*both `by` and `amount`"),
        ("[params]\nspeed = { by = 'time', amount = 1 }", "3: .*cannot drive a speed"),
        ("knobs = [\n'size',\n'sped',\n]", "4: .*did you mean 'speed'"),
        ("tags = [\u201ccalm\u201d]", "2: .*straight quotes"),
        ("energy =\xa01", "2: .*plain spaces"),
    ],
)
def test_a_fault_in_a_scene_names_the_line_and_the_cause(text, message):
    with pytest.raises(Failure, match=f"s.toml:{message}"):
        load_scene(write("s.toml", f'shader = "a"\n{text}\n'), Reading())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cue(4, "quasicristal"), "6: .*did you mean 'quasicrystal'"),
        (cue("bar x", "a"), "5: .*no position"),
        (cue(4), "4: .*needs a scene"),
        (cue(4, "a", transition="'fad'"), "7: .*did you mean 'fade'"),
        (cue(4, "a", transition="{ beats = 1, seconds = 1 }"), "7: .*not both"),
        (cue(4, set="{ sise = 1 }"), "6: .*did you mean 'size'"),
        (cue(4, set="{ 'transport/playing' = 0 }"), "6: .*only be played by hand"),
        ("[grid]\nbeats = [2.0, 1.0]", "4: .*must rise"),
    ],
)
def test_a_fault_in_a_show_names_the_line_and_the_cause(text, message):
    with pytest.raises(Failure, match=f"night.show.toml:{message}"):
        load(write("night.show.toml", cue(0, "a") + text))


def test_a_show_saved_by_notepad_is_the_same_show(home):
    text = "track = 'sets\\Bj\xf6rk [live].flac'\n" + cue("1:04.5", "a")
    path = write("night.show.toml", text)
    clean = load(path).repertoire().shows[path]
    for encoding in ("utf-8-sig", "utf-16"):
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        assert load(path).repertoire().shows[path] == clean
    assert clean.track == home / "sets" / "Bj\xf6rk [live].flac"
    path.write_bytes(text.encode("cp1252"))
    with pytest.raises(Failure, match=r"toml:1: .*save the file as UTF-8"):
        load(path)


def test_names_resolve_beside_the_file_then_in_the_users_folder_then_in_the_bundle(home):
    assert SCENE.find("thumper", home) == BUNDLE / "scenes" / "thumper.toml"
    own = write(user_folder() / "scenes" / "thumper.frag", SHADER)
    assert SCENE.find("thumper", home) == own
    assert own in load().repertoire().stock
    beside = write("thumper.toml", "")
    assert SCENE.find("thumper", home) == beside


def test_config_files_overlay_key_by_key():
    write(user_folder() / "config.toml", "[audio]\noutput = 'mine'\noffset_ms = 20")
    audio = load_config(write("venue.toml", "[audio]\noffset_ms = 45")).audio
    assert (audio.output, audio.offset_ms, audio.buffer_ms) == ("mine", 45, 60)


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(home):
    path = write("kept/show.toml", "old")

    def save_half():
        with replacing(path) as file:
            file.write(b"half")
            raise OSError(28, "No space left on device")

    with pytest.raises(Failure, match="No space left"):
        save_half()
    assert [(each.name, each.read_text()) for each in Path("kept").iterdir()] == [("show.toml", "old")]
