"""A fragment shader, linked to cover whatever is aimed at."""

import re
from collections.abc import Callable
from ctypes import POINTER, byref, c_char, c_char_p, cast, create_string_buffer, pointer

import pyglet.gl as gl

from vj.model.shader import Uniforms
from vj.render.surfaces import Texture

_VERTEX = """#version 330 core
void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
    gl_Position *= 1.0 + 1e-6 * float(gl_VertexID);
}
"""
"""The uneven w keeps a simple shader off llvmpipe's fast path, which in Mesa 22 mixes up its colours."""
_LOG_BYTES = 1 << 14
_LOG_LINE = re.compile(r"(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))?\s*:\s*(.*)")
"""Mesa writes 0:12(5):, NVIDIA 0(12) :, and Apple, AMD and Intel ERROR: 0:12:."""
_NO_FAULT = re.compile(r"error:  |^(Fragment|Vertex|Link) info$|^-+$")
"""Mesa lists each overload that did not match, indented, as an error. NVIDIA's linker writes headings."""


def _whole(location: int, value: float) -> None:
    gl.glUniform1i(location, round(value))


_SETTERS: dict[int, Callable[..., None]] = {
    gl.GL_FLOAT: gl.glUniform1f,
    gl.GL_FLOAT_VEC2: gl.glUniform2f,
    gl.GL_FLOAT_VEC3: gl.glUniform3f,
    gl.GL_FLOAT_VEC4: gl.glUniform4f,
    gl.GL_INT: _whole,
    gl.GL_BOOL: _whole,
    gl.GL_SAMPLER_2D: _whole,
}


class Refused(Exception):
    """The driver would not compile or link a shader."""

    in_vertex = False

    def faults(self) -> list[tuple[int | None, str]]:
        """Each error, with its line of the source where the driver names one."""
        faults: list[tuple[int | None, str]] = []
        for text in filter(None, map(str.strip, str(self).splitlines())):
            located = _LOG_LINE.fullmatch(text)
            message = located[2] if located else text
            if "warning" not in text.lower().partition("error")[0] and not _NO_FAULT.search(text):
                faults.append(
                    (int(located[1]) if located else None, re.sub(r"^error[ C\d]*:\s*", "", message))
                )
        return faults or [(None, "the driver refused it, and gave no reason")]


class Program:
    def __init__(self, fragment: str, vertex: str | None = None) -> None:
        self.discards = "discard" in fragment or vertex is not None
        """Whether it may leave pixels as they were."""
        self.units: dict[str, int] = {}
        """The texture unit of each sampler that it uses."""
        self.name, self._vertices, in_vertex = gl.glCreateProgram(), 4 if vertex else 3, True
        try:
            self._attach(gl.GL_VERTEX_SHADER, vertex or _VERTEX)
            in_vertex = False
            self._attach(gl.GL_FRAGMENT_SHADER, fragment)
            gl.glLinkProgram(self.name)
            _require(self.name, gl.GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog)
        except Refused as refusal:
            refusal.in_vertex = in_vertex
            gl.glDeleteProgram(self.name)
            raise
        self._setters = self._find_uniforms()
        self._held: dict[str, tuple[float, ...]] = dict.fromkeys(self._setters, ())
        self.set({name: (unit,) for name, unit in self.units.items()})

    def set(self, uniforms: Uniforms) -> None:
        """Also makes it the program in use. Only changes are sent, of the uniforms that the driver kept."""
        gl.glUseProgram(self.name)
        for name, values in uniforms.items():
            if name in self._setters and values != self._held[name]:
                setter, location = self._setters[name]
                setter(location, *values)
                self._held[name] = values

    def draw(self, uniforms: Uniforms, **textures: Texture) -> None:
        """The textures go by their samplers' names, and are read with their own filtering."""
        for name, texture in textures.items():
            texture.bind(self.units[name])
            gl.glBindSampler(self.units[name], 0)
        self.set(uniforms)
        gl.glDrawArrays(gl.GL_TRIANGLE_STRIP, 0, self._vertices)

    def _attach(self, kind: int, source: str) -> None:
        shader, text = gl.glCreateShader(kind), c_char_p(source.encode())
        gl.glAttachShader(self.name, shader)
        gl.glShaderSource(shader, 1, cast(pointer(text), POINTER(POINTER(c_char))), None)
        gl.glCompileShader(shader)
        # It lives on for as long as it is attached.
        gl.glDeleteShader(shader)
        _require(shader, gl.GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog)

    def _find_uniforms(self) -> dict[str, tuple[Callable[..., None], int]]:
        count, size, kind, name = gl.GLint(), gl.GLint(), gl.GLenum(), create_string_buffer(1024)
        gl.glGetProgramiv(self.name, gl.GL_ACTIVE_UNIFORMS, byref(count))
        setters = {}
        for index in range(count.value):
            gl.glGetActiveUniform(self.name, index, len(name), None, byref(size), byref(kind), name)
            if kind.value == gl.GL_SAMPLER_2D:
                self.units[name.value.decode()] = len(self.units) + 1
            if kind.value in _SETTERS:
                setters[name.value.decode()] = _SETTERS[kind.value], gl.glGetUniformLocation(self.name, name)
        return setters


def prepare_context() -> None:
    """Core GL wants a vertex array in each context, although no vertex shader reads one."""
    array = gl.GLuint()
    gl.glGenVertexArrays(1, byref(array))
    gl.glBindVertexArray(array)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)


def _require(name: int, step: int, get: Callable[..., None], get_log: Callable[..., None]) -> None:
    passed = gl.GLint()
    get(name, step, byref(passed))
    if not passed.value:
        log = create_string_buffer(_LOG_BYTES)
        get_log(name, len(log), None, log)
        raise Refused(log.value.decode(errors="replace"))
