import contextlib
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.glsl.shaders import (
    BLUE,
    GREEN,
    QUARTERS,
    RED,
    colour,
    corners,
    fault,
    isf,
    lowered,
    quarters,
    red_to_green,
    strict,
)
from tests.running import flat, write
from tests.sounds import RATE, save, tone
from vj.glsl.isf.sizes import Sizing
from vj.model.media import Card
from vj.model.problem import Failure
from vj.model.values import LONGEST_SIDE


def shows(expression):
    """Three numbers from 0 to 255."""
    return f"void main() {{ gl_FragColor = vec4(vec3({expression}) / 255.0, 1.0); }}"


def one(kind, name="a", **fields):
    return {"NAME": name, "TYPE": kind, **fields}


@pytest.mark.parametrize("place", ["isf_FragNormCoord", "vv_FragNormCoord", "gl_FragCoord.xy / RENDERSIZE"])
def test_the_origin_is_at_the_bottom_left(still, place):
    picture = still(strict(isf(shows(f"255.0 * {place}, 0"))))
    y, x = np.mgrid[35:-1:-1, :64] + 0.5
    assert abs(picture - 255 * np.dstack([x / 64, y / 36, 0 * x])).max() <= 1


def test_the_clocks_follow_the_position(still):
    assert colour(still(strict(isf(shows("TIME * 10.0, FRAMEINDEX, 1.0 / TIMEDELTA"))), 2)) == [20, 120, 60]
    date = strict(isf(shows("DATE.yz, mod(DATE.w, 60.0)"), "date.fs"))
    assert colour(still(date, 7)) == [1, 1, 7]


@pytest.mark.parametrize(
    ("fields", "expression", "settings", "expected"),
    [
        (one("float", DEFAULT=7, MIN=0, MAX=9), "a", [], [7] * 3),
        (one("float", DEFAULT=7, MIN=0, MAX=9), "a", ["a=9"], [9] * 3),
        (one("float", DEFAULT=70, MIN=0, MAX=9), "a", [], [70] * 3),
        (one("float", MIN=3, MAX=9), "a", [], [3] * 3),
        (one("bool", DEFAULT=1.0), "a ? 5 : 6", [], [5] * 3),
        (one("bool", DEFAULT="false"), "a ? 5 : 6", [], [6] * 3),
        (one("event"), "a ? 5 : 6", [], [6] * 3),
        (one("long", VALUES=[4, 30, 9], LABELS=["x", "y", "z"], DEFAULT=30), "a", [], [30] * 3),
        (one("long", VALUES=[4, 30, 9], LABELS=["x", "y", "z"]), "a", ["a=z"], [9] * 3),
        (one("long", VALUES=[4]), "a", [], [4] * 3),
        (one("long", MIN=2, MAX=20, DEFAULT=12), "a", [], [12] * 3),
        (one("color", DEFAULT=[0.2, 0.4, 1, 0.6]), "255.0 * a.rga", [], [51, 102, 153]),
        (one("point2D", DEFAULT=[3, 4], MIN=[0, 0], MAX=[9, 9]), "a, 0", ["a/y=8"], [3, 8, 0]),
        (one("point2D", DEFAULT=[0.5, 0.25]), "a, 0", [], [32, 9, 0]),
        (one("point2D", MIN=[2, 0], MAX=[8, 4]), "a, 0", [], [5, 2, 0]),
        (one("point2D", DEFAULT=[100, 50]), "a, 0", [], [100, 50, 0]),
        (one("float", "filter", DEFAULT=8), "filter", ["filter=3"], [3] * 3),
        (one("float", "mix", DEFAULT=0.5), "mix(2.0, 6.0, mix)", [], [4] * 3),
    ],
)
def test_each_type_of_input_reaches_the_shader(still, fields, expression, settings, expected):
    assert colour(still(strict(isf(shows(expression), INPUTS=[fields])), settings=settings)) == expected


def test_an_event_is_a_trigger():
    assert lowered(isf("", INPUTS=[one("event")])).controls["a"].kind == "trigger"


