import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.glsl.shaders import QUARTERS, colour, corners, fault, lowered, quarters, red_to_green, strict
from tests.running import write
from vj.glsl.text import uncommented
from vj.model.media import Card
from vj.model.problem import Failure


@pytest.mark.parametrize("version", ["", "#version 100", "#version 120"])
def test_a_webgl_shader_opens_unchanged(still, version):
    text = f"""{version}
    #ifdef GL_ES
    precision mediump float;
    #endif
    uniform vec2 u_resolution;
    uniform float u_time, u_delta;
    varying vec2 v_texcoord;
    void main() {{
        gl_FragColor = vec4(vec3(v_texcoord * u_resolution - 0.5, u_time / u_delta) / 255.0, 0.0);
    }}"""
    y, x = np.mgrid[35:-1:-1, :64]
    assert (still(strict(write("x.frag", text)), 2) == np.dstack([x, y, 0 * x + 120])).all()


@pytest.mark.parametrize("version", ["300 es", "150", "330 core", "410", "460 core"])
def test_any_version_with_its_own_output_opens(still, version):
    text = f"#version {version}\nlayout(location = 0) out highp vec4 c;\nvoid main() {{ c = vec4(0.2); }}"
    assert colour(still(strict(write("x.frag", text)))) == [51] * 3


@pytest.mark.parametrize(
    ("before", "body"),
    [
        ("", "float a, b = 7.0, c; for (int i; i < 3; i++) a += b / 3.0; x = a + c;"),
        (
            "#define V vec2\nstruct S { V v[2]; int n; }; S all[3];",
            "S s; x = 7.0 + s.v[1].x + all[2].v[0].y;",
        ),
        ("#define LOOP for (float i; i < 7.0; i++)", "LOOP x++;"),
        ("void more(out float a) { a += 2.0; }", "x = 5.0; more(x);"),
        ("float sample(float smooth) { return smooth; }", "float filter = 7.0; x = sample(filter);"),
        ("float char(float register) { return register; }", "x = char(7.0);"),
        ("float round(float a) { return a + 1.0; }", "x = round(6.0);"),
        ("float noise2(vec2 a) { return a.x; }", "x = noise2(vec2(7.0));"),
        ("float max(vec2 a) { return max(a.x, a.y); } const float M = max(1., 7.);", "x = max(vec2(M, 2));"),
        ("#if __VERSION__ < 130\nfloat trunc(float a) { return 0.0; }\n#endif", "x = trunc(7.5);"),
        (
            "#extension GL_OES_standard_derivatives : enable",
            "\n#ifdef GL_OES_standard_derivatives\nx = 7.;\n#endif\n",
        ),
        ("vec2 unpackHalf2x16(uint a) { return vec2(a); }", "x = unpackHalf2x16(7u).x;"),
        ("", "gl_FragCoord.x = 7.0; x = gl_FragCoord.x;"),
    ],
)
def test_what_old_drivers_allowed_still_works(still, before, body):
    text = f"{before}\nvoid main() {{ float x; {body} gl_FragData[0] = vec4(x / 255.0); }}"
    assert colour(still(strict(write("x.frag", text)))) == [7] * 3


def test_words_that_only_nvidia_reserves_are_renamed_in_the_text():
    shader = lowered(write("x.frag", "void main() { float char, register; gl_FragColor = vec4(char); }"))
    assert "float char_vj = float(0), register_vj" in shader.passes[0].fragment.text


def test_variables_are_given_their_zero_in_the_text():
    """Mesa happens to start them at 0, so pixels alone cannot show it."""
    text = lowered(write("x.frag", "struct S { float f; }; vec2 a; void main() { S s; int n[2], m = 1; }"))
    declarations = (
        "struct S { float f; }; vec2 a = vec2(0);",
        "S s = S(float(0)); int n[2] = int[](int(0), int(0)), m = 1;",
    )
    assert all(each in text.passes[0].fragment.text for each in declarations)


