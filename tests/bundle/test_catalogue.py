import numpy as np
import pytest
from PIL import Image

from tests.bundle.bench import EFFECTS, TRANSITIONS
from tests.running import flat, vj, write
from tests.sounds import groove, save
from vj.export.catalogue import Audition, moments
from vj.export.catalogue_sheet import CELL
from vj.files.config import load_config
from vj.files.places import user_folder
from vj.model.grid import Grid
from vj.model.section import Section
from vj.model.show import Show
from vj.model.structure import Structure


def cells_of(colour, path="sheet.png"):
    return (np.asarray(Image.open(path)) == colour).all(2).sum() / (CELL[0] * CELL[1])


def test_the_list_names_the_effects_and_transitions_with_the_users_own():
    write(user_folder() / "shaders" / "effects" / "smear.fs", "")
    lines = dict(line.split(": ") for line in vj("scenes").stdout.splitlines() if "s: " in line)
    assert set(lines["Effects"].split(", ")) == {"smear", *(path.stem for path in EFFECTS)}
    assert set(lines["Transitions"].split(", ")) == {path.stem for path in TRANSITIONS}


def test_a_sheet_shows_each_scene_three_times_and_leaves_out_a_broken_one():
    (
        flat("red.frag", 200),
        flat("Имя\n" + "long " * 40 + ".frag", 0, 200),
        write("bad.frag", "void main() { x; }"),
    )
    arguments = (
        "scenes",
        save("a.wav", groove(125, 3)),
        "--sheet",
        "sheet.png",
        "--scene",
        "bad",
        "--scene",
        ".",
    )
    done = vj(*arguments)
    assert (done.returncode, "bad.frag:1" in done.stderr, "2 scenes" in done.stdout) == (0, True, True)
    assert cells_of([200, 0, 0]) == cells_of([0, 200, 0]) == 3
    assert "--force" in vj(*arguments).stderr


def test_a_sheet_of_a_show_has_the_shows_scenes():
    flat("blue.frag", 0, 0, 200), write("sheet.png", "old")
    show = write("a.show.toml", "[[cue]]\nat = 0\nscene = 'blue'")
    assert vj("scenes", show, "--sheet", "sheet.png", "--force").returncode == 0
    assert cells_of([0, 0, 200]) == 3


def test_with_no_scene_that_works_there_is_no_sheet(home):
    show = write("a.show.toml", "")
    done = vj("scenes", show, "--sheet", "sheet.png", "--scene", write("bad.toml", "shader = 'absent'"))
    assert (done.returncode, (home / "sheet.png").exists()) == (1, False)


def test_the_moments_lie_in_the_longest_breakdown_build_and_drop():
    kinds = {0: "intro", 10: "drop", 20: "breakdown", 40: "build", 60: "drop", 100: "breakdown"}
    structure = Structure(104, Grid.steady(120, 0), tuple(map(Section, kinds, kinds.values(), strict=True)))
    assert [structure.section_at(each).start for each in moments(structure)] == [20, 40, 60]


@pytest.mark.parametrize("noise", [-1e-6, 1e-6])
def test_of_two_builds_of_one_length_the_first_is_shown(noise):
    kinds = {0: "build", 16: "drop", 32: "build", 48 + noise: "drop"}
    structure = Structure(104, Grid.steady(120, 0), tuple(map(Section, kinds, kinds.values(), strict=True)))
    assert moments(structure)[1] < 17


@pytest.mark.parametrize("duration", [0.01, 1, 300])
def test_a_track_with_no_sections_still_has_three_moments(duration):
    assert [0 <= each <= duration for each in moments(Structure(duration))] == [True] * 3


def test_feedback_has_run_for_a_few_seconds_however_late_the_moment(renderer):
    code = (
        "uniform sampler2D previous; out vec4 c; void main() { c = texture(previous, vec2(0)) + 0.5 / 255; }"
    )
    (entry,) = Audition(renderer, Show(), load_config()).entries([write("count.frag", code)])
    assert [each.getpixel((0, 0))[0] for each in entry.pictures] == pytest.approx([120] * 3, abs=1)
