"""Draws what ImGui has laid out."""

from collections.abc import Iterable
from ctypes import byref
from typing import Any

import pyglet.gl as gl
from slimgui import imgui

from vj.model.media import Pixels, Size
from vj.render.program import Program, prepare_context
from vj.render.projection import Easel
from vj.render.stretch import stretch
from vj.render.surfaces import Box, Target, Texture

_VERTEX = """#version 330 core
layout(location = 0) in vec2 point;
layout(location = 1) in vec2 place;
layout(location = 2) in vec4 ink;
uniform vec2 size;
out vec2 uv;
out vec4 tint;
void main() {
    uv = place;
    tint = ink;
    gl_Position = vec4((2.0 * point / size - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""
_FRAGMENT = """#version 330 core
uniform sampler2D picture;
in vec2 uv;
in vec4 tint;
out vec4 colour;
void main() { colour = tint * textureLod(picture, uv, 0.0); }
"""
"""A plain lookup would take llvmpipe's fast path, which in Mesa 22 leaves holes."""
_ATTRIBUTES = (
    (2, gl.GL_FLOAT, imgui.VERTEX_BUFFER_POS_OFFSET),
    (2, gl.GL_FLOAT, imgui.VERTEX_BUFFER_UV_OFFSET),
    (4, gl.GL_UNSIGNED_BYTE, imgui.VERTEX_BUFFER_COL_OFFSET),
)
_INDEX = gl.GL_UNSIGNED_SHORT if imgui.INDEX_SIZE == 2 else gl.GL_UNSIGNED_INT


class Backend:
    def __init__(self) -> None:
        """In the console's context, whose state is all its own."""
        prepare_context()
        self._program = Program(_FRAGMENT, _VERTEX)
        self._board = Easel()
        self._atlases: dict[int, Texture] = {}
        self._shown: dict[int, Texture] = {}
        for kind in (gl.GL_ARRAY_BUFFER, gl.GL_ELEMENT_ARRAY_BUFFER):
            gl.glGenBuffers(1, byref(name := gl.GLuint()))
            gl.glBindBuffer(kind, name)
        for index, (size, kind, offset) in enumerate(_ATTRIBUTES):
            gl.glEnableVertexAttribArray(index)
            gl.glVertexAttribPointer(index, size, kind, kind != gl.GL_FLOAT, imgui.VERTEX_SIZE, offset)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        imgui.get_io().backend_flags |= (
            imgui.BackendFlags.RENDERER_HAS_TEXTURES | imgui.BackendFlags.RENDERER_HAS_VTX_OFFSET
        )

    def image(self, texture: Texture) -> int:
        """ImGui's name for a texture, in this frame. Its top is at v = 1."""
        self._shown[texture.name.value] = texture
        return texture.name.value

    def draw(
        self, data: imgui.DrawData, staying: Iterable[imgui.DrawList], pixels: Size, point: float
    ) -> None:
        """What stays is drawn over what stayed before, and the rest over a copy of that."""
        for atlas in data.textures or ():
            self._keep_up(atlas)
        lists, stays = list(data.commands_lists), {shapes.vtx_buffer_data for shapes in staying}
        board = self._board.aim(pixels)
        self._draw([shapes for shapes in lists if shapes.vtx_buffer_data in stays], pixels, point)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        stretch(board, Box(0, 0, *pixels))
        self._draw([shapes for shapes in lists if shapes.vtx_buffer_data not in stays], pixels, point)
        self._shown = {}

    def _draw(self, lists: Iterable[Any], pixels: Size, point: float) -> None:
        textures, bound, clipped = self._shown | self._atlases, None, None
        self._program.set({"size": (pixels[0] / point, pixels[1] / point)})
        gl.glBindSampler(unit := self._program.units["picture"], 0)
        gl.glEnable(gl.GL_BLEND)
        gl.glEnable(gl.GL_SCISSOR_TEST)
        for shapes in lists:
            vertices, indexes = (
                shapes.vtx_buffer_size * imgui.VERTEX_SIZE,
                shapes.idx_buffer_size * imgui.INDEX_SIZE,
            )
            gl.glBufferData(gl.GL_ARRAY_BUFFER, vertices, shapes.vtx_buffer_data, gl.GL_STREAM_DRAW)
            gl.glBufferData(gl.GL_ELEMENT_ARRAY_BUFFER, indexes, shapes.idx_buffer_data, gl.GL_STREAM_DRAW)
            for command in shapes.commands:
                if (texture := textures[command.tex_ref.get_tex_id()]) is not bound:
                    (bound := texture).bind(unit, opaque=isinstance(texture, Target))
                if command.clip_rect != clipped:
                    clipped = command.clip_rect
                    left, top, right, bottom = (round(edge * point) for edge in clipped)
                    gl.glScissor(left, pixels[1] - bottom, max(right - left, 0), max(bottom - top, 0))
                gl.glDrawElementsBaseVertex(
                    gl.GL_TRIANGLES,
                    command.elem_count,
                    _INDEX,
                    command.idx_offset * imgui.INDEX_SIZE,
                    command.vtx_offset,
                )
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glDisable(gl.GL_BLEND)

    def _keep_up(self, atlas: imgui.TextureData) -> None:
        """ImGui adds letters to its atlas as they are first used."""
        status = imgui.TextureStatus
        if atlas.status in (status.WANT_CREATE, status.WANT_UPDATES):
            pixels = Pixels((atlas.width, atlas.height), "rgba", bytes(atlas.get_pixels()))
            texture = self._atlases.get(atlas.get_tex_id()) or Texture(pixels.size)
            texture.fill(pixels)
            self._atlases[texture.name.value] = texture
            atlas.set_tex_id(texture.name.value)
            atlas.set_status(status.OK)
        elif atlas.status == status.WANT_DESTROY and atlas.unused_frames:
            self._atlases.pop(atlas.get_tex_id()).delete()
            atlas.set_tex_id(0)
            atlas.set_status(status.DESTROYED)
