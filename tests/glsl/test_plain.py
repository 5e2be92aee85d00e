import contextlib
from graphlib import CycleError, TopologicalSorter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.running import write
from vj.files.reading import Reading
from vj.glsl.dialects import lower
from vj.model.problem import Failure


def shader(text):
    return lower(write("x.frag", text), Reading())


def summary(text):
    return {key: (each.default, each.low, each.high) for key, each in shader(text).controls.items()}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("uniform float a; // = 7 [1, 16]", {"a": (7, 1, 16)}),
        ("uniform  highp float a ;//=7[1,16] how many", {"a": (7, 1, 16)}),
        ("uniform float a; /* = .5 */", {"a": (0.5, 0, 1)}),
        ("uniform float a; // = 3", {"a": (3, 0, 6)}),
        ("uniform float a = 2.0; // [0, 4]", {"a": (2, 0, 4)}),
        ("uniform float a; // = \N{MINUS SIGN}1 [\N{MINUS SIGN}8, 8]", {"a": (-1, -8, 8)}),
        ("uniform float p; // integral of speed = 1 [-8, 8]", {"speed": (1, -8, 8)}),
        ("uniform float time; // = 2 [0, 9]", {"time": (2, 0, 9)}),
        ("uniform bool on; // = true", {"on": (1, 0, 1)}),
        ("uniform int mode; // = b [a, b, c]", {"mode": (1, 0, 2)}),
        ("uniform vec2 v; // = (1, 2) [0, 4]", {"v/x": (1, 0, 4), "v/y": (2, 0, 4)}),
        ("uniform vec2 v; // = 0.5", {"v/x": (0.5, 0, 1), "v/y": (0.5, 0, 1)}),
        ("uniform vec3 c; // = #ff0033", {"c/x": (1, 0, 1), "c/y": (0, 0, 1), "c/z": (0.2, 0, 1)}),
        ("uniform float time, bass; // seconds, and the low end", {}),
        ("// uniform float a; // = 1\n/* uniform float b;\n*/", {}),
    ],
)
def test_parameters_are_read_from_comments(line, expected):
    assert summary(line) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("uniform float a; // = 20 [1, 16]", "outside the range"),
        ("uniform float a; // = 2 [16, 1]", "lower first"),
        ("uniform float a; // = 0,5 [0, 1]", "takes 1 value"),
        ("uniform float a; // = 1 [0, 2", "cannot read"),
        ("uniform float a; // = 1/2", "cannot read"),
        ("uniform float a; // = 1 [0, 2] log", "above 0"),
        ("uniform vec3 a; // = #ff40", "no colour"),
        ("uniform int a; // = d [a, b]", "not one of"),
        ("uniform vec4 resolution;", "is a vec2"),
        ('#include "absent.glsl"', "no include 'absent.glsl'"),
    ],
)
def test_a_fault_names_its_line(line, message):
    with pytest.raises(Failure, match=f"x.frag:3: error: .*{message}"):
        shader(f"#version 330 core\n\n{line}\n")


def test_a_bare_uniform_is_a_parameter_with_a_warning_that_suggests_a_built_in():
    spec = shader("uniform float u_time;\nuniform float bas_hit;")
    assert spec.built_ins == {"u_time": "time"}
    assert list(spec.controls) == ["bas_hit"]
    assert [(warning.line, "did you mean 'bass_hit'" in warning.message) for warning in spec.warnings] == [
        (2, True)
    ]


def test_an_include_is_read_once_and_brings_its_parameters():
    write("lib/a.glsl", '#include "b.glsl"\n')
    write("lib/b.glsl", "uniform float gain; // = 2 [0, 4]\nfloat only_once;")
    spec = shader('#include "lib/a.glsl"\n#include <lib/b.glsl>\n#include "noise.glsl"')
    assert list(spec.controls) == ["gain"]
    assert spec.passes[0].fragment.text.count("only_once") == 1
    assert "value_noise" in spec.passes[0].fragment.text


def test_an_include_loop_is_refused_by_name():
    write("a.glsl", '\n#include "x.frag"')
    with pytest.raises(Failure, match=r"a.glsl:2: .*x.frag > a.glsl > x.frag"):
        shader('#include "a.glsl"')


def test_a_shader_saved_by_notepad_is_the_same_shader(home):
    text = "#version 330 core\n// caf\xe9\nuniform float a; // = 7 [1, 16]\nvoid main() {}"
    clean = shader(text)
    for saved in (text.replace("\n", "\r\n").encode("utf-8-sig"), *map(text.encode, ("cp1252", "utf-16"))):
        (home / "x.frag").write_bytes(saved)
        assert lower(home / "x.frag", Reading()) == clean


@given(st.sampled_from(["float", "int", "bool", "vec3"]), st.text('=[](),.-#1290e ax"', max_size=16))
def test_any_comment_gives_a_usable_control_or_a_message(kind, comment):
    with contextlib.suppress(Failure):
        for control in shader(f"uniform {kind} a; // = {comment}").controls.values():
            assert control.low <= control.default <= control.high


@given(st.lists(st.lists(st.integers(0, 4), max_size=3), min_size=5, max_size=5), st.booleans())
def test_any_includes_give_each_line_once_with_its_origin_or_name_a_loop(named, forwards):
    named = [[to for to in each if to > n or not forwards] for n, each in enumerate(named)]
    for n, each in enumerate(named):
        write(f"{n}.glsl", "".join(f'#include "{to}.glsl"\n' for to in each) + f"float part{n};")
    reached = {0}
    for _ in named:
        reached |= {to for n in reached for to in named[n]}
    try:
        tuple(TopologicalSorter({n: named[n] for n in reached}).static_order())
    except CycleError:
        with pytest.raises(Failure, match="include loop"):
            shader('#include "0.glsl"')
        return
    code = shader('#include "0.glsl"').passes[0].fragment
    places = [code.locate(n) for n, line in enumerate(code.text.split("\n"), 1) if "float part" in line]
    assert sorted((file.name, line) for file, line, *_ in places) == [
        (f"{n}.glsl", len(named[n]) + 1) for n in sorted(reached)
    ]
