"""The four layers, side by side like a mixer's channels."""

from slimgui import imgui

from vj.model.address import LAYERS
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.rect import Rect
from vj.ui.console.theme import GAP, ROUND, ROW, SMALL

HEIGHT = 128
SCENE_PAYLOAD = "scene"
_HOLDERS = {"score": theme.BLUE, "autopilot": theme.GREEN, "hand": theme.AMBER, "take": theme.AMBER}


def layers(booth: Booth, dials: Dials) -> None:
    whole = widgets.room(0, HEIGHT)
    width = (whole.width + GAP) / LAYERS
    for number in range(1, LAYERS + 1):
        left = round(whole.left + (number - 1) * width)
        _layer(booth, dials, number, whole.but(left=left, right=round(left + width - GAP)))


def dropped_scene() -> str | None:
    """The path of a scene that was dragged from the grid, and has just been let go on the last item."""
    if not imgui.begin_drag_drop_target():
        return None
    # ImGui's own outline would spill over the panel's edge, and stay there.
    payload = imgui.accept_drag_drop_payload(SCENE_PAYLOAD, imgui.DragDropFlags.ACCEPT_NO_DRAW_DEFAULT_RECT)
    widgets.outline(Rect(*imgui.get_item_rect_min(), *imgui.get_item_rect_max()), theme.ACCENT)
    path = payload.data().decode(errors="surrogateescape") if payload else None
    imgui.end_drag_drop_target()
    return path


def _layer(booth: Booth, dials: Dials, number: int, card: Rect) -> None:
    performance, address = booth.performance, f"layer/{number}"
    scene, coming, holder = performance.scene(number), performance.coming(number), performance.holder(number)
    is_selected = number == performance.selected
    widgets.fill(card, theme.PANEL, ROUND + 2)
    if is_selected:
        widgets.outline(Rect(card.left + 1, card.top + 1, card.right - 1, card.bottom - 1), theme.ACCENT)
    if widgets.patch(address, card.but(bottom=card.top + 38)):
        booth.do(f"{address}/select")
    dials.offer(f"{address}/select")
    if path := dropped_scene():
        booth.do(f"{address}/scene", path)

    line = Rect(card.left + 8, card.top + 4, card.right - 8, card.top + 22)
    widgets.write(str(number), line, theme.ACCENT if is_selected else theme.DIM, bold=True)
    name, colour = (scene.name, theme.TEXT) if scene else ("empty", theme.FAINT)
    widgets.write(name, line.but(left=line.left + 15), colour, bold=bool(scene))
    line = Rect(line.left + 15, line.bottom - 2, line.right, line.bottom + 14)
    if coming and (not scene or coming != scene.path):
        widgets.write(f"next: {coming.stem}", line, theme.AMBER, size=SMALL)
    elif holder:
        widgets.write(holder, line, _HOLDERS[holder], size=SMALL)

    inner = card.width - 16
    for row, name in enumerate(("opacity", "blend")):
        imgui.set_cursor_screen_pos((card.left + 8, card.top + 41 + row * (ROW + 4)))
        dials.any(f"{address}/{name}", "Opacity" * (name == "opacity"), inner)
    imgui.set_cursor_screen_pos((card.left + 8, card.top + 41 + 2 * (ROW + 4)))
    imgui.push_style_var(imgui.StyleVar.FRAME_PADDING, (0, 4))
    dials.button(f"{address}/hold", "Hold", inner * 0.42 - 2, lit=theme.AMBER)
    imgui.same_line(spacing=4)
    dials.button(f"{address}/resume", "Resume", inner * 0.58 - 2)
    imgui.pop_style_var()
