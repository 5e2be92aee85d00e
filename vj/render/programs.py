"""The compiled form of every shader. Any thread with a shared context may add to it."""

from pathlib import Path

from vj.model.problem import Failure, Problem
from vj.model.shader import Code, Pass, ShaderSpec
from vj.render.program import Program, Refused

MOST_FAULTS = 5


class Programs:
    """None is ever deleted: Mesa's llvmpipe can crash at the next draw of any other context that used it."""

    def __init__(self) -> None:
        self._by_text: dict[tuple[str, str | None], Program | Refused] = {}
        self._own: dict[str, Program] = {}

    def own(self, name: str) -> Program:
        """One of the shaders that lie in this folder."""
        if name not in self._own:
            self._own[name] = Program((Path(__file__).parent / f"{name}.frag").read_text())
        return self._own[name]

    def get(self, shader: ShaderSpec, step: Pass) -> Program:
        """Compiles it if it is new. Raises Failure with the user's own files and lines."""
        texts = step.fragment.text, step.vertex.text if step.vertex else None
        if texts not in self._by_text:
            self._by_text[texts] = _link(shader, *texts)
        program = self._by_text[texts]
        if isinstance(program, Refused):
            code = step.vertex if program.in_vertex and step.vertex else step.fragment
            problems = (_problem(shader, code, line, text) for line, text in program.faults())
            raise Failure(*list(dict.fromkeys(problems))[:MOST_FAULTS])
        return program


def _problem(shader: ShaderSpec, code: Code, line: int | None, text: str) -> Problem:
    file, own_line, part = code.locate(line) if line else (shader.path, None, "")
    return Problem(f"in {part}: {text}" if part else text, file, own_line)


def _link(shader: ShaderSpec, fragment: str, vertex: str | None) -> Program | Refused:
    try:
        program = Program(fragment, vertex)
    except Refused as refusal:
        return refusal
    # Sane values, so that a warm-up draw cannot send a loop round for ever.
    sizes = (name for name, meaning in shader.built_ins.items() if meaning in ("resolution", "picture_size"))
    program.set(dict.fromkeys(sizes, (4.0, 4.0)))
    program.set(
        {each.uniform: tuple(shader.controls[key].default for key in each.keys) for each in shader.inputs}
    )
    return program
