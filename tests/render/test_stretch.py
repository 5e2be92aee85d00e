"""The copy to the screen, against the driver's own blit."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from vj.model.media import Pixels

SIZES, SIGNS = st.tuples(st.integers(1, 300), st.integers(1, 300)), st.sampled_from((1, -1))


@given(SIZES, st.none() | SIZES, SIGNS, SIGNS, st.booleans())
@example((3840, 70), None, 1, 1, False)
@example((70, 2160), None, -1, -1, True)
def test_it_is_exact_at_the_same_size_and_smooth_at_any_other(renderer, size, other, across, up, is_cut):
    from vj.render.stretch import stretch
    from vj.render.surfaces import Box, Target

    width, height = other or size
    box = Box(3 + width * (across < 0), 5 + height * (up < 0), across * width, up * height)
    box = box._replace(x=box.x - is_cut * (3 + width // 2))
    picture, screen, seen = Target(size), Target((width + 9, height + 9)), []
    picture.fill(Pixels(size, "rgba", np.random.default_rng(0).bytes(4 * size[0] * size[1])))
    for copy in (stretch, Target.blit):
        screen.clear()
        copy(picture, box)
        seen.append(screen.pixels().astype(int))
    picture.delete(), screen.delete()
    assert seen[0].any()
    assert abs(seen[0] - seen[1]).max() <= (6 if other else 0)
