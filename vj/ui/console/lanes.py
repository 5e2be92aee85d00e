"""The lanes of the take that is replayed or recorded, drawn over the waveform."""

import numpy as np
from slimgui import imgui

from vj.model.sound import Floats
from vj.perform.take_lanes import TakeLane
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.plot import unbroken
from vj.ui.console.rect import Rect
from vj.ui.console.view import View

LOWEST, HIGHEST = 17, 34
_POINTS_A_STEP = 3


class Lanes:
    def __init__(self, booth: Booth) -> None:
        self._booth, self._page = booth, 0
        self._lines: dict[str, tuple[object, list[Floats]]] = {}

    def draw(self, view: View, rect: Rect) -> None:
        """As many as fit. A button turns to the others."""
        if not (lanes := self._booth.engine.lanes()):
            return
        fitting = max(int(rect.height // LOWEST), 1)
        height, pages = min(rect.height / min(len(lanes), fitting), HIGHEST), -(-len(lanes) // fitting)
        addresses = sorted(lanes, key=lambda address: not lanes[address].is_recording)
        for index, address in enumerate(addresses[self._page % pages * fitting :][:fitting]):
            top = round(rect.top + index * height)
            self._lane(
                view, Rect(rect.left, top, rect.right, round(top + height) - 1), address, lanes[address]
            )
        if pages > 1:
            imgui.set_cursor_screen_pos((rect.right - 110, rect.top + 2))
            self._page += widgets.button(f"Lanes {self._page % pages + 1} of {pages}###page", 108)

    def _lane(self, view: View, row: Rect, address: str, lane: TakeLane) -> None:
        colour = theme.RED if lane.is_recording else theme.AMBER
        widgets.fill(row.but(bottom=row.bottom + 1), theme.faded(theme.WELL, 0.82))
        widgets.fill(row.but(top=row.bottom, bottom=row.bottom + 1), theme.KEY)
        made_for, lines = self._lines.get(address, (None, []))
        if made_for != (state := (id(lane), len(lane.positions), view, row)):
            lines = _lines(view, row, lane)
            self._lines[address] = state, lines
        for points in lines:
            widgets.shapes().add_polyline(points, colour, imgui.DrawFlags.NONE, 1)
        title, index = address, np.searchsorted(lane.positions, self._booth.moment.position, "right") - 1
        if lane.scenes and index >= 0 and np.isfinite(lane.values[index]):
            title += f"  {lane.scenes[int(lane.values[index])]}"
        widgets.write(title, row.but(left=row.left + 6), theme.DIM, size=theme.SMALL - 1)


def _lines(view: View, row: Rect, lane: TakeLane) -> list[Floats]:
    """Looked up at even steps, so that a million moves cost no more than ten."""
    across = np.arange(row.left, row.right, _POINTS_A_STEP)
    indexes = (
        np.searchsorted(lane.positions, view.start + (across - view.left) / view.width * view.length, "right")
        - 1
    )
    values = (
        np.where(indexes >= 0, np.asarray(lane.values)[indexes], np.nan)
        if len(lane.values)
        else across * np.nan
    )
    if not len(seen := values[np.isfinite(values)]):
        return []
    low, high = min(seen.min(), 0), max(seen.max(), 1e-6)
    return unbroken(
        np.column_stack([across, row.bottom - 2 - (values - low) / (high - low) * (row.height - 4)])
    )
