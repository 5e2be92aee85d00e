import pytest

from tests.bundle.bench import EFFECTS, SCENES, TRANSITIONS, draw, load
from tests.glsl.shaders import lowered, strict
from tests.running import write
from vj.files.places import BUNDLE, SHADER

SHADERS = sorted(path for path in (BUNDLE / "shaders").rglob("*.*") if path.parent.name != "lib")


@pytest.mark.parametrize(("paths", "least"), [(SCENES, 24), (EFFECTS, 12), (TRANSITIONS, 8)])
def test_there_are_enough(paths, least):
    assert len(paths) >= least


def test_every_generator_is_drawn_by_a_scene():
    drawn = {load(path).stages[0].shader.path for path in SCENES}
    assert {path for path in SHADER.within(BUNDLE) if path.parent.name == "generators"} <= drawn


@pytest.mark.parametrize("path", SHADERS, ids=lambda path: path.stem)
def test_it_is_strict_core_glsl(path):
    assert lowered(strict(path)).warnings == ()


@pytest.mark.parametrize(
    "value",
    [
        "zero / zero",
        "max(pow(zero - 1.0, 2.0), 0.0)",
        "clamp(normalize(vec3(zero)).x, 0.0, 1.0)",
        "smoothstep(1.0, zero, 0.5)",
        "zero / zero + texture(previous, vec2(0.5)).r",
    ],
)
def test_these_tests_see_what_is_undefined(floats, silence, value):
    previous = "uniform sampler2D previous;" * ("previous" in value)
    code = (
        f"uniform float bass; {previous} out vec4 c; void main() {{ float zero = bass; c = vec4({value}); }}"
    )
    with pytest.raises(AssertionError, match="undefined"):
        draw(floats, silence.plan(load(write("a.frag", f"#version 330 core\n{code}")), 1))
