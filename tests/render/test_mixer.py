from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.running import flat, write
from tests.shows import Rehearsal, cue
from vj.model.plan import LayerPlan, Still
from vj.model.problem import Failure

UNDER, OVER = np.array([200, 60, 120]), np.array([90, 160, 250])
FORMULAS = {
    "normal": lambda a, b: b,
    "add": lambda a, b: np.minimum(a + b, 1),
    "screen": lambda a, b: 1 - (1 - a) * (1 - b),
    "multiply": lambda a, b: a * b,
    "difference": lambda a, b: abs(a - b),
    "lighten": np.maximum,
    "darken": np.minimum,
    "overlay": lambda a, b: np.where(a < 0.5, 2 * a * b, 1 - 2 * (1 - a) * (1 - b)),
}


def effect(name, expression, declare=""):
    return write(
        f"{name}.frag",
        f"uniform sampler2D source;\n{declare}\nout vec4 c;\n"
        f"void main() {{ vec4 s = texelFetch(source, ivec2(gl_FragCoord.xy), 0); c = {expression}; }}",
    )


def near(picture, colour):
    return abs(picture - np.asarray(colour)).max() <= 1.5


@pytest.mark.parametrize("mode", FORMULAS)
@pytest.mark.parametrize(("opacity", "alpha"), [(1, 255), (0.5, 255), (0.8, 191)])
def test_each_blend_mode_is_its_formula(still, mode, opacity, alpha):
    Image.new("RGBA", (16, 9), (*OVER, alpha)).save("top.png")
    settings = ["layer/2/scene=top.png", f"layer/2/blend={mode}", f"layer/2/opacity={opacity}"]
    blended = 255 * FORMULAS[mode](UNDER / 255, OVER / 255)
    assert near(
        still(flat("a.frag", *UNDER), settings=settings), UNDER + (blended - UNDER) * opacity * alpha / 255
    )


def test_four_layers_stack_from_the_bottom_up(still):
    flat("b.frag", 0, 200), flat("c.frag", 0, 0, 200), flat("d.frag", 128, 255, 255)
    settings = "2/scene=b 2/opacity=0.5 3/scene=c 3/blend=add 4/scene=d 4/blend=multiply"
    assert near(
        still(flat("a.frag", 200), settings=[f"layer/{each}" for each in settings.split()]), [50, 100, 200]
    )


def test_plain_glsl_is_opaque_unless_its_scene_says_otherwise(still):
    write("b.frag", "out vec4 c; void main() { c = vec4(0, 0.8, 0, 0.25); }")
    write("clear.toml", "shader = 'b'\nalpha = true")
    assert near(still(flat("a.frag", 200), settings=["layer/2/scene=b"]), [0, 204, 0])
    assert near(still("a", settings=["layer/2/scene=clear"]), [150, 51, 0])
    assert near(still("b", effects=[str(effect("alpha", "vec4(s.a)"))]), [255] * 3)


def test_effects_run_in_order_on_the_scene_and_then_on_the_master(still):
    flat("a.frag", 100, 20)
    effect("invert", "1.0 - s"), effect("gain", "s * gain", "uniform float gain; // = 1 [0, 4]")
    write("s.toml", "shader = 'a'\neffects = [{ shader = 'gain', params = { gain = 2 } }, 'invert']")
    assert near(still("s"), [55, 215, 255])
    assert near(
        still("s", settings=["effect/invert/mix=0", "layer/1/effect/gain/param/gain=0.5"]), [50, 10, 0]
    )
    assert near(still("s", settings=["effect/invert/mix=0.25"]), [163.75, 83.75, 63.75])
    show = write(
        "n.show.toml",
        "effects = [{ shader = 'gain', id = 'dim' }]\n"
        + cue(0, "s")
        + cue(1, set="{ 'master/effect/dim/param/gain' = 0.2 }"),
    )
    assert near(still(entry=show, at=1, effects=["invert"]), [244, 212, 204])


def test_an_effects_mix_is_a_knob_and_can_be_modulated():
    effect("invert", "1.0 - s")
    write(
        "s.toml",
        "shader = 'a'\nknobs = ['effect/invert/mix']\n"
        "effects = [{ shader = 'invert', mix = { value = 0, by = 'square', amount = 0.25 } }]",
    )
    show = Rehearsal(scenes=["s"])
    assert [draw.mix for draw in show.picture.draws] == [1, 0.25]
    assert len(show.seek(1.5).picture.draws) == 1
    assert show.do("layer/1/knob/1", 0.5).play(1).picture.draws[1].mix == 0.75


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ("['a']", "a.frag: error: this is no effect"),
        ("['trails', 'trails']", "s.toml:2: .*give one an `id`"),
        ("[{ shader = 'trails', params = { fad = 1 } }]", "s.toml:2: .*did you mean 'fade'"),
        ("['trials']", "s.toml:2: .*did you mean 'trails'"),
    ],
)
def test_a_wrong_effect_is_named(still, effects, message):
    flat("a.frag", 1)
    with pytest.raises(Failure, match=message):
        still(write("s.toml", f"shader = 'a'\neffects = {effects}"))


def test_a_filter_or_a_transition_as_a_scene_shows_a_test_card(still):
    card = still(effect("same", "texture(source, gl_FragCoord.xy / vec2(64, 36))"))
    assert card.std() > 50
    assert near(still("shaders/transitions/fade", at=0), card)
    assert not near(still("shaders/transitions/fade", at=2), card)


