"""Lays the panels out, and draws them between the output's frames."""

from collections.abc import Callable
from functools import partial

import pyglet.gl as gl
from pyglet.display.base import Screen
from slimgui import imgui

from vj.engine.editor import Editor
from vj.engine.playback import Playback
from vj.files.places import unsaved_folder
from vj.model.problem import log
from vj.ui.console import header, health, layers, theme, widgets
from vj.ui.console.backend import Backend
from vj.ui.console.booth import Booth
from vj.ui.console.controllers import controllers
from vj.ui.console.dials import Dials
from vj.ui.console.drops import Drops
from vj.ui.console.letters import Letters, fonts
from vj.ui.console.listening import listening
from vj.ui.console.mappings import Mappings
from vj.ui.console.monitors import Monitors
from vj.ui.console.panels import FIXED, Panel, Panels
from vj.ui.console.rack import Rack
from vj.ui.console.rect import Rect
from vj.ui.console.scenes import SceneGrid
from vj.ui.console.theme import GAP
from vj.ui.console.timeline import Timeline
from vj.ui.console.turns import Turns
from vj.ui.console.venue import Venue
from vj.ui.console.window import ConsoleWindow
from vj.ui.stage import Desk, Stage


class Console:
    def __init__(self, booth: Booth, stage: Stage, door: Desk, screen: Screen) -> None:
        """Leaves its own context current."""
        imgui.create_context()
        self._io = io = imgui.get_io()
        io.ini_filename = io.log_filename = None
        io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
        io.config_error_recovery_enable_debug_log = True
        theme.dress()
        self._letters = Letters(booth.reloader.submit)
        self.window, self.editor = ConsoleWindow(screen), Editor(booth.reloader)
        self.window.hands = stage
        self._booth, self._door, self._guard = booth, door, stage.guard
        self._backend = Backend()
        image, music = self._backend.image, booth.music
        self._mappings, self._drops = Mappings(booth), Drops(booth, self.editor)
        self._dials = dials = Dials(booth, self._mappings)
        self._monitors, self._venue = Monitors(booth, dials, image), Venue(booth, image)
        self._grid, rack = SceneGrid(booth, dials, image), Rack(booth, dials, self.editor, self._drops.launch)
        self._timeline = (
            Timeline(booth, music, dials, self.editor, image) if isinstance(music, Playback) else None
        )
        self._tabs: dict[str, Callable[[], None]] = {
            "Scene": rack.layer,
            "Master": rack.master,
            "Output": lambda: self._venue.draw(self._monitors.output),
            "MIDI": partial(controllers, booth, self._mappings),
        }
        self._tab, self._panels, self._turns = "Scene", Panels(stage.guard), Turns()
        self._shape: object = None
        booth.reloader.stock_up()
        if any(unsaved_folder().glob("*.toml")):
            log.info("Changes that were not saved last time are in %s", unsaved_folder())

    def frame(self, now: float, due: float) -> None:
        if not self._turns.is_due(now, self.window.is_in_hand):
            return
        with self._turns.take(now, due) as passed:
            self._io.delta_time = passed
            self._frame(now)

    def flush(self) -> None:
        """On the way out, when the reloader may be too busy to do it."""
        self._guard(self._venue.save)

    def _frame(self, now: float) -> None:
        self._mappings.poll(now)
        self._drops.poll()
        self._venue.poll()
        while self.window.chords:
            self._command(self.window.chords.pop(0))
        if not self.window.visible or self.window.is_minimised or not all(self.window.get_framebuffer_size()):
            # With no way to stop it, learning would leave the controllers dead.
            self._mappings.learn(None)
            return
        self._guard(self._monitors.film)
        filmed = gl.glFenceSync(gl.GL_SYNC_GPU_COMMANDS_COMPLETE, 0)
        # Another context may wait only for a fence that was sent, and macOS does not send it by itself.
        gl.glFlush()
        self.window.switch_to()
        try:
            self._draw(filmed)
        finally:
            gl.glDeleteSync(filmed)

    def _draw(self, filmed: object) -> None:
        pixels, point = self.window.get_framebuffer_size(), self.window.point
        self._io.display_size = size = pixels[0] / point, pixels[1] / point
        self._io.display_framebuffer_scale = point, point
        self._guard(self._letters.poll)
        self.window.feed_text()
        imgui.new_frame()
        imgui.push_font(fonts[0], theme.USUAL)
        try:
            self._lay_out(*size)
        finally:
            imgui.pop_font()
            imgui.render()
        gl.glWaitSync(filmed, 0, gl.GL_TIMEOUT_IGNORED)
        self._backend.draw(imgui.get_draw_data(), widgets.staying, pixels, point)
        self.window.flip()

    def _lay_out(self, width: float, height: float) -> None:
        booth, dials = self._booth, self._dials
        top, foot = header.HEIGHT + 16 + GAP, height - health.HEIGHT - 2
        low = round(foot - (self._timeline.height(height) if self._timeline else 132))
        left = round(min(max(0.27 * width, 0.39 * width - 154), (low - top - 86) * 8 / 9 + 16)) + GAP
        right = round(width - min(max(0.265 * width, 320), 440)) - GAP
        bottom = Rect(GAP, low, width - GAP, foot)
        while self.window.dropped:
            paths, place = self.window.dropped.pop(0)
            self._drops.take(paths, bottom.holds(*place))

        middle = Rect(left + GAP, top, right - GAP, top + layers.HEIGHT)
        # The bottom line holds the menu that a right click opens, wherever that is.
        asks = imgui.is_mouse_clicked(imgui.MouseButton.RIGHT)
        panels = [
            Panel("header", Rect(0, 0, width, top - GAP), partial(header.header, booth, dials)),
            Panel("monitors", Rect(GAP, top, left, low - GAP), self._monitors.draw, always=True),
            Panel("layers", middle, partial(layers.layers, booth, dials), bare=True),
            Panel("scenes", middle.but(top=middle.bottom + GAP, bottom=low - GAP), self._grid.draw),
            Panel("tabs", Rect(right, top, width - GAP, low - GAP), self._inspector),
            Panel("music", bottom, self._music),
            Panel("health", Rect(0, foot, width, height), self._health, bare=True, always=asks),
        ]
        floor, shape = (
            imgui.get_background_draw_list(),
            (width, height, low, self._io.display_framebuffer_scale),
        )
        widgets.staying[:] = [floor]
        if is_new := shape != self._shape:
            self._shape = shape
            floor.add_rect_filled((0, 0), (width, height), theme.FLOOR)
        self._panels.draw(panels, is_new or self.window.is_keyed)
        if self._door.helping:
            imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.5))
            imgui.push_style_color(imgui.Col.WINDOW_BG, theme.KEY)
            imgui.begin("keys", flags=FIXED | imgui.WindowFlags.ALWAYS_AUTO_RESIZE)
            with widgets.canvas():
                health.key_sheet(booth)
            imgui.end()
            imgui.pop_style_color()

    def _music(self) -> None:
        if self._timeline:
            self._timeline.draw()
        elif not isinstance(music := self._booth.music, Playback):
            listening(music, self._booth.moment, self._dials)

    def _inspector(self) -> None:
        self._tab = widgets.tabs(list(self._tabs), self._tab)
        imgui.spacing()
        self._panels.part(self._tab, self._tabs[self._tab])

    def _health(self) -> None:
        health.health(self._booth, self._mappings)
        self._dials.menu()
        if self._mappings.lesson and imgui.is_key_pressed(imgui.Key.KEY_ESCAPE):
            self._mappings.learn(None)

    def _command(self, chord: str) -> None:
        if chord == "Z":
            self.editor.undo()
        elif chord in ("Y", "Shift+Z"):
            self.editor.redo()
        elif chord == "F":
            self._grid.wants_focus = True
        elif chord == "S":
            self._timeline.cues.save() if self._timeline else self.editor.save_show(self._booth.music.entry)
