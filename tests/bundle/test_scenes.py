from functools import cache
from itertools import combinations, product

import pytest

from tests.bundle.bench import LATE, SCENES, TALL, WIDE, differ, draw, load, shows_something, turned
from vj.export.catalogue import Audition, moments
from vj.files.config import load_config
from vj.model.address import PALETTES
from vj.model.show import Show

SHARED_ORDER = ("speed", "scale", "shape", "detail", "hue", "glow", "reaction")
FOUNDING = ("quasicrystal", "thumper")
"""These have their own names for scale, shape and detail."""


@pytest.fixture(params=SCENES, ids=lambda path: path.stem)
def scene(request):
    return load(request.param)


def test_it_has_tags_an_energy_and_eight_knobs_in_the_shared_order(scene):
    places = (0, 4, 5, 6) if scene.name in FOUNDING else range(7)
    assert len(set(scene.knobs)) == 8
    assert [scene.knobs[place] for place in places] == [SHARED_ORDER[place] for place in places]
    assert scene.tags
    assert "\nenergy = " in scene.path.read_text()


@pytest.mark.parametrize("position", [3.1, LATE], ids=["at first", "four hours in"])
def test_it_moves_in_silence(floats, silence, scene, position):
    now, later = (draw(floats, silence.plan(scene, at)) for at in (position, position + 0.6))
    assert shows_something(now)
    assert differ(now, later)


def test_it_answers_the_music(floats, music, scene):
    """Against silence on the same grid, so that following the beat alone is not enough."""
    mute = Audition(floats, Show(grid=music.structure.grid), load_config(), music.lead)
    for position in moments(music.structure):
        picture = draw(floats, music.plan(scene, position))
        assert shows_something(picture), position
        assert differ(picture, draw(floats, mute.plan(scene, position))), position


@pytest.mark.parametrize("size", [TALL, WIDE], ids=["9:16", "32:9"])
def test_it_fills_other_shapes(floats, music, scene, size):
    assert shows_something(draw(floats, music.plan(scene, moments(music.structure)[-1]), size))


def test_each_knob_changes_the_picture_in_both_halves_of_its_travel_and_never_blanks_it(floats, music, scene):
    positions = moments(music.structure)[::-1]

    @cache
    def picture(knob, share, position):
        return draw(floats, music.plan(turned(scene, knob, share), position))

    for knob, end in product(scene.knobs, (0, 1)):
        assert shows_something(picture(knob, end, positions[0])), (knob, end)
        middle = 1 - end if scene.controls[knob].kind == "switch" else 0.43
        assert any(differ(picture(knob, end, at), picture(knob, middle, at)) for at in positions), (knob, end)


@pytest.mark.parametrize("end", [0, 1])
def test_all_knobs_at_one_end_leave_nothing_undefined(floats, music, silence, scene, end):
    for knob in scene.knobs:
        scene = turned(scene, knob, end)
    assert draw(floats, music.plan(scene, moments(music.structure)[1])).any()
    assert draw(floats, silence.plan(scene, LATE)).any()


def test_each_master_palette_recolours_it(floats, music, scene):
    drop = moments(music.structure)[-1]
    plans = {name: music.plan(scene, drop, [("master/palette", name)]) for name in PALETTES}
    pictures = {name: draw(floats, plan) for name, plan in plans.items()}
    # One palette may be close to the scene's own colours.
    assert all(differ(pictures[one], pictures[other]) for one, other in combinations(PALETTES[1:], 2))
    assert all(map(shows_something, pictures.values()))
