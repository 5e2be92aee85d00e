"""What the timeline makes of a show's cues."""

from tests.running import write
from tests.shows import SHADER, load
from vj.model.grid import Grid
from vj.ui.console.blocks import VALUES, written_blocks

SHOW = """
cue = [
  { at = "bar 5", scene = "a", set = { size = 3 } },
  { at = "bar 5", set = { "master/brightness" = 0.5, size = 1 }, ramp = { beats = 4, ends_here = true } },
]
"""


def test_values_go_with_the_scene_of_their_own_cue_and_another_cue_at_that_place_stands_apart():
    write("a.frag", SHADER)
    night, grid = write("night.show.toml", SHOW), Grid.steady(120, 0)
    scene, values = written_blocks(load(night).repertoire().show(night).cues, grid)
    assert (scene.row, scene.start, scene.settings) == (1, 8, ["size = 3"])
    assert (values.row, values.settings) == (VALUES, ["master/brightness → 0.5", "size → 1"])
    assert values.ramp(grid) == (6, 8)
