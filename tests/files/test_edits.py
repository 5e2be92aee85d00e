"""Edits to files as people write them: they load as meant, and the comments stay."""

import re
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.running import write
from tests.shows import SHADER, load
from vj.files.edits import cues, edited, rack
from vj.files.edits.moving import move_file
from vj.files.places import BUNDLE
from vj.model.grid import Grid
from vj.model.position import Position
from vj.model.scene import Modulation
from vj.model.show import Cue, Transition

SHOWS = {
    "tables": """# Top.
[grid]   # Pinned.
beats = [0, 0.5, 1.1]

# One.
[[cue]]
at = "bar 1"
scene = "a"
# Inside.
[cue.set]
size = 3

  # Two.
[[cue]]
at = "Bar 2"
scene = "b"
# The end.
""",
    "inline": '# Top.\ncue = [\n  { at = "bar 1", scene = "a" },\n  { at = "bar 2", scene = "b" },\n]\n',
}
EFFECTS = {
    "names": 'shader = "a"  # Mine.\neffects = ["mirror", { shader = "trails", mix = 0.5 }]\n'
    "[params]\n# Big.\nsize = 4\n",
    "tables": 'shader = "a"  # Mine.\n[params]\n# Big.\nsize = 4\n[[effects]]\nshader = "mirror"  # Twice.\n'
    '[[effects]]\nshader = "trails"\nmix = 0.5\n',
}


@pytest.fixture(autouse=True)
def _shaders(home):
    for name in "abc":
        write(f"{name}.frag", SHADER)


def comments(text):
    return sorted(re.findall("#.*", text))


def show_of(text):
    path = write("night.show.toml", text)
    return load(path).repertoire().show(path)


def scene_of(text, name="look.toml"):
    path = write(name, text)
    return load(scenes=[str(path)]).repertoire().scenes[path]


@pytest.mark.parametrize("form", SHOWS)
@given(st.lists(st.tuples(st.sampled_from(["add", "move", "delete"]), st.integers(1, 4), st.integers(1, 4))))
def test_any_run_of_edits_gives_the_cues_of_a_plain_table_and_keeps_every_comment(form, steps):
    text, expected = SHOWS[form], {1: "a", 2: "b"}
    for what, bar, other in steps[:8]:
        at = Position(bar, "bar")
        if what == "add":
            text = edited(
                text, partial(cues.add, cues=[Cue(at, 1, Path("c.frag").absolute())], folder=Path())
            )
            expected[bar] = "c"
        elif what == "delete":
            text = edited(text, partial(cues.delete, mark=(at, 1)))
            expected.pop(bar, None)
        elif bar in expected and other not in expected:
            text = edited(text, partial(cues.move, mark=(at, 1), to=Position(other, "bar")))
            expected[other] = expected.pop(bar)
    show = show_of(edited(text, partial(cues.pin, grid=Grid.steady(126, 0.25))))
    assert {cue.at.value: cue.scene.stem for cue in show.cues if cue.scene} == expected
    assert show.grid == Grid.steady(126, 0.25)
    assert comments(Path("night.show.toml").read_text()) == comments(SHOWS[form])


@pytest.mark.parametrize("form", SHOWS)
def test_a_transition_and_a_pool_are_written_where_they_belong(form):
    iris = Transition(BUNDLE / "shaders/transitions/iris.frag", 2, True)
    pool = [Path(f"{name}.frag").absolute() for name in "cb"]
    show = show_of(
        edited(
            SHOWS[form],
            partial(cues.set_transition, mark=(Position(1, "bar"), 1), transition=iris, folder=Path()),
            partial(cues.set_pool, scenes=pool, folder=Path()),
        )
    )
    assert (show.cues[0].transition, list(show.pool)) == (iris, pool)


@pytest.mark.parametrize("form", SHOWS)
def test_scenes_keep_their_numbers_when_their_cues_are_deleted_or_replaced(form):
    first = Position(1, "bar")
    replacing = partial(cues.add, cues=[Cue(first, 1, Path("c.frag").absolute())], folder=Path())
    for edit, pool in ((partial(cues.delete, mark=(first, 1)), "ab"), (replacing, "abc")):
        text = edited(SHOWS[form], partial(cues.keeping_pool, edit=edit))
        assert "".join(path.stem for path in show_of(text).own_pool) == pool
        assert comments(text) == comments(SHOWS[form])
    moving = partial(cues.move, mark=(first, 1), to=Position(9, "bar"))
    assert "scenes" not in edited(SHOWS[form], partial(cues.keeping_pool, edit=moving))


