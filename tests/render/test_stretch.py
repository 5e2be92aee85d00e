"""The copy of a picture, against the driver's own blit."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from vj.model.media import Pixels

SIZES, SIGNS = st.tuples(st.integers(1, 300), st.integers(1, 300)), st.sampled_from((1, -1))


def blit(picture, box):
    import pyglet.gl as gl

    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, picture._buffer)
    corners = box.x, box.y, box.x + box.width, box.y + box.height
    gl.glBlitFramebuffer(0, 0, *picture.size, *corners, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR)


def rgba(target):
    import pyglet.gl as gl

    target.aim()
    rows = np.empty((*target.size[::-1], 4), np.uint8)
    gl.glReadPixels(0, 0, *target.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rows.ctypes.data)
    return rows.astype(int)


@given(SIZES, st.none() | SIZES, SIGNS, SIGNS, st.booleans(), st.booleans())
@example((8191, 70), None, 1, 1, False, False)
@example((8191, 70), None, 1, 1, False, True)
@example((70, 8191), None, -1, -1, True, False)
def test_it_is_exact_at_the_same_size_and_smooth_at_any_other(
    renderer, size, other, across, up, is_cut, is_float
):
    from vj.render.stretch import stretch
    from vj.render.surfaces import COLOUR, FLOATS, Box, Target

    width, height = other or size
    box = Box(3 + width * (across < 0), 5 + height * (up < 0), across * width, up * height)
    box = box._replace(x=box.x - is_cut * (3 + width // 2))
    picture, screen, seen = Target(size, FLOATS if is_float else COLOUR), Target((width + 9, height + 9)), []
    picture.fill(Pixels(size, "rgba", np.random.default_rng(0).bytes(4 * size[0] * size[1])))
    for copy in (stretch, blit):
        screen.clear()
        copy(picture, box)
        seen.append(rgba(screen))
    picture.delete(), screen.delete()
    assert seen[0].any()
    assert abs(seen[0] - seen[1]).max() <= (6 if other else 0)