def test_what_is_off_costs_nothing(renderer, monkeypatch):
    from pyglet import gl

    passes, draw_arrays = [], gl.glDrawArrays
    monkeypatch.setattr(gl, "glDrawArrays", lambda *arguments: passes.append(draw_arrays(*arguments)))
    flat("a.frag", 1), flat("b.frag", 2), flat("c.frag", 3)
    write("s.toml", "shader = 'a'\neffects = [{ shader = 'trails', mix = 0 }]")
    off = cue(0, "b", layer=3, set="{ 'layer/3/opacity' = 0 }")
    renderer.draw(
        Rehearsal("effects = [{ shader = 'trails', mix = 0 }]\n" + cue(0, "c") + cue(0, "s", layer=2) + off)
        .seek(9)
        .plan
    )
    assert len(passes) == 1


def test_a_shader_that_fails_in_mid_frame_leaves_the_last_picture_and_leaks_nothing(renderer):
    flat("a.frag", 200), write("b.frag", "broken"), flat("c.frag", 3)
    show = Rehearsal(cue(0, "a") + cue(1, "b", layer=2, transition="'fade'"))
    last, counts = renderer.draw(show.plan), []
    for _ in range(5):
        with pytest.raises(Failure):
            renderer.draw(show.seek(1.5).plan)
        counts.append(textures())
    assert (last.pixels() == [200, 0, 0]).all()
    assert counts[1] == counts[-1]


def textures():
    from pyglet import gl

    return sum(gl.glIsTexture(name) for name in range(1, 5000))


def test_drawing_for_long_makes_no_more_gl_objects(renderer):
    flat("a.frag", 1), flat("b.frag", 2), flat("c.frag", 3)
    write("s.toml", "shader = 'a'\neffects = [{ shader = 'trails', mix = 0.5 }, 'kaleidoscope']")
    show, counts = (
        Rehearsal(
            "effects = ['trails']\n" + cue(0, "b", layer=2, set="{ 'layer/2/blend' = 'add' }"),
            ["s", "c"],
            fade=0.1,
        ),
        [],
    )
    for _ in range(4):
        for step in range(30):
            show.do("master/brightness", step % 3 / 2).do(
                "layer/1/next" if step % 10 in (0, 2) else "layer/2/select"
            )
            renderer.draw(show.play(1 / 60).plan)
        counts.append(textures())
    assert counts[1] == counts[2] == counts[3]


def test_an_isf_event_is_true_for_one_frame_from_a_hand_or_a_cue(renderer):
    header = '/*{"INPUTS": [{"NAME": "bang", "TYPE": "event"}]}*/'
    write("a.frag", header + "void main() { gl_FragColor = vec4(vec3(bang), 1.0); }")
    show = Rehearsal(cue(0, "a") + cue(1, set="{ bang = true }"))

    def frames(count):
        return [int(renderer.draw(show.play(1 / 60).plan).pixels()[0, 0, 0]) for _ in range(count)]

    assert frames(2) == [0, 0]
    show.do("layer/1/param/bang")
    assert frames(3) == [255, 0, 0]
    show.seek(1 - 2 / 60)
    assert frames(4) == [0, 255, 0, 0]


def test_the_autopilot_leaves_out_a_filter_that_would_show_its_test_card():
    effect("invert", "1.0 - s")
    show = Rehearsal(scenes=["invert", "a", "b"])
    assert {show.seek(position).scene for position in range(0, 100, 8)} == {"a", "b"}


def test_a_shadertoy_effect_is_opaque_on_a_picture_with_alpha(still):
    Image.new("RGBA", (16, 9), (255, 0, 0, 255)).save("red.png")
    write(
        "toy.glsl",
        "// iChannel0 = source\nvoid mainImage(out vec4 c, vec2 p) { c = 1. - texture(iChannel0, p * 0.); }",
    )
    assert near(still("red.png", settings=["size=1"], effects=["toy"]), [0, 255, 255])
    assert near(still(write("s.toml", "media = 'red.png'\neffects = ['toy']")), [0, 255, 255])


def test_an_isf_menu_is_set_by_its_label_or_its_value(still):
    header = '/*{"INPUTS": [{"NAME": "m", "TYPE": "long",'
    header += '"VALUES": [1, 2, 40], "LABELS": ["a", "b", "c"]}]}*/'
    write("a.frag", header + "void main() { gl_FragColor = vec4(vec3(m) / 255.0, 1.0); }")
    assert [still("a", settings=[f"m={value}"])[0, 0, 0] for value in (1, 2, 40, "c")] == [1, 2, 40, 40]
    with pytest.raises(Failure, match="3 is not one of 1, 2, 40"):
        still("a", settings=["m=3"])


def test_a_still_that_is_taken_in_one_small_frame_stays_sharp(renderer):
    write("a.frag", "out vec4 c; void main() { c = vec4(mod(floor(gl_FragCoord.x), 2.0)); }")
    plan = Rehearsal(cue(0, "a")).plan
    sharp, taken = renderer.draw(plan).pixels(), replace(plan, layers=(LayerPlan(1, Still(1)),))
    for size in ((16, 9), (64, 36)):
        renderer.rescale(size)
        picture = renderer.draw(taken).pixels()
    assert sharp.std() > 100
    assert (picture == sharp).all()