def test_an_image_parameter_names_its_file_and_a_bare_one_shows_a_card(still):
    text = f"""uniform sampler2D texture; // = "{quarters()}"
    uniform sampler2D u_tex0;
    uniform vec2 u_tex0Resolution;
    varying vec2 uv;
    void main() {{ gl_FragColor = texture2D(texture, uv) * sign(u_tex0Resolution.x); }}"""
    path = strict(write("x.frag", text))
    assert corners(still(path)) == QUARTERS
    assert (lowered(path).images["u_tex0"], lowered(path).controls) == (Card(1), {})
    with pytest.raises(Failure, match=r"x.frag:2: .*gone.png"):
        lowered(write("x.frag", '\nuniform sampler2D logo; // = "gone.png"'))


@pytest.mark.parametrize(
    ("head", "last", "output"),
    [("#version 330 core\nout vec4 c;", "previous", "c"), ("", "backbuffer", "gl_FragColor")],
)
def test_feedback_recovers_from_nan_even_after_an_early_return(still, head, last, output):
    text = f"""{head}
    uniform sampler2D {last};
    uniform int u_frame;
    void main() {{
        {output} = texture({last}, vec2(0.5)) + 1.0 / 255.0;
        if (u_frame == 10) {{ {output}.gb = intBitsToFloat(ivec2(0x7fc00000, 0x7f800000)); return; }}
    }}"""
    assert colour(still(strict(write("x.frag", text)), 0.5)) == [31, 20, 20]


def test_an_output_of_three_components_still_draws(still):
    text = "#version 330\nuniform sampler2D previous; out vec3 c;\n"
    path = write("x.frag", text + "void main() { c = texture(previous, vec2(0)).rgb + 0.2; }")
    assert colour(still(strict(path))) == [51] * 3


def test_glslviewers_buffers_are_passes(still):
    text = """uniform sampler2D u_buffer0, u_doubleBuffer0;
    void main() {
    #if defined(BUFFER_0)
        gl_FragColor = vec4(2.0);
    #elif defined(DOUBLE_BUFFER_0)
        gl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) + texture2D(u_buffer0, vec2(0.5));
    #else
        gl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) / 255.0;
    #endif
    }"""
    assert colour(still(strict(write("x.frag", text)), 0.5)) == [62] * 3


def test_an_error_keeps_its_line_through_every_rewrite(still):
    text = "precision\nhighp float;\n#define A 1\n#define A \\\n2\nvarying vec2\nuv;\n"
    assert fault(still, write("x.frag", text + "void main() {\nfloat a; oops;\n}")).line == 9


def test_a_gl_transition_has_both_pictures_the_ratio_and_its_defaults(still):
    text = """uniform ivec2 cells; // = ivec2(3, 4)
    uniform float gain /* = 2.0 */;
    uniform bool on; // = true; // and more words
    vec4 transition(vec2 uv) {
        vec4 c = mix(getFromColor(uv), getToColor(uv), progress);
        if (on && uv.y > 0.5) c.b = (float(cells.x * cells.y) * gain + ratio * 9.0) / 255.0;
        return c;
    }"""
    strict(write("x.glsl", text))
    assert still(at=2, entry=red_to_green())[[0, -1], 0].tolist() == [[150, 50, 40], [150, 50, 0]]


def test_an_error_in_a_gl_transition_names_its_line(still):
    assert fault(still, write("x.glsl", "\nvec4 transition(vec2 uv) {\nreturn oops;\n}")).line == 3


PIECES = [
    *"{}()[],;=\n\\ a",
    "/*",
    "*/",
    "//",
    "#if ",
    "#else",
    "#endif",
    "#define ",
    "float ",
    "struct ",
    "const ",
]
TEXTS = st.lists(
    st.sampled_from([*PIECES, "uniform ", "varying vec2 ", "main", "mainImage"]), max_size=30
).map("".join)


@given(TEXTS)
def test_taking_out_comments_moves_no_line(text):
    assert (len(uncommented(text)), uncommented(text).count("\n")) == (len(text), text.count("\n"))


@given(st.sampled_from(["", "/*{}*/"]), TEXTS)
def test_any_text_is_lowered_with_its_lines_in_place_or_is_refused(header, text):
    with contextlib.suppress(Failure):
        code = lowered(write("x.frag", f"{header}{text}\n\n*/;\n\nlandmark")).passes[0].fragment
        line = code.text.count("\n", 0, code.text.index("landmark")) + 1
        assert code.locate(line)[1] == text.count("\n") + 5
