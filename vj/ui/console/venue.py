"""The Output panel: the screen, the picture's place on it, the cards and the delay. It saves itself."""

import math
import threading
import time
from collections.abc import Callable, Sequence

import numpy as np
from slimgui import imgui

from vj.engine.playback import Playback
from vj.files.venue import FITS, FLIPS, MOST_CROP, SQUARE, is_convex, save_venue
from vj.model.problem import log
from vj.model.values import parse_size
from vj.render.projection import Point, perspective
from vj.render.surfaces import Target, Texture
from vj.ui import framing
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.monitors import fitted
from vj.ui.console.rect import Rect
from vj.ui.console.theme import GAP
from vj.ui.screens import lasting_name, name_of, screens
from vj.ui.wall import Card

SAVE_AFTER_S = 0.5
MOST_OFFSET_MS = 300
_SIZES = ("as the window", "640x360", "960x540", "1280x720", "1920x1080", "2560x1440", "3840x2160")
_HANDLE, _TILES = 11, 4


class Venue:
    def __init__(self, booth: Booth, image: Callable[[Texture], int]) -> None:
        self._booth, self._wall, self._image = booth, booth.wall, image
        self._unsaved: dict[tuple[str, str], object] = {}
        self._save_at, self._saving = math.inf, threading.Lock()
        # The last venue's offset is still in force, and nothing else would show it.
        if offset := round(booth.music.offset_s * 1000):
            way = "earlier" if offset > 0 else "later"
            log.info("The picture is drawn %d ms %s; the Output panel sets that", abs(offset), way)

    def poll(self) -> None:
        if time.monotonic() >= self._save_at:
            self._save_at = math.inf
            self._booth.reloader.submit(lambda _: self.save())

    def save(self) -> None:
        """From any thread. Raises Failure."""
        with self._saving:
            if changes := {key: self._unsaved.pop(key) for key in list(self._unsaved)}:
                save_venue(changes)

    def draw(self, picture: Target | None) -> None:
        with widgets.scrolling("venue"):
            output, half = self._wall.output, widgets.room().width / 2 - GAP / 2
            self._screen()
            flashing = "Flash on the beat" if self._booth.moment.live else "Flash and click"
            cards: dict[Card, str] = {"test_card": "Test card", "sync_card": flashing}
            for card, text in cards.items():
                if widgets.button(text, half, theme.AMBER if self._wall.card == card else None):
                    self.show_card(None if self._wall.card == card else card)
                imgui.same_line()
            imgui.new_line()
            self._offset()
            self._keystone(picture)
            size = "{}x{}".format(*output.size) if output.size else _SIZES[0]
            if (picked := widgets.menu("size", "Draw at", size, _SIZES)) is not None:
                self._set(
                    "size", parse_size(_SIZES[picked]) if picked else None, _SIZES[picked] if picked else ""
                )
            self._choice("fit", FITS, half)
            imgui.same_line()
            self._choice("flip", FLIPS, half)
            self._crop(half)
            self._area()

    def show_card(self, card: Card | None) -> None:
        self._wall.card = card
        if isinstance(music := self._booth.music, Playback):
            music.clicks_alone(card == "sync_card")

    def _screen(self) -> None:
        placement = self._booth.placement
        names = [
            f"{number}  {name_of(each)}  {each.width}x{each.height}"
            for number, each in enumerate(placement.screens, 1)
        ]
        shown = f"{placement.wanted} (missing)" if placement.is_lost else name_of(placement.screen)
        picked = widgets.menu("screen", "Screen", shown, names, -(92 + GAP))
        if imgui.is_item_activated():
            placement.screens = screens()
        wanted = (
            placement.wanted if picked is None else lasting_name(placement.screens[picked], placement.screens)
        )
        imgui.same_line()
        toggled = widgets.button("Fullscreen", 92, theme.ACCENT if placement.fullscreen else None)
        if toggled or picked is not None:
            placement.choose(wanted, placement.fullscreen != toggled)
            self._set("screen", wanted)
            self._set("fullscreen", placement.fullscreen)

    def _offset(self) -> None:
        music = self._booth.music
        before = round(music.offset_s * 1000)
        moved = widgets.amount(
            "Picture earlier by", before, -MOST_OFFSET_MS, MOST_OFFSET_MS, f"{before} ms", -2 * 28
        )
        offset = before if moved is None else round(moved)
        for text, step in (("\N{MINUS SIGN}", -5), ("+", 5)):
            imgui.same_line(spacing=2)
            offset += step * widgets.button(text, 26)
        if offset != before and abs(offset) <= 2000:
            music.offset_s = offset / 1000
            self._keep("audio", "offset_ms", offset)
        if self._wall.card == "sync_card":
            heard = "the beat in the room" if self._booth.moment.live else "the click"
            widgets.note(f"Watch the wall, and move this until the flash lands on {heard}.", theme.AMBER)

    def _keystone(self, picture: Target | None) -> None:
        output, whole = (
            self._wall.output,
            widgets.space(0, max(imgui.get_content_region_avail()[1] - 204, 110)),
        )
        after = imgui.get_cursor_screen_pos()
        inside = Rect(
            whole.left + _HANDLE, whole.top + _HANDLE, whole.right - _HANDLE, whole.bottom - _HANDLE
        )
        rect, shapes = fitted(self._wall.box[2:], inside), widgets.shapes()
        widgets.fill(whole, theme.WELL, theme.ROUND)
        widgets.fill(rect, theme.BLACK)
        points = [(rect.x(x), rect.top + y * rect.height) for x, y in output.corners]
        if picture:
            upright = rect.left, rect.bottom, rect.width, -rect.height
            _in_perspective(self._image(picture), framing.keystoned(output, upright))
        shapes.add_polyline(points, theme.ACCENT, imgui.DrawFlags.CLOSED, 1)
        for index, (x, y) in enumerate(points):
            widgets.patch(f"corner {index}", Rect(x - _HANDLE, y - _HANDLE, x + _HANDLE, y + _HANDLE))
            widgets.hint("Keystone: drag a corner, with Shift for fine steps. A double click squares it.")
            shapes.add_circle_filled((x, y), 5, theme.TEXT if widgets.is_hovered() else theme.ACCENT)
            if widgets.is_hovered() and imgui.is_mouse_double_clicked(imgui.MouseButton.LEFT):
                self._set("corners", SQUARE)
            elif imgui.is_item_active():
                self._drag_corner(index, rect)
        imgui.set_cursor_screen_pos(after)

    def _drag_corner(self, index: int, rect: Rect) -> None:
        io, corners = imgui.get_io(), list(self._wall.output.corners)
        moves = zip(corners[index], io.mouse_delta, (rect.width, rect.height), strict=True)
        share = widgets.FINE if io.key_shift else 1
        corners[index] = [round(min(max(was + share * move / side, 0), 1), 5) for was, move, side in moves]
        if corners != self._wall.output.corners and is_convex(corners):
            self._set("corners", corners)

    def _crop(self, width: float) -> None:
        widgets.heading("Crop the picture")
        crop = self._wall.output.crop
        for index, side in ((0, "Left"), (2, "Right"), (1, "Top"), (3, "Bottom")):
            if (
                moved := widgets.amount(side, crop[index], 0, MOST_CROP, f"{crop[index]:.1%}", width)
            ) is not None:
                self._set("crop", [*crop[:index], round(moved, 3), *crop[index + 1 :]])
            if index < 2:
                imgui.same_line()

    def _area(self) -> None:
        widgets.heading("LED wall: left, top, width, height in pixels")
        whole = [0, 0, *self._wall.window.get_framebuffer_size()]
        imgui.set_next_item_width(-(56 + GAP))
        left, top, width, height = self._wall.output.area or whole
        typed = imgui.input_int4("##area", (left, top, width, height))[1]
        if imgui.is_item_deactivated_after_edit():
            self._set("area", [min(max(number, index // 2), 8192) for index, number in enumerate(typed)])
        imgui.same_line()
        if widgets.button("All", 56, about="Use the whole screen"):
            self._set("area", [])

    def _choice(self, key: str, choices: Sequence[str], width: float) -> None:
        chosen = getattr(self._wall.output, key)
        if (picked := widgets.menu(key, key.capitalize(), chosen, choices, width)) is not None:
            self._set(key, choices[picked])

    def _set(self, key: str, value: object, written: object = None) -> None:
        self._wall.output = self._wall.output.model_copy(update={key: value})
        self._keep("output", key, value if written is None else written)

    def _keep(self, table: str, key: str, value: object) -> None:
        self._unsaved[table, key], self._save_at = value, time.monotonic() + SAVE_AFTER_S


def _in_perspective(image: int, corners: tuple[Point, ...]) -> None:
    """ImGui stretches a picture evenly, so it is drawn in tiles."""
    steps = np.linspace(0, 1, _TILES + 1)
    places = np.dstack([*np.meshgrid(steps, steps), np.ones((_TILES + 1, _TILES + 1))])
    points = places @ np.linalg.inv(perspective(corners)).T
    mesh = np.dstack([points[..., :2] / points[..., 2:], places[..., :2]]).tolist()
    for row, column in np.ndindex(_TILES, _TILES):
        tile = (mesh[row + down][column + across] for down, across in ((0, 0), (0, 1), (1, 1), (1, 0)))
        a, b, c, d = (((x, y), (u, v)) for x, y, u, v in tile)
        widgets.shapes().add_image_quad(image, a[0], b[0], c[0], d[0], a[1], b[1], c[1], d[1])
