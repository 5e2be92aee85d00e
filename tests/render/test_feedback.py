import numpy as np
import pytest

from tests.running import write
from tests.shows import Rehearsal, cue
from vj.render.renderer import Renderer

# Red counts the ticks, and green sums the time of each, which only the right ticks add up to.
# The factor keeps the sums off halves, which drivers round differently.
COUNTER = """
uniform sampler2D previous;
uniform float time;
uniform float step;  // = 1 [0, 4]
out vec4 c;
void main() { c = texelFetch(previous, ivec2(gl_FragCoord.xy), 0) + vec4(step, time * 1.002, 0, 0) / 255.0; }
"""


@pytest.fixture(autouse=True)
def _shaders():
    write("a.frag", COUNTER)
    write("b.frag", "uniform float time; out vec4 c; void main() { c = vec4(0, 0, fract(time), 1); }")


@pytest.fixture
def screen(renderer):
    """A renderer that never waits, as a window's."""
    return Renderer(renderer.programs, renderer.projector, (4, 4), waits=False)


def colour(renderer, show):
    return renderer.draw(show.plan).pixels()[0, 0].tolist()


def summed(first, last):
    return [last - first + 1, round(1.002 * sum(range(first, last + 1)) / 60), 0]


def test_a_still_replays_every_tick_from_the_scenes_start(still):
    show = write("s.toml", cue(0, "b") + cue(1, "a"))
    assert still(entry=show, at=2.01)[0, 0].tolist() == summed(60, 120)


def test_memory_saves_the_wait(still):
    assert still(write("s.toml", "shader = 'a'\nmemory = 0.5"), at=3)[0, 0].tolist() == summed(150, 180)


@pytest.mark.parametrize("rate", [24, 30, 60, 144])
def test_it_ticks_60_times_a_second_at_any_frame_rate(renderer, rate):
    show = Rehearsal(cue(0, "a"))
    assert [colour(renderer, show.seek(frame / rate)) for frame in range(2 * rate + 1)][-1] == summed(0, 120)
    assert colour(renderer, show.seek(1)) == summed(0, 60)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_on_screen_playing_equals_the_still(screen, rate):
    show = Rehearsal(cue(0, "b") + cue(0.5, "a") + cue(1, "a"))
    assert [colour(screen, show.seek(frame / rate)) for frame in range(2 * rate + 1)][-1] == summed(60, 120)


def test_on_screen_a_seek_keeps_the_buffers_and_a_pause_makes_them_exact(screen):
    show = Rehearsal(cue(0, "a"))
    assert [colour(screen, show.seek(tick / 60)) for tick in range(10)][-1][0] == 10
    assert colour(screen, show.seek(2))[0] == 12
    show.playing = False
    show.seek(2)
    seen = [colour(screen, show) for _ in range(130)]
    assert seen[-1] == summed(0, 120)
    assert {red for red, _, _ in seen} == {12, 121}


def test_a_knob_shows_while_paused_without_advancing_the_feedback(screen):
    show = Rehearsal(cue(0, "a"))
    show.playing = False
    assert [colour(screen, show.play(1 / 60))[0] for _ in range(3)] == [1, 1, 1]
    assert colour(screen, show.do("layer/1/param/step", 4).play(1))[0] == 4


def test_feedback_on_the_master_over_feedback_on_a_layer_is_the_same_played_or_sought(renderer, screen):
    write("s.toml", "shader = 'b'\neffects = ['trails']")
    text = "effects = ['trails']\n" + cue(0, "s") + cue(0.7, "a", transition="{ seconds = 0.5 }")
    show = Rehearsal(text)
    played = [colour(screen, show.seek(frame / 30)) for frame in range(34)][-1]
    assert min(played) > 0
    assert np.array(colour(renderer, Rehearsal(text).seek(1.1))) == pytest.approx(played, abs=1)


def test_a_trail_fades_all_the_way_to_black(still):
    write("flash.frag", "uniform float time; out vec4 c; void main() { c = vec4(time < 0.1); }")
    assert still("flash", at=0.2, effects=["trails"]).min() > 50
    assert not still("flash", at=1.2, effects=["trails"]).any()


def test_it_recovers_from_a_nan(still):
    write(
        "a.frag",
        COUNTER.replace("/ 255.0;", "/ 255.0 + 0.0 / (time - 0.5) * step;").replace(
            "0.0 /", "(time - 0.5) * 1e-9 /"
        ),
    )
    assert still("a", at=1)[0, 0, 0] == 30


def test_a_layer_that_is_hidden_for_a_moment_keeps_its_buffers(screen):
    show = Rehearsal(
        cue(0, "a") + cue(1, set="{ 'layer/1/opacity' = 0 }") + cue(1.5, set="{ 'layer/1/opacity' = 1 }")
    )
    assert [colour(screen, show.seek(tick / 60)) for tick in range(91)][-1][0] == 62


def test_a_scene_can_fade_into_itself(screen):
    show = Rehearsal(cue(0, "a") + cue(1, "a", transition="{ seconds = 1 }"))
    assert [colour(screen, show.seek(tick / 60)) for tick in range(91)][-1][0] == (91 + 31) / 2


def test_an_effect_that_is_switched_on_later_starts_at_its_own_first_tick(still):
    header = '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}],'
    header += '"PASSES": [{"TARGET": "b", "PERSISTENT": true}]}*/'
    write(
        "grab.fs",
        header
        + "void main() { gl_FragColor = FRAMEINDEX == 0 ? IMG_THIS_PIXEL(inputImage) : IMG_THIS_PIXEL(b); }",
    )
    text = (
        "effects = [{ shader = 'grab', mix = 0 }]\n"
        + cue(0, "a")
        + cue(1, set="{ 'master/effect/grab/mix' = 1 }")
    )
    assert still(entry=write("s.toml", text), at=2)[0, 0].tolist() == summed(0, 60)


@pytest.mark.parametrize("order", [("source", "previous"), ("previous", "source")])
def test_a_change_of_scale_keeps_both_the_buffer_and_the_source(screen, order):
    write("blue.frag", "out vec4 c; void main() { c = vec4(0, 0, 1, 1); }")
    samplers = "".join(f"uniform sampler2D {name};\n" for name in order)
    looks = "".join(f"vec4 {name}_is = texture({name}, vec2(0.5));" for name in order)
    body = f"{looks} c = vec4(previous_is.r + 1.0 / 255.0, source_is.rb, 1);"
    write("count.frag", f"{samplers}out vec4 c; void main() {{ {body} }}")
    show = Rehearsal("effects = ['count']\n" + cue(0, "blue"))
    for tick in range(1, 6):
        screen.rescale((3 + tick, 3 + tick))
        assert colour(screen, show.seek((tick - 0.5) / 60)) == [tick, 0, 255]
