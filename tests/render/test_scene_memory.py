import pytest

from tests.running import write


@pytest.mark.parametrize("shader", ["coral", "phoenix"])
def test_a_feedback_scene_has_forgotten_what_its_memory_leaves_out(still, shader):
    def replayed(name, memory):
        return still(write(f"{name}.toml", f"shader = '{shader}'\n{memory}"), 8.6, size=(128, 72))

    whole = replayed("whole", "memory = 60")
    assert abs(replayed("own", "") - whole).max() <= 4
    assert abs(replayed("brief", "memory = 0.5") - whole).max() > 50