@pytest.mark.parametrize("form", ["media = %s", 'shader = "pictured"\nparams.words = %s'])
def test_a_text_is_retyped_in_the_same_font(form):
    write("pictured.frag", "uniform sampler2D words;\n" + SHADER)
    text = form % '{ text = "old", font = "DejaVuSans" }'
    (key,) = scene_of(text).stages[0].images
    new = scene_of(edited(text, partial(rack.set_text, key=key, words='DJ "Имя"'))).stages[0].images[key]
    assert (new.words, new.font) == ('DJ "Имя"', "DejaVuSans")


@pytest.mark.parametrize("form", EFFECTS)
def test_effects_are_added_ordered_tuned_and_removed(form):
    text = edited(
        EFFECTS[form],
        partial(rack.add_effect, shader=BUNDLE / "shaders/effects/trails.frag", folder=Path()),
        partial(rack.add_effect, shader=BUNDLE / "shaders/effects/kaleidoscope.frag", folder=Path()),
        partial(rack.move_effect, name="mirror", by=1),
        partial(rack.modulate, key="effect/trails/mix", modulation=Modulation("bass", -0.5)),
        partial(rack.modulate, key="size", modulation=Modulation("sine", 2, 8)),
        partial(rack.modulate, key="tint", modulation=Modulation("mid", 1)),
        partial(rack.set_values, values={"tint": [0, 1, 0], "mode": "rings"}),
        partial(rack.set_values, values={"effect/kaleidoscope/param/wedges": 9}),
        partial(rack.modulate, key="tint", modulation=None),
    )
    scene = scene_of(text)
    assert [stage.effect for stage in scene.stages] == ["", "trails", "mirror", "trails2", "kaleidoscope"]
    assert scene.modulations == {
        "effect/trails/mix": Modulation("bass", -0.5),
        "size": Modulation("sine", 2, 8),
    }
    keys = "effect/trails/mix", "size", "tint/y", "mode", "effect/kaleidoscope/param/wedges"
    assert [scene.controls[key].default for key in keys] == [0.5, 4, 1, 2, 9]
    assert comments(text) == comments(EFFECTS[form])
    for name in ("trails", "mirror", "trails2", "kaleidoscope"):
        text = edited(text, partial(rack.remove_effect, name=name))
    assert len(scene_of(text).stages) == 1


def test_a_scene_that_is_saved_in_another_folder_names_the_same_files():
    Image.new("RGB", (2, 2)).save("logo.png")
    write("pictured.frag", "uniform sampler2D mark, words;\n" + SHADER)
    write("mine.frag", "uniform sampler2D source;")
    text = 'shader = "pictured"\neffects = ["mine", "trails"]\n'
    text += '[params]\nmark = "logo.png"\nwords = { text = "a.png" }'
    moved = edited(text, partial(move_file, old=Path.cwd(), new=Path("far/away").absolute()))
    here, there = scene_of(text), scene_of(moved, "far/away/look.toml")
    assert [stage.shader.path for stage in there.stages] == [stage.shader.path for stage in here.stages]
    assert there.stages[0].images["mark"] == here.stages[0].images["mark"]
    assert '"trails"' in moved
    assert '"a.png"' in moved


def test_a_moved_ramp_keeps_its_length():
    text = '[[cue]]\nat = "bar 9"\nset = { size = 1 }\nramp = { until = "bar 17" }\n'
    moved = edited(text, partial(cues.move, mark=(Position(9, "bar"), None), to=Position(21, "bar")))
    assert moved == text.replace("bar 9", "bar 21").replace("bar 17", "bar 29")


def test_a_cue_takes_the_place_of_a_scene_that_was_set_by_address():
    text = '[[cue]]\nat = 4\nset = { "layer/2/scene" = "a" }\n'
    added = partial(cues.add, cues=[Cue(Position(4), 2, Path("b.frag").absolute())], folder=Path.cwd())
    assert edited(text, added) == text.replace('"a"', '"b"')


def test_a_click_on_an_effect_that_was_just_removed_does_nothing():
    text = 'shader = "a"\neffects = ["mirror"]\n'
    late = (
        partial(rack.move_effect, name="trails", by=1),
        partial(rack.modulate, key="effect/trails/mix", modulation=Modulation("bass", 1)),
    )
    assert edited(text, *late) == text
