from dataclasses import replace

import pytest

from tests.bundle.bench import EFFECTS, LATE, TALL, USUAL, WIDE, differ, draw, load, shows_something, turned
from tests.running import flat, write
from vj.export.catalogue import moments
from vj.model.plan import FramePlan

BLOBS = """
uniform vec2 resolution; uniform float time; out vec4 colour;
void main() {
    vec2 p = (2.0 * gl_FragCoord.xy - resolution) / min(resolution.x, resolution.y) + 0.3 * sin(time);
    vec3 waves = sin(5.0 * p.x + vec3(0, 1, 2) + 2.0 * sin(3.0 * p.y)) * sin(4.0 * p.y + vec3(1, 0.5, 0));
    colour = vec4(smoothstep(0.0, 0.6, waves) * 0.9, ALPHA);
}
"""


def scene_with(effect=None, alpha=None):
    """Smooth blobs with no symmetry, which are opaque unless given an alpha."""
    shader = write(f"blobs{alpha}.frag", BLOBS.replace("ALPHA", str(alpha or 0)))
    effects = [effect.stem] if effect else []
    lines = f"shader = '{shader.name}'\neffects = {effects}\nalpha = {str(alpha is not None).lower()}"
    return load(write(f"{effects}{alpha}.toml", lines))


@pytest.fixture(params=EFFECTS, ids=lambda path: path.stem)
def effect(request):
    return request.param


@pytest.mark.parametrize("size", [USUAL, TALL, WIDE], ids=["16:9", "9:16", "32:9"])
def test_it_changes_the_picture_and_keeps_one(floats, music, silence, effect, size):
    drop = moments(music.structure)[-1]
    wet, dry = (draw(floats, music.plan(scene_with(each), drop), size) for each in (effect, None))
    assert differ(wet, dry)
    assert shows_something(wet)
    assert shows_something(draw(floats, silence.plan(scene_with(effect), LATE), size))


def test_each_parameter_changes_the_picture_and_never_blanks_it(floats, music, effect):
    scene, (_, build, drop) = scene_with(effect), moments(music.structure)
    for key in (key for key in scene.controls if "/param/" in key):
        low, middle, high = (
            [
                draw(floats, music.plan(turned(scene, key, share), at), (384, 216))
                for at in (drop - 0.03, build + 0.1)
            ]
            for share in (0, 0.43, 1)
        )
        assert any(map(differ, low, middle, strict=True)) or any(map(differ, middle, high, strict=True)), key
        assert any(map(shows_something, low)), key
        assert any(map(shows_something, high)), key


def test_it_looks_the_same_at_three_times_the_size(floats, music, effect):
    plan = music.plan(scene_with(effect), moments(music.structure)[-1])
    small, large = (
        draw(floats, plan, (32 * scale, 18 * scale)).reshape(18, scale, 32, scale, 3).mean((1, 3))
        for scale in (12, 36)
    )
    assert abs(small - large).mean() < 3


def test_what_is_transparent_stays_so_and_what_is_opaque_too(floats, music, effect):
    drop = moments(music.structure)[-1]
    (ground,) = music.plan(load(flat("ground.frag", 0, 90, 200)), drop).layers
    clear, solid = (music.plan(scene_with(effect, alpha), drop) for alpha in (0, 1))
    over = [draw(floats, FramePlan((ground, replace(each.layers[0], number=2)))) for each in (clear, solid)]
    assert (over[0] == [0, 90, 200]).all()
    assert abs(over[1] - draw(floats, solid)).max() <= 1


def test_the_strobe_flashes_once_on_each_beat(floats, silence):
    """Silence is at 120 BPM."""
    scene = scene_with(next(path for path in EFFECTS if path.stem == "strobe"))
    levels = [draw(floats, silence.plan(scene, frame / 30 + 0.001)).mean() for frame in range(60)]
    assert [frame for frame in range(1, 60) if levels[frame] > 2 * levels[frame - 1]] == [15, 30, 45]
