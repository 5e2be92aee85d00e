"""One layer: its sequencer, its opacity, and the tweaks that it keeps for each scene."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from vj.model.address import BLENDS, CONTROLS
from vj.model.moment import Moment
from vj.model.plan import Chain, LayerPlan, Mix, Picture, Still
from vj.model.problem import blaming
from vj.model.scene import ASIDE_TAG, Scene
from vj.model.shader import TICKS_A_SECOND, tick_at
from vj.model.show import Transition
from vj.model.take import On
from vj.perform.draws import Shared, feedback, has_feedback, scene_draws, transition_draw
from vj.perform.panel import Panel
from vj.perform.score import Score, addresses_of
from vj.perform.sequencer import Sequencer
from vj.perform.showing import Passage, Recalled, Showing, scenes_of

FADER = {name: CONTROLS[f"layer/N/{name}"] for name in ("opacity", "blend")}
DEEPEST_STILL = 12
"""Of launches that each cut into the fade of the one before, a take's still holds this many."""
SharedAt = Callable[[Moment], Shared]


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

    @property
    def panels(self) -> list[tuple[Scene, Panel]]:
        return [(self._score.repertoire.scenes[path], panel) for path, panel in self._panels.items()]

    def own_time(self, scene: Scene, moment: Moment) -> Moment:
        """Live, a scene's clocks start when it comes on."""
        return moment.since(self._came_on.get(scene.path, moment)) if moment.live else moment

    def rescore(self, score: Score, transition: Transition | None, last: Moment, moment: Moment) -> None:
        self.sequencer.rescore(score, transition, last, moment)
        self._load(score)

    def hold_panels(self, moment: Moment) -> None:
        """Make the controls hold or follow the score, as the sequencer now does."""
        self.fader.hold(self.sequencer.held, moment)
        if scene := self.scene(moment):
            self.panel(scene, moment)
        for path, panel in self._panels.items():
            panel.hold(self.sequencer.held, self.own_time(self._score.repertoire.scenes[path], moment))

    def advance(self, moment: Moment, seeked: bool) -> None:
        self.sequencer.advance(moment, seeked)
        for panel in (self.fader, *self._panels.values()):
            panel.expire(moment, seeked)
        if moment.live:
            on = scenes_of(self.sequencer.showing(moment))
            self._came_on = {path: self._came_on.get(path, moment) for path in on}

    def plan(self, moment: Moment, shared: SharedAt) -> LayerPlan | None:
        showing: Showing | Still | Recalled = self.sequencer.showing(moment)
        opacity = self.fader.value("opacity", moment) if showing else 0
        # On an empty layer there is nothing to mix with, so the layer itself fades in or out.
        while isinstance(showing, Passage) and not (showing.outgoing and showing.incoming):
            opacity *= showing.progress if showing.incoming else 1 - showing.progress
            showing = showing.incoming or showing.outgoing
        picture = self._picture(showing, moment, shared) if opacity > 0 else None
        if not picture:
            return None
        return LayerPlan(self._number, picture, opacity, BLENDS[int(self.fader.value("blend", moment))])

    def preview(self, moment: Moment, shared: SharedAt) -> Picture | None:
        """Whatever its opacity."""
        return self._picture(self.sequencer.showing(moment), moment, shared)

    def _picture(
        self,
        showing: Showing | Still | Recalled,
        moment: Moment,
        shared: SharedAt,
        above: tuple[list[Path], ...] = (),
    ) -> Picture | None:
        """Within a take's still, `above` has the scenes of each later picture that it is mixed into."""
        repertoire = self._score.repertoire
        if isinstance(showing, Passage):
            deeper = (*above, scenes_of(showing)) if isinstance(showing.outgoing, Recalled) else above
            outgoing = self._picture(showing.outgoing, moment, shared, deeper)
            incoming = self._picture(showing.incoming, moment, shared, above)
            if not (outgoing and incoming and showing.shader in repertoire.transitions):
                return incoming or outgoing
            transition = transition_draw(
                repertoire.transitions[showing.shader], showing.progress, moment, shared(moment)
            )
            return Mix(outgoing, incoming, transition)
        if isinstance(showing, Recalled):
            then = self.sequencer.programme.showing(showing.position) if len(above) < DEEPEST_STILL else None
            return self._picture(then, moment.at(showing.position), shared, above)
        if not isinstance(showing, On):
            return showing
        scene = repertoire.scenes.get(showing.scene)
        if not scene or (self._number > 1 and ASIDE_TAG in scene.tags):
            return None
        with blaming(scene.path):
            chain = self._chain(scene, showing.since, moment, shared)
        # Feedback goes by the scene's name, and one scene at two times needs two memories.
        is_twice = chain.feedback and any(scene.path in scenes for scenes in above)
        return replace(chain, scene=scene.path / f"still {len(above)}") if is_twice else chain

    def _chain(self, scene: Scene, since: float, moment: Moment, shared: SharedAt) -> Chain:
        panel = self.panel(scene, moment)

        def chain(then: Moment) -> Chain:
            return Chain(scene.path, scene_draws(scene, panel, self.own_time(scene, then), shared(then)))

        def at_tick(tick: int) -> Chain:
            return chain(moment.at(tick / TICKS_A_SECOND))

        if not has_feedback(scene, panel, moment):
            return chain(moment)
        tick = tick_at(moment.position)
        return replace(at_tick(tick), feedback=feedback(scene, since, tick, at_tick))

    def _load(self, score: Score) -> None:
        self._score, scenes = score, score.repertoire.scenes
        self.fader.load(
            FADER, {key: score.curve([f"layer/{self._number}/{key}"], FADER[key]) for key in FADER}
        )
        self._panels = {path: panel for path, panel in self._panels.items() if path in scenes}
        for path, panel in self._panels.items():
            self._load_panel(panel, scenes[path])

    def _load_panel(self, panel: Panel, scene: Scene) -> None:
        curves = {
            key: self._score.curve(addresses_of(self._number, scene, key), control, scene.path)
            for key, control in scene.controls.items()
        }
        panel.load(scene.controls, curves)
