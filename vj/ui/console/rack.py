"""The parameters and effects of the selected layer's scene, or of the master."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from slimgui import imgui

from vj.engine.editor import Editor, folder_of
from vj.files.edits import Edit, rack
from vj.files.places import stock_effects
from vj.model.address import param_address
from vj.model.media import Text
from vj.model.moment import CLOCKS
from vj.model.scene import LFOS, SOURCES, Modulation, Scene, Stage
from vj.perform import modulation
from vj.ui.console import theme, widgets
from vj.ui.console.booth import Booth
from vj.ui.console.dials import Dials
from vj.ui.console.letters import clean, showable
from vj.ui.console.theme import GAP, ROW, SMALL

_SOURCES = ("none", *(source for source in SOURCES if source not in (*CLOCKS, "bpm")))
_CYCLES = (0.25, 0.5, 1, 2, 4, 8, 16, 32, 64)
_MODULATOR_WIDTH = 66
_FIRST_AMOUNT = 0.25
"""Of the parameter's range."""


class Rack:
    def __init__(
        self, booth: Booth, dials: Dials, editor: Editor, launch: Callable[[int, Path], None]
    ) -> None:
        self._booth, self._dials, self._editor, self._launch = booth, dials, editor, launch
        self._effects: list[Path] = []
        self._typed, self._folded = "", set[str]()
        self._saving: Scene | None = None
        self._values: dict[str, object] = {}
        """The scene that is being named and its values, which stay the same if another comes on meanwhile."""
        self._amount = 0.0
        """Of the modulation whose popup is open."""
        self._retype: Callable[[str], None] | None = None

    def layer(self) -> None:
        number = self._booth.performance.selected
        if not (scene := self._booth.performance.scene(number)):
            widgets.note(f"Layer {number} is empty. Turn its opacity down first to prepare a scene unseen.")
            return
        is_changed = self._editor.is_changed(scene.path)
        widgets.label(
            scene.name + " •" * is_changed, width=-(56 + 60 + 2 * GAP), size=theme.LARGE - 3, bold=True
        )
        imgui.same_line()
        if widgets.button("Reset", 56, about="Back to the scene as it was saved"):
            self._booth.do(f"layer/{number}/reset")
            if is_changed:
                self._editor.revert(scene.path)
        self._dials.offer(f"layer/{number}/reset")
        imgui.same_line()
        if widgets.button("Save…", 60, theme.AMBER if is_changed else None, "Save what you see as a scene"):
            self._typed, self._values = scene.name, dict(self._changed(scene, number))
            self._saving = scene
            imgui.open_popup("save")
        self._save(number, self._saving or scene)
        self._stages(scene, scene, number, partial(self._editor.edit, scene.path, False), scene.path)

    def master(self) -> None:
        entry, master = self._booth.music.entry, self._booth.performance.score.master
        widgets.note("Effects on the whole picture. They are part of the show.")
        if self._booth.moment.live and widgets.button(
            "Save show", lit=theme.AMBER if self._editor.is_changed(entry) else None
        ):
            self._editor.save_show(entry)
        self._stages(master, self._booth.show.master, None, partial(self._editor.edit, entry, True), entry)

    def _stages(
        self, scene: Scene, written: Scene, layer: int | None, edit: Callable[[Edit], None], subject: Path
    ) -> None:
        """`written` is the part of the scene that is in the subject's file. The master has no layer."""
        with widgets.scrolling("stages"):
            retypes = False
            for stage in scene.stages:
                can_edit = edit if not stage.effect or stage.mix_key in written.controls else None
                # A drag or a popup must not carry over to a scene that comes on meanwhile.
                imgui.push_id(clean(f"{subject} {stage.effect}"))
                if not stage.effect or self._effect(stage, layer, can_edit):
                    for name, keys in _parameters(scene, stage):
                        self._parameter(scene, layer, name, keys, can_edit)
                    for name, media in stage.images.items():
                        if can_edit and isinstance(media, Text):
                            retypes |= self._text(stage.key(name), media.words, can_edit)
                imgui.pop_id()
            if retypes:
                imgui.open_popup("text")
            if self._is_entered("text", "Change the text to", "Show") and self._retype:
                self._retype(self._typed)
            imgui.spacing()
            if widgets.button("Add an effect", -1):
                self._effects = stock_effects()
                imgui.open_popup("effects")
            with widgets.popup("effects", 200) as is_open:
                for path in self._effects if is_open else ():
                    if imgui.selectable(clean(path.stem))[0]:
                        edit(partial(rack.add_effect, shader=path, folder=folder_of(subject)))

    def _effect(self, stage: Stage, layer: int | None, edit: Callable[[Edit], None] | None) -> bool:
        """Its title. Returns whether it is unfolded."""
        imgui.spacing()
        rect, name = widgets.room(-3 * (ROW + 2)), param_address(layer, stage.mix_key)
        if widgets.patch("fold", rect):
            self._folded ^= {name}
        widgets.write("▶" if name in self._folded else "▼", rect, theme.FAINT, size=SMALL - 3)
        widgets.write(stage.effect, rect.but(left=rect.left + 14), bold=True)
        moves = (
            ("↑", "Earlier in the chain", partial(rack.move_effect, name=stage.effect, by=-1)),
            ("↓", "Later in the chain", partial(rack.move_effect, name=stage.effect, by=1)),
            ("\N{MULTIPLICATION SIGN}", "Remove it", partial(rack.remove_effect, name=stage.effect)),
        )
        imgui.push_style_var(imgui.StyleVar.FRAME_PADDING, (0, 4))
        for sign, about, change in moves if edit else ():
            imgui.same_line(spacing=2)
            if widgets.button(sign, ROW, about=about) and edit:
                edit(change)
        imgui.pop_style_var()
        return name not in self._folded

    def _parameter(
        self, scene: Scene, layer: int | None, name: str, keys: list[str], edit: Callable[[Edit], None] | None
    ) -> None:
        controls, title = [scene.controls[key] for key in keys], name.rpartition("/")[2]
        is_colour = len(keys) > 2 and all(
            (each.kind, each.low, each.high) == ("number", 0, 1) for each in controls
        )
        if not imgui.is_rect_visible((1, rows := (1 if is_colour else len(keys)) * (ROW + 4) - 4)):
            imgui.dummy((1, rows))
            return
        width, addresses = -(_MODULATOR_WIDTH + 2), [param_address(layer, key) for key in keys]
        if is_colour:
            self._dials.colour(addresses, title, width)
        for key, address in zip(() if is_colour else keys, addresses, strict=False):
            by, knob = scene.modulations.get(key), scene.knobs.index(key) + 1 if key in scene.knobs else 0
            self._dials.any(
                address,
                f"{knob}  " * bool(knob) + title + key[len(name) :].replace("/", " "),
                width,
                modulation.value(by, self._booth.moment) if by else None,
                f"layer/selected/knob/{knob}" * bool(knob),
            )
        if edit and controls[0].kind != "trigger":
            imgui.same_line(spacing=2)
            self._modulator(name, scene.modulations.get(keys[0]), controls[0].high - controls[0].low, edit)

    def _text(self, key: str, words: str, edit: Callable[[Edit], None]) -> bool:
        """Returns whether it was clicked."""
        rect = widgets.room(-(_MODULATOR_WIDTH + 2))
        if is_clicked := widgets.patch(f"text {key}", rect):
            self._typed = words
            self._retype = lambda typed: edit(partial(rack.set_text, key=key, words=typed))
        widgets.fill(rect, theme.KEY_LIT if widgets.is_hovered() else theme.KEY, theme.ROUND)
        widgets.caption(rect, "text", words[:24])
        return is_clicked

    def _modulator(self, name: str, by: Modulation | None, span: float, edit: Callable[[Edit], None]) -> None:
        rect = widgets.room()
        if widgets.patch(f"by {name}", rect):
            self._amount = by.amount if by else _FIRST_AMOUNT * span
            imgui.open_popup(name)
        is_hovered = widgets.is_hovered()
        if is_hovered:
            widgets.fill(rect, theme.KEY, theme.ROUND)
            widgets.hint("Move it with the music")
        text, colour = (by.source, theme.VIOLET) if by else ("~", theme.DIM if is_hovered else theme.FAINT)
        widgets.write(text, rect, colour, 0.5, SMALL if by else theme.LARGE)
        with widgets.popup(name, 300) as is_open:
            if is_open and (new := self._modulation(by, span)) != by:
                edit(partial(rack.modulate, key=name, modulation=new))

    def _modulation(self, by: Modulation | None, span: float) -> Modulation | None:
        for index, source in enumerate(_SOURCES):
            if index % 3:
                imgui.same_line(spacing=4)
            if widgets.button(source, 100, theme.VIOLET if source == (by.source if by else "none") else None):
                by = Modulation(source, self._amount, by.beats if by else Modulation.beats) if index else None
        if not by:
            return None
        moved = widgets.amount("Amount", self._amount, -span, span, widgets.number_text(self._amount, span))
        self._amount = self._amount if moved is None else moved
        if imgui.is_item_deactivated():
            by = replace(by, amount=self._amount)
        if by.source in LFOS:
            picked = widgets.menu(
                "cycle", "Beats a cycle", f"{by.beats:g}", [f"{each:g}" for each in _CYCLES]
            )
            by = by if picked is None else replace(by, beats=_CYCLES[picked])
        return by

    def _save(self, number: int, scene: Scene) -> None:
        if self._is_entered("save", "Save the scene as", "Save"):
            self._editor.save_scene(scene.path, self._typed, self._values, partial(self._launch, number))

    def _is_entered(self, popup: str, heading: str, verb: str) -> bool:
        """A popup outlasts a change of scene. A field in the panel would go, and a B would then black out."""
        with widgets.popup(popup, 260) as is_open:
            if not is_open:
                return False
            widgets.heading(heading)
            if imgui.is_window_appearing():
                imgui.set_keyboard_focus_here()
            imgui.set_next_item_width(190)
            flags = imgui.InputTextFlags.ENTER_RETURNS_TRUE | imgui.InputTextFlags.AUTO_SELECT_ALL
            entered, typed = imgui.input_text("##typed", showable(self._typed), flags)
            self._typed = showable(typed)
            imgui.same_line()
            if entered := widgets.button(verb, 60, theme.ACCENT) or entered:
                imgui.close_current_popup()
            return entered

    def _changed(self, scene: Scene, layer: int) -> Iterator[tuple[str, object]]:
        """Those that differ from the scene's own, as a file writes them."""
        for stage in scene.stages:
            for name, keys in _parameters(scene, stage):
                controls = [scene.controls[key] for key in keys]
                values = [self._booth.engine.value(param_address(layer, key)) for key in keys]
                if controls[0].kind != "trigger" and values != [control.default for control in controls]:
                    written = [
                        rack.as_written(control, value)
                        for control, value in zip(controls, values, strict=True)
                    ]
                    yield name, written if len(written) > 1 else written[0]


def _parameters(scene: Scene, stage: Stage) -> list[tuple[str, list[str]]]:
    """Each by the scene's key for it, with the keys of its components. The mix and the knobs come first."""
    groups = {stage.mix_key: [stage.mix_key]} if stage.effect else {}
    for own in sorted(stage.shader.controls, key=lambda own: (*scene.knobs, own).index(own)):
        groups.setdefault(stage.key(own.partition("/")[0]), []).append(stage.key(own))
    return [(name, sorted(keys, key=lambda key: "xyzw".find(key[-1]))) for name, keys in groups.items()]
