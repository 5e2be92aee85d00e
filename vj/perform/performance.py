"""The score and the hands together: says what any moment looks like."""

from collections.abc import Hashable
from pathlib import Path

from vj.model.address import CONTROLS, KNOB, LAYERS, PARAM, SCENE, Address, parse_address
from vj.model.control import Action, Control, Standing, Value
from vj.model.moment import Moment
from vj.model.plan import FramePlan, LayerPlan
from vj.model.scene import Scene
from vj.model.shader import TICKS_A_SECOND, tick_at
from vj.model.show import Transition
from vj.perform.draws import feedback, has_feedback, scene_draws
from vj.perform.layer import FADER, Layer
from vj.perform.master import Master
from vj.perform.panel import Panel
from vj.perform.score import Score
from vj.perform.sequencer import Holder

FREEZE = "master/freeze"


class Performance:
    """Actions take effect at the moment that it was last advanced to."""

    def __init__(
        self, score: Score, moment: Moment, transition: Transition | None = None, wait: str = "now"
    ) -> None:
        """`transition` and `wait` are for launches by hand."""
        self.score, self.moment = score, moment
        self._transition = transition
        self.layers = {number: Layer(number, score) for number in range(1, LAYERS + 1)}
        self.master, self.selected = Master(score, wait), 1

    @property
    def scenes(self) -> list[Path]:
        """The one on each layer."""
        return [path for layer in self.layers.values() if (path := layer.sequencer.scene(self.moment))]

    def plan(self, moment: Moment) -> FramePlan:
        """Changes nothing, and can be asked about any moment."""
        master, effects = self.master, self.score.master
        frozen, shown = bool(master.panel.value(FREEZE, moment)), moment
        if frozen and not master.panel.is_touched(FREEZE, moment):
            # A take knows where its freeze began, so it needs no picture to have been kept.
            frozen, shown = False, moment.at(master.panel.cue(FREEZE, moment).position)

        def at_tick(tick: int) -> FramePlan:
            return self._mixdown(shown.at(tick / TICKS_A_SECOND))

        tick = tick_at(shown.position)
        ticks = feedback(effects, 0, tick, at_tick) if has_feedback(effects, master.effects, shown) else None
        mixdown = at_tick(tick) if ticks else self._mixdown(shown)
        return FramePlan(
            mixdown.layers, mixdown.effects, ticks, master.brightness(moment), frozen, moment.playing
        )

    def preview(self, number: int, moment: Moment) -> FramePlan:
        """One layer alone, whatever its opacity."""
        picture = self.layers[number].preview(moment, self.master.shared)
        return FramePlan((LayerPlan(number, picture),) if picture else (), playing=moment.playing)

    def scene(self, number: int) -> Scene | None:
        return self.layers[number].scene(self.moment)

    def coming(self, number: int) -> Path | None:
        """The scene that waits to be launched on a layer, or else the one that is on."""
        return self.layers[number].sequencer.coming(self.moment)

    def holder(self, number: int) -> Holder:
        return self.layers[number].sequencer.holder(self.moment)

    def advance(self, moment: Moment, score: Score) -> None:
        """Fire the launches that are due, and drop the hands that a cue has overtaken."""
        last, self.moment = self.moment, moment
        if score is not self.score:
            self.score = score
            self.master.rescore(score)
            for layer in self.layers.values():
                layer.rescore(score, self._transition, last, moment)
        self.master.advance(moment, moment.epoch != last.epoch)
        is_frozen = self.master.panel.value(FREEZE, moment)
        for layer in self.layers.values():
            layer.advance(moment, moment.epoch != last.epoch)
            if not is_frozen:
                layer.sequencer.shown_at = moment.position

    def control(self, text: str) -> Control | None:
        address = parse_address(text)
        if address.pattern == SCENE:
            return Control("scene", 1, max(len(self.score.pool), 1))
        if address.pattern not in (PARAM, KNOB):
            return CONTROLS[address.pattern]
        dial = self._dial(address)
        return dial[0].controls[dial[1]] if dial else None

    def value(self, text: str) -> float:
        address = parse_address(text)
        if dial := self._dial(address):
            return dial[0].target(dial[1], dial[2])
        if address.pattern == "layer/N/hold":
            return float(self._layer(address).sequencer.held is not None)
        if address.pattern == "layer/N/select":
            return float(address.layer == self.selected)
        return self._number_in_pool(self._layer(address)) if address.pattern == SCENE else 0

    def owner(self, text: str) -> Hashable:
        dial = self._dial(parse_address(text))
        return dial[:2] if dial else None

    def standing(self, text: str, scene: Value) -> Standing:
        sequencer, path = self._layer(parse_address(text)).sequencer, self._scene(scene)
        if path is None:
            return "empty"
        if path == sequencer.scene(self.moment):
            return "playing"
        return "pending" if path == sequencer.coming(self.moment) else "loaded"

    def apply(self, action: Action) -> None:
        address = parse_address(action.address)
        if dial := self._dial(address):
            panel, key, moment = dial
            if not isinstance(action.value, str) or action.value in panel.controls[key].choices:
                panel.move(key, panel.controls[key].number(action.value), moment)
        elif address.layer is not None:
            self._apply_to_layer(address, self._layer(address), action.value)

    def _apply_to_layer(self, address: Address, layer: Layer, value: Value) -> None:
        moment, pool = self.moment, self.score.pool
        match address.pattern.removeprefix("layer/N/"):
            case "scene" if path := self._scene(value):
                self._launch(layer, path)
            case "next" if pool:
                self._launch(layer, pool[self._number_in_pool(layer) % len(pool)].path)
            case "previous" if pool:
                self._launch(
                    layer, pool[max(self._number_in_pool(layer), 1) - 2 if len(pool) > 1 else 0].path
                )
            case "hold" if bool(value) != (layer.sequencer.held is not None):
                layer.sequencer.hold(moment.position if value else None, self._transition, moment)
                layer.hold_panels(moment)
            case "resume":
                layer.sequencer.resume(self._transition, moment)
                layer.hold_panels(moment)
            case "reset" if scene := layer.scene(moment):
                layer.panel(scene, moment).reset()
            case "select":
                self.selected = address.layer or self.selected

    def _launch(self, layer: Layer, scene: Path) -> None:
        layer.sequencer.launch(scene, self._transition, self.master.wait(self.moment), self.moment)

    def _scene(self, value: Value) -> Path | None:
        """One that is loaded, by its number in the pool, its path or its name."""
        pool, scenes = self.score.pool, self.score.repertoire.scenes
        if not isinstance(value, str):
            return pool[round(value) - 1].path if 1 <= round(value) <= len(pool) else None
        named = (scene.path for scene in (*pool, *scenes.values()) if scene.name == value)
        return Path(value) if Path(value) in scenes else next(named, None)

    def _layer(self, address: Address) -> Layer:
        return self.layers[address.layer or self.selected]

    def _number_in_pool(self, layer: Layer) -> int:
        """From 1, and 0 for a scene from elsewhere."""
        coming = layer.sequencer.coming(self.moment)
        return next((number for number, scene in enumerate(self.score.pool, 1) if scene.path == coming), 0)

    def _dial(self, address: Address) -> tuple[Panel, str, Moment] | None:
        """For an address that holds a value: its panel, its key there, and the panel's own time."""
        if address.layer is None:
            panel, name = (
                (self.master.effects, address.name) if address.name else (self.master.panel, address.pattern)
            )
            return (panel, name, self.moment) if name in panel.controls else None
        layer = self._layer(address)
        if (name := address.pattern.removeprefix("layer/N/")) in FADER:
            return layer.fader, name, self.moment
        if (
            address.pattern in (PARAM, KNOB)
            and (scene := layer.scene(self.moment))
            and (key := scene.key(address))
        ):
            return layer.panel(scene, self.moment), key, layer.own_time(scene, self.moment)
        return None

    def _mixdown(self, moment: Moment) -> FramePlan:
        layers: list[LayerPlan] = []
        for layer in reversed(self.layers.values()):
            if plan := layer.plan(moment, self.master.shared):
                layers.insert(0, plan)
                if plan.hides_those_under:
                    break
        effects = scene_draws(self.score.master, self.master.effects, moment, self.master.shared(moment))
        return FramePlan(tuple(layers), effects)