def test_audio_is_centred_on_a_half_and_its_fft_has_even_bins(still):
    track = save("tone.wav", tone(RATE / 2 * 5.5 / 16, 2))
    fft = strict(isf("void main() { gl_FragColor = IMG_THIS_PIXEL(a); }", INPUTS=[one("audioFFT", MAX=16)]))
    assert still(fft, 1, entry=track, size=(16, 4))[0].argmax(axis=0).tolist() == [5] * 3
    wave = strict(
        isf(shows("255.0 * IMG_THIS_PIXEL(a).g, IMG_SIZE(a)"), "w.fs", INPUTS=[one("audio", MAX=64)])
    )
    row = still(wave, 1, entry=track)[0]
    assert (row[:, 0].min(), row[:, 0].max()) == pytest.approx((64, 191), abs=3)
    assert row[0, 1:].tolist() == [64, 1]


def test_a_later_pass_sees_this_frames_buffer_at_the_size_that_was_asked_for(still):
    code = """void main() {
        if (PASSINDEX == 0) gl_FragColor = vec4(RENDERSIZE, 1000.0, 1.0);
        else if (PASSINDEX == 1) gl_FragColor = IMG_THIS_PIXEL(small) * 2.0;
        else gl_FragColor = vec4(IMG_THIS_PIXEL(twice).rgb * vec3(1.0, 1.0, 0.1) / 255.0, 1.0);
    }"""
    small = {"TARGET": "small", "FLOAT": True, "WIDTH": "floor($WIDTH / $by)", "HEIGHT": "max($HEIGHT/9, 2)"}
    by = one("long", "by", VALUES=[5, 8])
    path = strict(isf(code, INPUTS=[by], PASSES=[small, {"TARGET": "twice", "FLOAT": True}, {}]))
    assert not lowered(path).has_feedback
    assert colour(still(path)) == [24, 8, 200]
    assert colour(still(path, settings=["by=8"])) == [16, 8, 200]


@pytest.mark.parametrize(
    "header",
    [
        {"PASSES": [{"TARGET": "sum", "PERSISTENT": True}]},
        {"PASSES": [{"TARGET": "sum"}], "PERSISTENT_BUFFERS": ["sum"]},
        {"PASSES": [{"TARGET": "sum"}], "PERSISTENT_BUFFERS": {"sum": {"WIDTH": 1, "HEIGHT": 1}}},
    ],
)
def test_a_persistent_buffer_counts_ticks_and_recovers_from_nan(still, header):
    code = """void main() {
        gl_FragColor = vec4(IMG_THIS_PIXEL(sum).rgb + 1.0 / 255.0, 1.0);
        if (FRAMEINDEX == 10) gl_FragColor.gb = intBitsToFloat(ivec2(0x7fc00000, 0x7f800000));
    }"""
    assert colour(still(strict(isf(code, **header)), 0.5)) == [31, 20, 20]


@pytest.mark.parametrize(
    "look_up",
    [
        "IMG_THIS_PIXEL(a)",
        "IMG_PIXEL(a, isf_FragNormCoord * _a_imgRect.zw)",
        "IMG_NORM_PIXEL(a, isf_FragNormCoord, 0.)",
    ],
)
def test_an_imported_image_stands_upright(still, look_up):
    path = isf(f"void main() {{ gl_FragColor = {look_up}; }}", IMPORTED={"a": {"PATH": quarters()}})
    assert corners(still(strict(path))) == QUARTERS


def test_a_missing_import_is_named_and_a_cube_map_has_a_stand_in(still):
    imports = [{"NAME": "a", "PATH": "gone.png"}, {"NAME": "b", "PATH": ["1.png"] * 6, "TYPE": "cube"}]
    code = "void main() { gl_FragColor = IMG_THIS_PIXEL(a) * textureCube(b, vec3(0, 1, 0)); }"
    path = strict(isf(code, IMPORTED=imports))
    missing, cube = lowered(path).warnings
    assert "'gone.png'" in missing.message
    assert "cube map" in cube.message
    assert still(path).any()


