"""Saving what was edited never costs anyone their work."""

import shutil
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.running import write
from tests.shows import SHADER, cue, load
from vj.engine.editor import Editor
from vj.files.edits import cues, rack
from vj.files.places import BUNDLE, unsaved_folder, user_folder
from vj.model.position import Position
from vj.model.problem import Failure

MOVE = partial(cues.move, mark=(Position(1), 1), to=Position(2))


def editor_of(library):
    """Its jobs run at once."""
    return Editor(SimpleNamespace(submit=lambda job: job(library)))


@pytest.fixture
def night():
    write("a.frag", SHADER)
    return write("night.show.toml", cue(1, "a"))


def test_a_show_that_was_also_edited_elsewhere_is_saved_beside_it(night):
    editor = editor_of(load(night))
    editor.edit(night, True, MOVE)
    write(night, cue(9, "a"))
    editor.save_show(night)
    assert (night.read_text(), "0:02" in Path("night-2.show.toml").read_text()) == (cue(9, "a"), True)


def test_edits_that_came_back_after_a_crash_are_unsaved_and_outlast_the_next_edit(night):
    (library := load(night)).revise(night, cue(1, "a") + cue(7, "a"), True)
    editor = editor_of(library)
    assert editor.is_changed(night)
    editor.save_show(night, MOVE)
    assert [each.at for each in load(night).repertoire().show(night).cues] == [Position(2), Position(7)]


def test_a_saved_show_follows_its_file_again_and_undo_does_not_go_back_past_that(night):
    editor = editor_of(library := load(night))
    editor.edit(night, True, MOVE)
    editor.save_show(night)
    write(night, cue(9, "a"))
    assert [library.refresh() for _ in range(2)] == [False, True]
    editor.undo()
    assert library.repertoire().show(night).cues[0].at == Position(9)


def test_an_edit_that_does_not_load_changes_nothing(night):
    editor = editor_of(library := load(night))
    with pytest.raises(Failure, match="no effect"):
        editor.edit(night, True, partial(rack.add_effect, shader=Path("a.frag").absolute(), folder=Path()))
    assert not any((editor.is_changed(night), editor.done, library.repertoire().show(night).master.stages))


def test_a_bundled_scene_is_saved_in_the_users_folder_and_never_over_another():
    aurora, launched = BUNDLE / "scenes/aurora.toml", []
    editor, before = editor_of(library := load(scenes=["aurora"])), aurora.read_text()
    editor.save_scene(aurora, "aurora", {"glow": 0.125}, launched.append)
    assert launched == [Path(".config/vj/scenes/aurora.toml").absolute()]
    assert library.repertoire().scenes[launched[0]].controls["glow"].default == 0.125
    for name, cause in (
        ("aurora", "it exists"),
        ("../up", "cannot be"),
        ("", "cannot be"),
        ("a.show", "cannot be"),
    ):
        with pytest.raises(Failure, match=cause):
            editor.save_scene(aurora, name, {}, launched.append)
    assert aurora.read_text() == before


def test_with_nowhere_to_keep_a_spare_an_edit_can_still_be_undone_and_saved(night, caplog):
    write(unsaved_folder(), "a file in the folder's way")
    editor = editor_of(load(night))
    editor.edit(night, True, MOVE)
    assert ("cannot save it" in caplog.text, len(editor.done), editor.unsaved()) == (True, 1, [])
    editor.save_show(night)
    assert "0:02" in night.read_text()


def test_a_show_whose_stick_was_pulled_is_saved_in_the_users_folder():
    write("a.frag", SHADER)
    night = write("stick/night.show.toml", cue(1, "../a.frag"))
    editor = editor_of(load(night))
    editor.edit(night, True, MOVE)
    shutil.rmtree("stick")
    write("stick", "now nothing can be written there")
    editor.save_show(night)
    (saved,) = user_folder().glob("*.show.toml")
    assert load(saved).repertoire().show(saved).cues[0].at == Position(2)
