"""The compiled form of every shader. Any thread with a shared context may add to it."""

from vj.model.problem import Failure, Problem
from vj.model.shader import TEXTURES, ShaderSpec, locate
from vj.render.program import Program, Refused

MOST_FAULTS = 5


class Programs:
    """None is ever deleted: Mesa's llvmpipe can crash at the next draw of any other context that used it."""

    def __init__(self) -> None:
        self._by_source: dict[str, Program | Refused] = {}

    def get(self, shader: ShaderSpec) -> Program:
        """Compiles it if it is new. Raises Failure with the user's own files and lines."""
        if shader.source not in self._by_source:
            self._by_source[shader.source] = _link(shader)
        program = self._by_source[shader.source]
        if isinstance(program, Refused):
            places = (
                (locate(shader.origins, line) if line else (shader.path, None), text)
                for line, text in program.faults()
            )
            raise Failure(*list(dict.fromkeys(Problem(text, *place) for place, text in places))[:MOST_FAULTS])
        return program


def _link(shader: ShaderSpec) -> Program | Refused:
    try:
        program = Program(shader.source)
    except Refused as refusal:
        return refusal
    # Sane values, so that a warm-up draw cannot send a loop round for ever.
    program.set({name: (1.0, 1.0) for name, meaning in shader.built_ins.items() if meaning == "resolution"})
    program.set(
        {each.uniform: tuple(shader.controls[key].default for key in each.keys) for each in shader.inputs}
    )
    program.set({name: (TEXTURES.index(name) + 1,) for name in TEXTURES if name in shader.built_ins})
    return program