def test_a_filter_is_an_effect_and_its_other_images_are_inputs(still):
    code = "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage).gbra * ceil(IMG_THIS_PIXEL(texture).a); }"
    path = strict(isf(code, INPUTS=[one("image", "texture"), one("image", "inputImage")]))
    assert lowered(path).images == {"texture": Card(1)}
    assert colour(still(flat("flat.frag", 10, 20, 30), effects=[str(path)])) == [20, 30, 10]


def test_a_filter_that_stands_alone_reads_a_card_of_the_pictures_size(still):
    assert colour(still(isf(shows("IMG_SIZE(a), 0"), INPUTS=[one("image")]))) == [64, 36, 0]


def test_a_shader_reads_only_what_its_text_uses():
    inputs = [one("image", "image"), one("audio")]
    spec = lowered(isf(shows("IMG_SIZE(b), 0"), INPUTS=inputs, PASSES=[{"TARGET": "b"}]))
    assert (spec.channels, spec.built_ins) == ({("buffer", "b")}, {})


def test_a_transition_is_given_both_pictures_and_the_progress(still):
    code = (
        "void main() { gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress); }"
    )
    strict(isf(code, INPUTS=[one("image", "endImage"), one("image", "startImage"), one("float", "progress")]))
    assert colour(still(at=2, entry=red_to_green())) == [150, 50, 0]


def test_a_vertex_shader_hands_on_its_varyings_and_moves_the_corners(still):
    write(
        "x.vs",
        """varying vec3 tint;
        void main() { vv_vertShaderInit(); tint = a.rgb; gl_Position.x = min(gl_Position.x, 0.); }""",
    )
    code = """varying vec3 tint;
    void main() { gl_FragColor = vec4(isf_FragNormCoord.x < 0.5 ? tint : tint.gbr, 1); }"""
    row = still(strict(isf(code, INPUTS=[one("color", DEFAULT=[1, 0, 0, 1])])))[0]
    assert row[[8, 24, 48]].tolist() == [RED, BLUE, [0, 0, 0]]


def test_a_vertex_shader_can_draw_from_attributes(still):
    write(
        "x.vs",
        """attribute vec2 position, texCoord; uniform mat4 view; varying vec2 uv;
        void main() { gl_Position = view * vec4(position, 0, 1); uv = texCoord; }""",
    )
    code = "varying vec2 uv; void main() { gl_FragColor = IMG_NORM_PIXEL(a, uv); }"
    assert corners(still(strict(isf(code, IMPORTED={"a": {"PATH": quarters()}})))) == QUARTERS


def test_alpha_says_how_much_it_covers(still):
    assert colour(still(isf("void main() { gl_FragColor = vec4(1, 1, 1, 0.2); }"))) == [51] * 3
    assert colour(still(isf("void main() { gl_FragColor.rgb = vec3(0, 1, 0); }", "rgb.fs"))) == GREEN


def test_a_rough_file_opens(still):
    text = """// Before the header, caf\xe9.
    /* { "DESCRIPTION": "two
    lines, a \\path // and no comment", // a comment
      "INPUTS": [{"NAME": "a", "TYPE": "float", "DEFAULT": .5, "MAX": 2.,},], } */
    uniform float TIME, a;
    varying vec2 isf_FragNormCoord;
    #extension GL_OES_standard_derivatives : enable
    #define N 1
    #define N 2
    #ifdef OTHER_HOST
    #include "its own.glsl"
    #endif
    float two() { return N; }
    const float twice = a * 2.0;
    """
    assert colour(still(strict(write("x.fs", text + shows("two(), twice, TIME"))), 3)) == [2, 1, 3]


