import contextlib
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.glsl.shaders import (
    BLUE,
    QUARTERS,
    RED,
    colour,
    corners,
    export,
    fault,
    image,
    lowered,
    quarters,
    strict,
    tab,
)
from tests.running import flat, write
from tests.sounds import RATE, save, tone
from vj.model.media import Card
from vj.model.problem import Failure

FIRST, SECOND = (f"texelFetch(iChannel{number}, ivec2(p), 0)" for number in (0, 1))
WHOLE = "texture(iChannel0, p / iResolution.xy)"
NOISE = "/media/a/f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png"


def texture(file, **sampler):
    return {"ctype": "texture", "src": file, "sampler": sampler}


def test_pasted_code_is_opaque_with_its_origin_at_the_bottom_left(still):
    picture = still(strict(write("x.glsl", image("vec4(p - 0.5, iTime + float(iFrame), 0) / 255."))), 2)
    y, x = np.mgrid[35:-1:-1, :64]
    assert (picture == np.dstack([x, y, 0 * x + 122])).all()


def test_pasted_code_can_have_parameters(still):
    path = write(
        "x.glsl", "uniform float gain; // = 7 [0, 9]\n" + image("vec3(iResolution.xy, gain) / 255., 1")
    )
    assert colour(still(strict(path), settings=["gain=4"])) == [64, 36, 4]


def test_a_comment_binds_a_pasted_channel(still):
    def bound(name, to, expression=WHOLE):
        return strict(write(f"{name}.glsl", f"// iChannel0 = {to}\n{image(expression)}"))

    assert corners(still(bound("file", f'"{quarters()}" nearest'))) == QUARTERS
    assert colour(still(bound("echo", "previous nearest", f"{FIRST} + 1. / 255."), 0.5)) == [31] * 3
    effect = bound("effect", "source", f"{WHOLE}.bgra")
    assert colour(still(flat("flat.frag", 255), effects=[str(effect)])) == BLUE
    assert lowered(bound("audio", "audio")).channels == {("sound", "shadertoy")}
    assert lowered(bound("other", "my webcam")).images == {"iChannel0": Card(1)}
    with pytest.raises(Failure, match=r"gone.glsl:1: .*gone.png"):
        bound("gone", '"gone.png"')


def test_a_volume_is_blended_between_its_slices_and_repeats(still):
    cells = "texelFetch(iChannel0, ivec3(p, 31), 0).r, texelFetch(iChannel0, ivec3(p, 0), 0).r"
    code = image(f"{cells}, texture(iChannel0, vec3(p, 32) / 32.).r, 1")
    picture = still(strict(write("x.glsl", f"// iChannel0 = volume\n{code}")), size=(32, 32))
    assert picture[..., 0].std() > 50
    assert abs(picture[..., :2].mean(axis=2) - picture[..., 2]).max() <= 1


def test_buffers_run_in_order_and_only_one_that_is_read_late_persists(still):
    path = export(
        tab("Image", image(f"vec3({FIRST}.r, {SECOND}.rg) / SCALE, 0"), "A", "B"),
        tab("Common", "#define SCALE 255."),
        tab("Buffer A", image(f"{FIRST}.r + 1."), "B"),
        tab("Buffer B", image(f"{FIRST}.r + 2., iFrame, 0, 0"), "A"),
        tab("Buffer C", "never read, so never compiled"),
    )
    assert {name: each.persistent for name, each in lowered(path).buffers.items()} == {
        "Buffer A": False,
        "Buffer B": True,
    }
    assert colour(still(strict(path), 0.5)) == [91, 93, 30]


def test_the_sites_own_export_is_read_like_the_apis(still):
    tabs = [
        tab("Image", image(FIRST), {"type": "buffer", "id": "4dXGR8"}),
        tab("Buffer A", image("1, 0, 0, 1")),
    ]
    tabs[1]["outputs"] = [{"id": "4dXGR8"}]
    for name, shader in (("bare.json", {"renderpass": tabs}), ("list.json", [{"renderpass": tabs}])):
        assert not lowered(path := write(name, json.dumps(shader))).has_feedback
        assert colour(still(path)) == RED


def test_a_buffer_recovers_from_nan(still):
    poison = "iFrame == 10 ? intBitsToFloat(ivec4(0, 0x7fc00000, 0x7f800000, 0)) : vec4(0)"
    buffer = tab("Buffer A", image(f"{FIRST} + 1. + ({poison})"), "A")
    assert colour(still(strict(export(tab("Image", image(f"{FIRST} / 255."), "A"), buffer)), 0.5)) == [
        31,
        20,
        20,
    ]


@pytest.mark.parametrize(
    ("sampler", "place", "expected"),
    [
        ({"filter": "nearest", "wrap": "clamp"}, "0.45, 0.75", RED),
        ({"filter": "linear", "wrap": "clamp"}, "0.35, 0.75", [204, 51, 0]),
        ({"filter": "nearest", "wrap": "clamp"}, "1.25, 0.75", [0, 255, 0]),
        ({"filter": "nearest", "wrap": "repeat"}, "1.25, 0.75", RED),
        ({"filter": "nearest", "vflip": "false"}, "0.25, 0.75", BLUE),
        ({"filter": "mipmap"}, "0.25, 0.75", [128] * 3),
    ],
)
def test_sampler_settings_hold(still, sampler, place, expected):
    code = image(f"textureLod(iChannel0, vec2({place}), 1.)")
    path = export(tab("Image", code, texture(f"/media/a/{quarters()}", **sampler)))
    assert colour(still(strict(path))) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(("vflip", "move"), [("false", "37, 17"), ("true", "37, 239")])
