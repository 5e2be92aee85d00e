"""Small shaders in each dialect, and an independent judge of what they are lowered to."""

import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from tests.running import flat, write
from vj.files.reading import Reading
from vj.glsl.dialects import lower
from vj.model.problem import Failure

RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]
QUARTERS = [[RED, GREEN], [BLUE, WHITE]]
"""From the top row down."""


def lowered(path):
    return lower(path, Reading())


def strict(path):
    """Mesa takes much that macOS does not, so Khronos's reference compiler has its say first."""
    for step in {(each.fragment, each.vertex): each for each in lowered(path).passes}.values():
        codes = {"frag": step.fragment, "vert": step.vertex}
        files = [write(f"lowered.{suffix}", code.text) for suffix, code in codes.items() if code]
        assert all(int(file.read_text().split()[1]) in (330, 400, 410) for file in files)
        done = subprocess.run(["glslangValidator", "-l", *files], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout
    return path


def isf(code, name="x.fs", **header):
    return write(name, f"/*{json.dumps(header)}*/\n{code}")


def tab(name, code, *inputs):
    """A pass of a Shadertoy export. Each input is a buffer's letter, or the fields of another kind."""
    kind = {"Buffer": "buffer", "Cube": "cubemap"}.get(name.split()[0], name.lower())
    fields = ({"ctype": "buffer", "id": ord(each)} if isinstance(each, str) else each for each in inputs)
    return {
        "name": name,
        "type": kind,
        "code": code,
        "inputs": [{"channel": number, **each} for number, each in enumerate(fields)],
        "outputs": [{"id": ord(name[-1]), "channel": 0}],
    }


def export(*tabs):
    return write("x.json", json.dumps({"Shader": {"renderpass": tabs}}))


def image(expression):
    return f"void mainImage(out vec4 o, in vec2 p) {{ o = vec4({expression}); }}"


def red_to_green():
    """A show that goes from 200 of red to 200 of green through the transition `x`, from 1 s to 5 s."""
    flat("from.frag", 200), flat("to.frag", 0, 200)
    cues = 'at = 0\nscene = "from"', 'at = 1\nscene = "to"\ntransition = { name = "x", seconds = 4 }'
    return write("a.show.toml", "".join(f"[[cue]]\n{cue}\n" for cue in cues))


def quarters(name="quarters.png"):
    Image.fromarray(np.array(QUARTERS, np.uint8)).save(name)
    return name


def corners(picture):
    return picture[np.ix_([0, -1], [0, -1])].tolist()


def colour(picture):
    """Of a picture that has only one."""
    assert (picture == picture[0, 0]).all()
    return picture[0, 0].tolist()


def fault(still, path):
    with pytest.raises(Failure) as raised:
        still(path)
    return raised.value.problems[0]
