"""The MIDI panel: what is plugged in, and what was learned."""

from slimgui import imgui

from vj.files.learned import described
from vj.model.midi import plain
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.mappings import Mappings
from vj.ui.console.theme import GAP, SMALL


def controllers(booth: Booth, mappings: Mappings) -> None:
    with widgets.scrolling("controllers"):
        widgets.heading("Plugged in")
        for port, controller in booth.rig.controllers.items():
            profile, rect = controller.layout.profile, widgets.space()
            taken = widgets.write(profile.name if profile else "no profile", rect, theme.DIM, 1, SMALL)
            widgets.write(plain(port), rect.but(right=rect.right - taken - GAP))
        if not booth.rig.controllers:
            widgets.note("Nothing. A controller works as soon as you plug it in.")
        widgets.heading("Learned")
        for index, table in enumerate(mappings.learned):
            target, device, source = described(table)
            rect = widgets.space(-(64 + GAP), 36)
            widgets.write(target, rect.but(bottom=rect.top + 18))
            widgets.write(f"{device}  {source}", rect.but(top=rect.top + 18), theme.DIM, size=SMALL)
            imgui.same_line()
            if widgets.button(f"Forget##{index}", 64):
                mappings.forget(table)
        widgets.note("Right-click any control and choose Learn. Then move a knob or press a button.")
