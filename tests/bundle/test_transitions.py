import numpy as np
import pytest

from tests.bundle.bench import TALL, TRANSITIONS, USUAL, WIDE, differ, draw, load
from tests.running import flat, write
from vj.model.plan import Draw, FramePlan, LayerPlan, Mix

WAVES = "out vec4 c; void main() {{ c = vec4(0.5 + 0.5 * sin(gl_FragCoord.xyx * vec3({})), 1); }}"


@pytest.fixture(params=TRANSITIONS, ids=lambda path: path.stem)
def between(request, floats, silence):
    """Draws the transition between two shaders. With no progress, the two themselves."""

    def between(shaders, progresses=None, size=USUAL):
        plans = [silence.plan(load(shader), 1) for shader in shaders]
        if progresses is not None:
            ends, shader = [plan.layers[0].picture for plan in plans], load(request.param).stages[0].shader
            mixes = (Mix(*ends, Draw(shader, {"progress": (each,)})) for each in progresses)
            plans = [FramePlan((LayerPlan(1, mix),)) for mix in mixes]
        return np.array([draw(floats, plan, size) for plan in plans])

    return between


@pytest.mark.parametrize("size", [USUAL, TALL, WIDE, (95, 53)], ids=["16:9", "9:16", "32:9", "odd"])
def test_it_is_exactly_the_old_picture_at_0_and_the_new_at_1_and_leaves_both_gently(between, size):
    shaders = write("a.frag", WAVES.format("0.2, 0.3, 0.1")), write("b.frag", WAVES.format("0.3, 0.1, 0.25"))
    old, new = between(shaders, size=size)
    first, second, middle, last_but_one, last = between(shaders, (0, 0.002, 0.5, 0.998, 1), size)
    # A GPU's filtering rounds the odd pixel the other way.
    assert abs(np.array([first - old, last - new])).sum() <= 4
    assert max(abs(second - old).mean(), abs(last_but_one - new).mean()) < 1
    assert differ(middle, old)
    assert differ(middle, new)


@pytest.mark.parametrize("old", [0, 200], ids=["from black", "between equals"])
def test_it_neither_jumps_nor_flashes(between, old):
    """No ninth of the picture does more than darken once and come back, or outshines both pictures."""
    frames = between((flat("a.frag", old, old, old), flat("b.frag", 200, 200, 200)), np.linspace(0, 1, 61))
    steps = abs(np.diff(frames.reshape(61, 3, 18, 3, 32, 3).mean((2, 4, 5)), axis=0))
    assert steps.max() < 40
    assert steps.sum(0).max() < 300
    assert frames.max() <= 200