def test_an_error_names_its_line_in_either_stage(still):
    problem = fault(still, write("x.fs", '/*{\n"INPUTS": []\n}*/\nvoid main() {\n  gl_FragColor = oops;\n}'))
    assert (problem.file.name, problem.line) == ("x.fs", 5)
    write("y.vs", "void main() {\n  isf_vertShaderInit();\n  oops;\n}")
    problem = fault(still, isf(shows("0"), "y.fs"))
    assert (problem.file.name, problem.line) == ("y.vs", 3)


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ('{\n"INPUTS": [\n{"NAME": }]}', "x.fs:3: .*not valid JSON"),
        ('{"INPUTS": [', "not valid JSON"),
        pytest.param('{"INPUTS": ' + "[" * 500_000, "nested too deeply", id="deep"),
        ('{"INPUTS": 3}', "INPUTS must be a list"),
        ('{"INPUTS": [{"TYPE": "float"}]}', "no NAME"),
        ('{"INPUTS": [{"NAME": "a", "TYPE": "flaot"}]}', "'a' has the unknown TYPE 'flaot'"),
        ('{"PASSES": [' + "{}," * 33 + "]}", "33 passes"),
        ('{"PASSES": [{"TARGET": "b", "WIDTH": "$WIDTH * 5"}]}', "'b'.*9600 pixels"),
        ('{"PASSES": [{"TARGET": "b", "WIDTH": "9**9**9"}]}', "'b'.*limit"),
        ('{"PASSES": [{"TARGET": "b", "WIDTH": "$WITDH"}]}', "'b'.*WITDH"),
        ('{"PASSES": [{"TARGET": "b", "WIDTH": "exit(1)"}]}', "'b'.*exit"),
        ('{"PASSES": [{"TARGET": "b", "WIDTH": "(1).real"}]}', "'b'.*cannot read"),
    ],
    ids=lambda text: text[:40],
)
def test_a_broken_header_is_refused_by_name(header, message):
    with pytest.raises(Failure, match=message):
        lowered(write("x.fs", f"/*{header}*/ {shows('a')}"))


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", "1", "a", "true"]),
    lambda inner: st.lists(inner, max_size=4),
    max_leaves=4,
)


@given(
    st.sampled_from(["float", "long", "bool", "color", "point2D", "audio"]),
    st.dictionaries(st.sampled_from(["DEFAULT", "MIN", "MAX", "VALUES", "LABELS", "LABEL"]), ANYTHING),
)
def test_any_input_gives_usable_controls(kind, fields):
    text = json.dumps({"INPUTS": [one(kind, **fields)]}).replace("NaN", "0").replace("Infinity", "1e999")
    for control in lowered(write("x.fs", f"/*{text}*/")).controls.values():
        assert -1e39 < control.low <= control.default <= control.high < 1e39
        assert control.low < control.high


@given(st.lists(st.sampled_from([*"()+-*/,.09 ", "$WIDTH", "min(", "sqrt(", "e9", "**"]), max_size=9))
def test_any_size_is_one_that_a_texture_can_have_or_is_refused(pieces):
    with contextlib.suppress(ValueError):
        size = Sizing("".join(pieces), "1", ())
        size.check()
        assert 1 <= size((4000, 9), {})[0] <= LONGEST_SIDE


@pytest.mark.parametrize(("floating", "expected"), [(False, 128), (True, 255)])
def test_a_persistent_buffer_stops_at_one_unless_it_is_float(still, floating, expected):
    code = (
        "void main() { gl_FragColor = vec4(FRAMEINDEX == 0 ? vec3(4) : IMG_THIS_PIXEL(last).rgb / 2.0, 1); }"
    )
    shader = isf(code, PASSES=[{"TARGET": "last", "PERSISTENT": True, "FLOAT": floating}])
    assert colour(still(strict(shader), 1 / 60)) == pytest.approx([expected] * 3, abs=1)


def test_a_pair_of_files_with_capital_suffixes_is_a_pair():
    write("x.VS", "void main() { isf_vertShaderInit(); }")
    assert lowered(isf(shows("0"), "x.FS")).passes[0].vertex.locate(1)[0].name == "x.VS"
