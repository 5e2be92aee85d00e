"""The compiled form of every shader. A thread with a shared context may add to it, as a `Guest`."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakValueDictionary, finalize

import pyglet.gl as gl

from vj.model.problem import Failure, Problem
from vj.model.shader import Code, Pass, ShaderSpec
from vj.render.program import Program, Refused
from vj.render.surfaces import Target

MOST_FAULTS = 5
_BLANK = "#version 330 core\nout vec4 colour;\nvoid main() { colour = vec4(0.0); }\n"


class Programs:
    """A program lasts as long as a shader that needs it. The thread that made this then deletes it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        """While another thread holds it, nothing is deleted."""
        self._by_step: dict[int, Program | Refused] = {}
        self._by_text: WeakValueDictionary[tuple[str, str | None], Program | Refused] = WeakValueDictionary()
        self._own: dict[str, Program] = {}
        self._host, self._retired = threading.get_ident(), list[int]()
        self._in_use: Program | None = None
        """The driver holds on to the last one that drew, and would delete it later, without the lock."""

    def own(self, name: str) -> Program:
        """One of the shaders that lie in this folder."""
        if name not in self._own:
            self._own[name] = Program((Path(__file__).parent / f"{name}.frag").read_text())
        return self._own[name]

    def get(self, shader: ShaderSpec, step: Pass) -> Program:
        """Compiles it if it is new. Raises Failure with the user's own files and lines."""
        program = self._by_step.get(id(step)) or self._admit(shader, step)
        if isinstance(program, Refused):
            code = step.vertex if program.in_vertex and step.vertex else step.fragment
            problems = (_problem(shader, code, line, text) for line, text in program.faults())
            raise Failure(*list(dict.fromkeys(problems))[:MOST_FAULTS])
        if threading.get_ident() == self._host:
            if self._retired and self.lock.acquire(blocking=False):
                # One at a time, so that no frame pays for many.
                gl.glDeleteProgram(self._retired.pop())
                self.lock.release()
            self._in_use = program
        return program

    def forget(self) -> None:
        """Let go of every program now, and not only when its shader goes."""
        self._by_step.clear()

    def _admit(self, shader: ShaderSpec, step: Pass) -> Program | Refused:
        texts = step.fragment.text, step.vertex.text if step.vertex else None
        if not (program := self._by_text.get(texts)):
            program = self._by_text[texts] = _link(shader, *texts)
            if isinstance(program, Program):
                finalize(program, self._retired.append, program.name)
        self._by_step[id(step)] = program
        finalize(step, self._by_step.pop, id(step), None)
        return program


class Guest:
    """Another thread's turns with the programs. Make it and use it with that thread's context current.

    Mesa frees a deleted program in each context that has used it, at that one's next draw, and unbinds
    whatever was bound there without noting it. llvmpipe then crashes unless that draw changes the program.
    So a guest ends each turn with one blank program, and starts the next with another.
    """

    def __init__(self, programs: Programs) -> None:
        self._lock, self._target = programs.lock, Target((1, 1))
        self._first, self._last = Program(_BLANK), Program(_BLANK)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._lock:
            self._draw_nothing(self._first)
            try:
                yield
            finally:
                self._draw_nothing(self._last)

    def _draw_nothing(self, program: Program) -> None:
        self._target.aim()
        gl.glEnable(gl.GL_RASTERIZER_DISCARD)
        program.draw({})
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)


def _problem(shader: ShaderSpec, code: Code, line: int | None, text: str) -> Problem:
    def place(mention: re.Match[str]) -> str:
        file, own_line, _ = code.locate(int(mention[1]))
        return f"at {file.name}:{own_line}"

    # NVIDIA names a second line within a message, as in "previous declaration at 0(46)".
    text = re.sub(r"\bat 0\((\d+)\)", place, text)
    file, own_line, part = code.locate(line) if line else (shader.path, None, "")
    return Problem(f"in {part}: {text}" if part else text, file, own_line)


def _link(shader: ShaderSpec, fragment: str, vertex: str | None) -> Program | Refused:
    try:
        program = Program(fragment, vertex)
    except Refused as refusal:
        # Its traceback would keep the shader alive, and so itself.
        return refusal.with_traceback(None)
    # Sane values, so that a warm-up draw cannot send a loop round for ever.
    sizes = (name for name, meaning in shader.built_ins.items() if meaning in ("resolution", "picture_size"))
    program.set(dict.fromkeys(sizes, (4.0, 4.0)))
    program.set(
        {each.uniform: tuple(shader.controls[key].default for key in each.keys) for each in shader.inputs}
    )
    return program
