"""What an evening of edits leaves in the driver."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import apart, flat, write
from tests.shows import load
from vj.engine.rehearsal import compile_only
from vj.model.problem import Failure
from vj.render.program import Refused

EDITS = 25


def programs_alive():
    from pyglet import gl

    gc.collect()
    return sum(gl.glIsProgram(name) for name in range(1, 5000))


def scene_of(path):
    return load(scenes=[str(path)]).repertoire().scenes[path]


def test_old_versions_of_a_shader_are_deleted_and_a_scene_in_use_is_not(still):
    kept = flat("kept.frag", 1, 2, 3)
    counts = []
    for red in range(EDITS):
        assert still(flat("edited.frag", red))[0, 0].tolist() == [red, 0, 0]
        assert still(kept)[0, 0].tolist() == [1, 2, 3]
        counts.append(programs_alive())
    assert counts[-1] <= counts[4] + 3


@pytest.mark.parametrize(
    ("log", "said"),
    [
        (
            'Fragment info\n-------------\n0({second}) : error C3002: call to undefined function "f();"\n',
            'call to undefined function "f();"',
        ),
        (
            '0({second}) : error C1038: declaration of "a" conflicts with previous declaration at 0({first})',
            'declaration of "a" conflicts with previous declaration at bad.frag:2',
        ),
    ],
    ids=["link", "two lines"],
)
def test_nvidias_log_is_one_message_with_the_users_lines(renderer, monkeypatch, log, said):
    def refuse(shader, fragment, vertex):
        first, second = (fragment[: fragment.index(each)].count("\n") + 1 for each in ("int one", "int two"))
        return Refused(log.format(first=first, second=second))

    monkeypatch.setattr("vj.render.programs._link", refuse)
    path = write("bad.frag", f"out vec4 c;\nint one;\nint two;\nvoid main() {{ c = vec4({len(log)}); }}")
    with pytest.raises(Failure) as failed:
        compile_only(renderer, scene_of(path))
    assert str(failed.value) == f"{path}:3: error: {said}"


def test_a_refused_shader_is_forgotten(renderer):
    scene = scene_of(write("bad.frag", "out vec4 c; void main() { c = nonsense; }"))
    step = weakref.ref(scene.stages[0].shader.passes[0])
    with pytest.raises(Failure, match="nonsense"):
        compile_only(renderer, scene)
    del scene
    gc.collect()
    assert step() is None


def edit_while_drawing():
    """Prints how many programs there are after each edit."""
    from tests.servers import wait_for
    from vj.engine.offline import Offline
    from vj.engine.reload import Reloader
    from vj.engine.step import Engine
    from vj.export.stills import offline_renderer
    from vj.files.config import load_config
    from vj.render.context import hidden_context

    backstage, renderer = hidden_context(), offline_renderer((6, 6))
    library = load(scenes=[str(flat("edited.frag", 0))])
    engine = Engine(
        Offline(None, library.repertoire(), load_config()), library.repertoire(), load_config(), 0
    )
    reloader = Reloader(library, engine, renderer)
    reloader.start(backstage)
    for red in range(1, EDITS):
        flat("edited.frag", red)
        wait_for(lambda red=red: renderer.draw(engine.step(1)).pixels()[0, 0, 0] == red, 60)
        # The reloader's next draw is with the program of its last, which Mesa does not survive unaided.
        for _ in range(2):
            reloader.submit(lambda _: renderer.programs.own("blend").draw({}))
            reloader.finish(60)
            renderer.draw(engine.step(1))
        print(programs_alive(), flush=True)


def test_edits_that_two_contexts_draw_leave_no_programs_and_crash_neither():
    counts = list(map(int, apart(edit_while_drawing).split()))
    assert len(counts) == EDITS - 1
    assert counts[-1] <= counts[4] + 2


def test_a_target_refuses_a_context_that_did_not_make_it(renderer):
    from pyglet import gl

    from vj.render.context import hidden_context
    from vj.render.surfaces import Target

    target, own = Target((2, 2)), gl.current_context
    with ThreadPoolExecutor() as thread, pytest.raises(AssertionError, match="another context"):
        thread.submit(target.aim).result()
    hidden_context()
    try:
        for use in (target.aim, target.pixels):
            with pytest.raises(AssertionError, match="another context"):
                use()
    finally:
        own.set_current()
    target.clear()
    assert not target.pixels().any()
