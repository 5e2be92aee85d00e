"""One layer: its sequencer, its opacity, and the tweaks that it keeps for each scene."""

from collections.abc import Iterator
from pathlib import Path

from vj.model.address import CONTROLS
from vj.model.moment import Moment
from vj.model.plan import LayerPlan, Mix, Picture, Still
from vj.model.scene import Scene
from vj.model.show import Transition
from vj.perform.panel import Panel
from vj.perform.score import Score
from vj.perform.sequencer import Passage, Sequencer, Showing
from vj.perform.uniforms import Mouse, scene_draw, transition_draw

_OPACITY = CONTROLS["layer/N/opacity"]


class Layer:
    def __init__(self, number: int, score: Score) -> None:
        self.sequencer = Sequencer(number, score)
        self.fader = Panel()
        self._number = number
        self._panels: dict[Path, Panel] = {}
        self._came_on: dict[Path, Moment] = {}
        self._load(score)

    def scene(self, moment: Moment) -> Scene | None:
        path = self.sequencer.scene(moment)
        return self._score.repertoire.scenes.get(path) if path else None

    def panel(self, scene: Scene, moment: Moment) -> Panel:
        if scene.path not in self._panels:
            self._panels[scene.path] = panel = Panel()
            self._load_panel(panel, scene)
            if self.sequencer.held is not None:
                panel.hold(self.sequencer.held, self.own_time(scene, moment))
        return self._panels[scene.path]

    def own_time(self, scene: Scene, moment: Moment) -> Moment:
        """Live, a scene's clocks start when it comes on."""
        return moment.since(self._came_on.get(scene.path, moment)) if moment.live else moment

    def rescore(self, score: Score, transition: Transition | None, last: Moment, moment: Moment) -> None:
        self.sequencer.rescore(score, transition, last, moment)
        self._load(score)

    def hold_panels(self, moment: Moment) -> None:
        """Make the controls hold or follow the score, as the sequencer now does."""
        self.fader.hold(self.sequencer.held, moment)
        for path, panel in self._panels.items():
            panel.hold(self.sequencer.held, self.own_time(self._score.repertoire.scenes[path], moment))

    def advance(self, moment: Moment, seeked: bool) -> None:
        self.sequencer.advance(moment, seeked)
        for panel in (self.fader, *self._panels.values()):
            panel.expire(moment, seeked)
        if moment.live:
            on = _scenes(self.sequencer.showing(moment))
            self._came_on = {path: self._came_on.get(path, moment) for path in on}

    def plan(self, moment: Moment, mouse: Mouse) -> LayerPlan | None:
        showing = self.sequencer.showing(moment)
        opacity = self.fader.value("opacity", moment) if showing else 0
        # On an empty layer there is nothing to mix with, so the layer itself fades in or out.
        while isinstance(showing, Passage) and not (showing.outgoing and showing.incoming):
            opacity *= showing.progress if showing.incoming else 1 - showing.progress
            if isinstance(showing.outgoing, Still):
                return LayerPlan(self._number, showing.outgoing, opacity)
            showing = showing.incoming or showing.outgoing
        picture = self._picture(showing, moment, mouse) if opacity > 0 else None
        return LayerPlan(self._number, picture, opacity) if picture else None

    def _picture(self, showing: Showing | Still, moment: Moment, mouse: Mouse) -> Picture | None:
        repertoire = self._score.repertoire
        if isinstance(showing, Passage):
            outgoing, incoming = (
                self._picture(side, moment, mouse) for side in (showing.outgoing, showing.incoming)
            )
            if not (outgoing and incoming):
                return incoming or outgoing
            transition = transition_draw(
                repertoire.transitions[showing.shader], showing.progress, moment, mouse
            )
            return Mix(outgoing, incoming, transition)
        if isinstance(showing, Path):
            scene = repertoire.scenes.get(showing)
            if scene is None:
                return None
            return scene_draw(scene, self.panel(scene, moment), self.own_time(scene, moment), mouse)
        return showing

    def _load(self, score: Score) -> None:
        self._score, scenes = score, score.repertoire.scenes
        self.fader.load(
            {"opacity": _OPACITY}, {"opacity": score.curve([f"layer/{self._number}/opacity"], _OPACITY)}
        )
        self._panels = {path: panel for path, panel in self._panels.items() if path in scenes}
        for path, panel in self._panels.items():
            self._load_panel(panel, scenes[path])

    def _load_panel(self, panel: Panel, scene: Scene) -> None:
        def addresses(key: str) -> Iterator[str]:
            yield f"layer/{self._number}/param/{key}"
            yield from (
                f"layer/{self._number}/knob/{k}" for k, knob in enumerate(scene.knobs, 1) if knob == key
            )

        curves = {key: self._score.curve(addresses(key), control) for key, control in scene.controls.items()}
        panel.load(scene.controls, curves)


def _scenes(showing: Showing | Still) -> list[Path]:
    if isinstance(showing, Passage):
        return _scenes(showing.outgoing) + _scenes(showing.incoming)
    return [showing] if isinstance(showing, Path) else []