def test_stock_noise_has_the_shift_that_value_noise_relies_on(still, vflip, move):
    red, green = "texture(iChannel0, p / 256.).r", f"texture(iChannel0, (p + vec2({move})) / 256.).g"
    code = image(f"{red}, {green}, iChannelResolution[0].x / 1280., 1")
    picture = still(strict(export(tab("Image", code, texture(NOISE, vflip=vflip, wrap="repeat")))))
    assert picture[..., 0].std() > 50
    assert (picture[..., 0] == picture[..., 1]).all()
    assert (picture[..., 2] == 51).all()


@pytest.mark.parametrize("kind", ["music", "musicstream", "mic"])
def test_every_audio_input_hears_the_track(still, kind):
    path = strict(export(tab("Image", image("texelFetch(iChannel0, ivec2(p.x, 0), 0).r"), {"ctype": kind})))
    assert still(path, 1, entry=save("tone.wav", tone(40 * RATE / 2048, 2, 0.01)))[0, :, 0].argmax() == 40


def test_the_keyboard_and_an_empty_channel_read_0(still):
    code = image(f"{WHOLE} + texture(iChannel1, p) + 0.2")
    assert colour(still(strict(export(tab("Image", code, {"ctype": "keyboard"}))))) == [51] * 3


def test_an_input_of_an_unknown_kind_is_named():
    (warning,) = lowered(strict(export(tab("Image", image(WHOLE), {"ctype": "textur"})))).warnings
    assert "'textur', so iChannel0 of Image reads 0" in warning.message


def test_what_cannot_run_is_named_and_stops_only_a_picture_that_needs_it(still):
    others = tab("Sound", "vec2 mainSound"), tab("Cube A", "void mainCubemap")
    code = image(f"{WHOLE} * texture(iChannel1, vec3(p, 1))")
    path = strict(export(tab("Image", code, texture("/media/a/wood.jpg"), {"ctype": "cubemap"}), *others))
    messages = " ".join(each.message for each in lowered(path).warnings)
    assert all(name in messages for name in ("'wood.jpg'", "iChannel1", "'Sound'", "'Cube A'"))
    assert still(path).any()
    with pytest.raises(Failure, match="iChannel0 of Image reads the cube map pass 'Cube A'"):
        lowered(export(tab("Image", code, {"ctype": "cubemap", "id": ord("A")}), *others))


@pytest.mark.parametrize("part", ["Common", "Buffer A", "Image"])
def test_an_error_names_its_tab_and_the_line_in_it(still, part):
    codes = {"Image": image(FIRST), "Common": "#define A \\\r\n 1", "Buffer A": "\n" + image("A")}
    line = codes[part].count("\n") + 3
    codes[part] += "\n\nfloat x = oops;"
    problem = fault(still, export(*(tab(name, code, "A") for name, code in codes.items())))
    assert problem.line == line
    assert part in problem.message


def test_an_error_in_pasted_code_names_its_line(still):
    assert fault(still, write("x.glsl", f"/*\n*/\n{image('oops')}")).line == 3


@pytest.mark.parametrize(
    "code",
    [
        "#define mainImage(o, p) o = vec4(1, 0, 0, 1)",
        "#define mainImage inner(out vec4 o, vec2 p); \\\n"
        "void mainImage(out vec4 o, vec2 p) { inner(o, p); o = o.bgra; } void inner\n" + image("0, 0, 1, 1"),
        "// a comment that goes on \\\n to this line\n" + image("HW_PERFORMANCE, 0, 0, 1"),
        "#define ONE /* over\n\ntwo lines */ 1\n" + image("ONE, 0, 0, 1"),
        "#ifdef GL_ES\n#define gl_FragColor o\n#endif\n" + image("0); gl_FragColor.r = (1."),
        "float f(float iTime) { return iTime; }\n" + image("f(1.) + iTime, 0, 0, 1"),
        image(
            "packHalf2x16(vec2(1, -2.5)) == 0xc1003c00u, "
            "unpackHalf2x16(0xc1000001u) != vec2(exp2(-24.), -2.5), 0, 1"
        ),
        image("packSnorm2x16(vec2(1, -1)) == 0x80017fffu, unpackSnorm2x16(0x80017fffu) - vec2(1, -1), 1"),
    ],
)
def test_the_sites_idioms_work(still, code):
    assert colour(still(strict(write("x.glsl", code)))) == RED


KEYS = st.sampled_from(
    ["type", "name", "code", "inputs", "outputs", "id", "channel", "ctype", "src", "sampler"]
)
ANYTHING = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from(["", "buffer", "texture", "iChannel0", "\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, ANYTHING), st.dictionaries(KEYS, ANYTHING))
def test_any_export_is_lowered_or_refused(other, fields):
    with contextlib.suppress(Failure):
        spec = lowered(export(tab("Image", image(FIRST), {"ctype": "texture", **fields}), other))
        assert {name for kind, name in spec.channels if kind == "buffer"} <= spec.buffers.keys()


def test_the_kinds_in_an_export_can_be_in_capitals():
    reads = tab("Image", image("texture(iChannel0, p)"), {"ctype": "Buffer", "id": ord("A")})
    spec = lowered(export(reads | {"type": "Image"}, tab("Buffer A", image("1")) | {"type": "BUFFER"}))
    assert [each.target for each in spec.passes] == ["Buffer A", None]
