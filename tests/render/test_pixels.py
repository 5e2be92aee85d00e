from dataclasses import replace

import numpy as np
import pytest

from tests.running import flat, probe, read_probe, write
from tests.shows import Rehearsal, cue
from tests.sounds import RATE, save, tone
from vj.files.places import BUNDLE
from vj.model.problem import Failure

GENERATORS = BUNDLE / "shaders" / "generators"


@pytest.mark.parametrize(
    ("order", "width", "speed", "scale", "time"),
    [
        (7, 157, 1, 7, 0),
        (7, 157, 1, 7, 64.5),
        (1, 10, -8, 0.5, 3),
        (16, 400, 8, 16, 100),
        (5, 60, 2.5, 3, 1000),
    ],
)
def test_the_quasicrystal_is_its_formula(still, order, width, speed, scale, time):
    y, x = (np.mgrid[179:-1:-1, 0:320] + 0.5 - np.array([90, 160])[:, None, None]) * width / 320
    angles = np.arange(order) * np.pi / order
    z = sum(np.cos(x * np.cos(angle) + y * np.sin(angle) + speed * time) for angle in angles)
    grey = 255 * abs((scale * z / order + 1) % 2 - 1)
    settings = [f"order={order}", f"width={width}", f"speed={speed}", f"scale={scale}"]
    picture = still(GENERATORS / "quasicrystal.frag", time, settings, size=(320, 180))
    assert abs(picture - grey[..., None]).max() <= 2


def test_a_fractional_order_morphs_smoothly(still):
    below, at, above, far = (
        still(GENERATORS / "quasicrystal.frag", 1, [f"order={order}", "width=30"])
        for order in (6.999, 7, 7.001, 7.5)
    )
    assert max(abs(below - at).max(), abs(above - at).max()) < 12 < abs(far - at).mean()


def test_thumper_repeats_with_its_period(still):
    first, again, other = (still(GENERATORS / "thumper.frag", time) for time in (3.25, 63.25, 13.25))
    assert (first == again).all()
    assert abs(first - other).mean() > 20


def test_thumper_at_rest_is_white_bars_round_black_squares(still):
    picture = still(GENERATORS / "thumper.frag", 5, ["melt=0", "bounce=0", "squash=0"], size=(20, 20))
    odd = np.arange(20) % 2
    assert (picture[::-1, :, 0] == 255 * np.maximum(odd[:, None], odd)).all()


def test_the_origin_is_bottom_left_and_colours_are_written_as_they_are(still):
    shader = write("a.frag", "out vec4 c; void main() { c = vec4(floor(gl_FragCoord.xy), 51, 0) / 255.0; }")
    picture = still(shader)
    assert (picture[-1, 0].tolist(), picture[0, -1].tolist()) == ([0, 0, 51], [63, 35, 51])


def test_every_type_of_uniform_arrives(still):
    declare = """uniform float u_time, bpm, bar_phase;
uniform vec2 mouse;
uniform int count;  // = 3 [0, 9]
uniform bool on;    // = false
uniform vec4 v;     // = (1, 2, 3, 4)"""
    shader = probe(
        "a.frag", "u_time", "bpm", "bar_phase", "mouse.x", "count", "on", "v.y * v.w", declare=declare
    )
    picture = still(shader, 64.5, ["mouse/x=0.25", "count=4.7", "on=true", "v/w=0.5"])
    assert read_probe(picture[0]) == [64.5, 120, 0.25, 16, 5, 1, 1]


def test_the_spectrum_and_the_waveform_are_those_of_the_position(still):
    band = float(np.log(1000 / 30) / np.log(16_000 / 30))
    samples = [f"texelFetch(waveform, ivec2({512 + offset}, 0), 0).r" for offset in (0, 12, 36)]
    levels = [f"texture(spectrum, vec2({x}, 0.5)).r" for x in (band, 0.2)]
    shader = probe("a.frag", *samples, *levels, declare="uniform sampler2D spectrum, waveform;")
    track = save("a.wav", np.r_[np.zeros(RATE), tone(1000, 2)])
    assert read_probe(still(shader, 2, entry=track)[0])[:5] == pytest.approx(
        [0, 0.5, -0.5, 0.95, 0], abs=0.051
    )
    assert read_probe(still(shader, 0.5, entry=track)[0])[:5] == [0] * 5


@pytest.mark.parametrize(
    "transition", [path.stem for path in sorted((BUNDLE / "shaders" / "transitions").iterdir())]
)
def test_a_transition_runs_from_exactly_the_old_picture_to_exactly_the_new(still, transition):
    flat("a.frag", 200), flat("b.frag", 0, 100)
    show = write("s.toml", cue(0, "a") + cue(2, "b", transition=f"'{transition}'"))
    assert (still(at=2, entry=show) == [200, 0, 0]).all()
    assert 30 < still(at=2.5, entry=show)[..., 0].mean() < 170
    assert (still(at=3 - 1e-5, entry=show) == [0, 100, 0]).all()


def test_opacity_and_brightness_work_on_the_encoded_values(still):
    flat("a.frag", 200), flat("b.frag", 0, 100)
    picture = still("a", settings=["layer/2/scene=b", "layer/2/opacity=0.25", "master/brightness=0.5"])
    assert abs(picture - [75, 12.5, 0]).max() <= 1


def test_a_launch_in_mid_transition_fades_from_what_was_on_the_screen(renderer):
    flat("a.frag", 200), flat("b.frag", 0, 200), flat("c.frag", 0, 0, 200)
    show = Rehearsal(cue(0, "a"), fade=1).do("layer/1/scene", "b").play(0.5)
    renderer.draw(show.plan)
    show.do("layer/1/scene", "c")
    for expected in ([75, 75, 50], [50, 50, 100]):
        assert abs(renderer.draw(show.play(0.25).plan).pixels().astype(int) - expected).max() <= 1


def test_freeze_keeps_the_picture_and_blackout_still_works(renderer):
    flat("a.frag", 200), flat("b.frag", 0, 200)
    show = Rehearsal(cue(0, "a") + cue(1, "b"))
    renderer.draw(show.plan)
    frozen = show.do("master/freeze").play(2).plan
    assert not renderer.draw(replace(frozen, brightness=0)).pixels().any()
    assert (renderer.draw(frozen).pixels() == [200, 0, 0]).all()


def test_a_compile_error_names_the_users_own_file_and_line(still):
    write("part.glsl", "\n\nfloat part() { return oops; }\n")
    shader = write(
        "a.frag", '// note\n#version 330 core\n#include "noise.glsl"\n#include "part.glsl"\nfloat x = nope;'
    )
    with pytest.raises(Failure) as caught:
        still(shader)
    places = {(problem.file.name, problem.line) for problem in caught.value.problems}
    assert places == {("part.glsl", 3), ("a.frag", 5)}


def test_a_shader_of_nothing_but_uniforms_keeps_its_colour(still):
    ink = '/*{"INPUTS": [{"NAME": "ink", "TYPE": "color", "DEFAULT": [0.8, 0.4, 0.2, 0.5]}]}*/\n'
    for name in ("plain", "with_vertex"):
        write(f"{name}.fs", ink + "void main() { gl_FragColor = vec4(ink.rgb * ink.a, 1.0); }")
    write("with_vertex.vs", "void main() { isf_vertShaderInit(); }")
    for name in ("plain.fs", "with_vertex.fs"):
        assert abs(still(name, 0, size=(320, 180)) - (102, 51, 25)).max() <= 1
