"""Two threads at their worst for Mesa 22, which crashes within seconds unless they take turns."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import apart
from vj.model.media import Pixels
from vj.render import llvmpipe
from vj.render.context import adopt, gl, hidden_context
from vj.render.program import Program, prepare_context
from vj.render.surfaces import Target, Texture

SECONDS = 6
RED = Pixels((1, 1), "rgba", bytes([255, 0, 0, 255]))


def littering(count, colour):
    """Its uniforms are left lying where the driver's next list of textures may start."""
    program = Program(
        f"#version 330 core\nuniform sampler2D picture; uniform vec4 litter[{count}]; out vec4 colour;\n"
        f"void main() {{ colour = {colour} * litter[int(gl_FragCoord.x)]; }}"
    )
    litter = (gl.GLfloat * (4 * count))(*[0.2] * 4 * count)
    gl.glUniform4fv(gl.glGetUniformLocation(program.name, b"litter"), count, litter)
    return program


def draw(until):
    prepare_context()
    target, picture, chance = Target((4, 4)), Texture.of(RED), random.Random(1)
    plain, textured = (
        [littering(count, colour) for count in (4, 40, 90, 200)]
        for colour in ("1.0", "texture(picture, vec2(0.5))")
    )
    target.aim()
    while time.perf_counter() < until:
        for program in chance.sample(plain, chance.randrange(3)):
            program.draw({})
        chance.choice(textured).draw({}, picture=picture)
        gl.glFlush()
    print(*target.pixels()[0, 0])


def fill(until):
    texture = Texture.of(RED)
    while time.perf_counter() < until:
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, 0, 0, *texture.size, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, RED.data
        )


def race(main_draws):
    backstage, _ = hidden_context(), hidden_context()
    llvmpipe.take_turns()
    here, there = (draw, fill) if main_draws else (fill, draw)
    with ThreadPoolExecutor(initializer=adopt, initargs=[backstage]) as thread:
        until = time.perf_counter() + SECONDS
        other = thread.submit(there, until)
        here(until)
        other.result()


@pytest.mark.parametrize("main_draws", [True, False])
def test_one_thread_draws_while_another_fills_a_texture(main_draws):
    assert apart(race, main_draws).split() == ["51", "0", "0"]
