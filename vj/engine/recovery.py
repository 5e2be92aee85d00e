"""How a show stands: told to the minder as it plays, and put back after a crash."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from vj.engine.keepsakes import Keepsakes
from vj.engine.lifeline import STARTING_S, lifeline
from vj.engine.live import Live
from vj.engine.playback import Playback
from vj.engine.reload import Reloader
from vj.engine.step import Engine
from vj.files.library import Library
from vj.model.address import RECORD
from vj.model.control import Action
from vj.model.plan import FramePlan, parts_of
from vj.model.problem import log, warn
from vj.perform.panel import Panel
from vj.perform.performance import Performance

REPORT_S = 0.1
RETRYING_S, HUNG_S = 6, 2.4
"""How long a frame may take: the first after a hang, and any but a first."""
FRESH_S = 1.0
"""A crash this soon after something came on is put down to it."""

State = dict[str, Any]


class Reporter:
    def __init__(
        self,
        engine: Engine,
        music: Playback | Live,
        library: Library,
        reloader: Reloader,
        room: Callable[[], State],
    ) -> None:
        self._is_running, self._room = False, room
        self._patience_s: float = RETRYING_S if lifeline.handed_on.get("was_hung") else STARTING_S
        self._engine, self._music, self._library = engine, music, library
        self._came_on: dict[tuple[Path, int], float] = {}
        self._reported_at, self._repertoire = 0.0, engine.repertoire
        self._leave_keepsakes = partial(reloader.submit, Keepsakes().leave)
        self._leave_keepsakes()

    def begin(self) -> None:
        self._is_running, self._patience_s, self._reported_at = True, HUNG_S, 0

    def before_drawing(self, plan: FramePlan, now: float) -> None:
        parts = [(path, id(shader)) for path, shader in parts_of(plan)]
        if now - self._reported_at < REPORT_S and all(part in self._came_on for part in parts):
            return
        self._came_on, self._reported_at = {part: self._came_on.get(part, now) for part in parts}, now
        suspects = [part for part in reversed(parts) if part[0] not in self._library.aside.paths]
        newest = max(suspects, key=self._came_on.__getitem__, default=None)
        if self._repertoire is not self._engine.repertoire:
            self._repertoire = self._engine.repertoire
            self._leave_keepsakes()
        lifeline.say(
            patience_s=self._patience_s,
            is_running=self._is_running,
            newest=newest and newest[0],
            is_fresh=bool(newest and now - self._came_on[newest] < FRESH_S),
            is_alone=len(suspects) == 1,
            aside=list(self._library.aside.paths),
            state=self._state() | self._room(),
        )

    def _state(self) -> State:
        performance, music = self._engine.performance, self._music
        state: State = {
            "entry": music.entry,
            "selected": performance.selected,
            "offset_s": music.offset_s,
            "layers": [
                (
                    number,
                    scene.path,
                    layer.sequencer.holder(performance.moment),
                    layer.sequencer.held is not None,
                )
                for number, layer in performance.layers.items()
                if (scene := performance.scene(number))
            ],
            "hands": [
                (*owner, key, panel.target(key, performance.moment))
                for owner, panel in _panels(performance)
                for key in panel.touched()
                if panel.controls[key].kind != "trigger"
            ],
        }
        if isinstance(music, Live):
            return state | {"bpm": music.metronome.tempo.bpm if music.metronome.by_hand else None}
        take = {"recording": bool(self._engine.value(RECORD)), "take": self._engine.recording}
        playing = (
            bool(music.value("transport/playing")) if self._is_running else lifeline.state.get("playing")
        )
        where = {"position": music.position, "at": time.time(), "playing": playing}
        where["tapes"] = {str(music.loading.sound): music.loading.reel.stem}
        return (
            state
            | where
            | take
            | {"loop": music.loop, "looping": music.looping, "click": music.value("tempo/click")}
        )


def set_aside_before() -> set[Path]:
    """Also says why vj has started again."""
    news = lifeline.handed_on
    if "cause" in news:
        warn(f"the drawing {news['cause']}, and was started again")
    for part in dict.fromkeys(news.get("aside", ())):
        why = " as the likely cause" * (part == news["culprit"])
        warn(f"it is set aside{why}, until it is saved again", Path(part))
    return set(map(Path, news.get("aside", ())))


def reopen(library: Library) -> None:
    """Load what the last life played, if it came too late for the keepsakes."""
    state = lifeline.state
    paths = (each[1] for each in (*state.get("layers", ()), *state.get("hands", ())))
    library.skim(dict.fromkeys(map(Path, filter(None, paths))))


def pardon(library: Library) -> bool:
    """A long compile looks like a hang. So what hung as it came on is got ready out of sight, once.

    Returns whether that is slow, and the part therefore back. It is a job for the reloader.
    """
    news = lifeline.handed_on
    culprit, retried = news.get("culprit"), news.get("retried", [])
    is_new = news.get("is_fresh") or not news.get("patience_s")
    if not (culprit and news["was_hung"] and is_new) or culprit in retried:
        return False
    lifeline.say(retried=[*retried, culprit])
    if not (scene := library.scene_with(Path(culprit))):
        return False
    library.verify(scene)
    if is_slow := str(scene.path) in lifeline.slow:
        library.aside.paths -= {Path(culprit)}
        log.info("%s: it was only slow to compile, and is back", culprit)
    return is_slow


def resume_playback(playback: Playback, state: State) -> None:
    """The sound stopped with a crash, and played on through a hang."""
    if playback.entry != Path(state["entry"]):
        return
    lost_s = (
        min(time.time() - state["at"], HUNG_S) if state["playing"] and lifeline.handed_on["was_hung"] else 0
    )
    position, loop = state["position"] + lost_s, state["loop"]
    if state["looping"] and position >= loop[1] > state["position"]:
        position = loop[0] + (position - loop[1]) % (loop[1] - loop[0])
    playback.apply(Action("transport/position", position))
    playback.set_loop(loop and (loop[0], loop[1]), state["looping"])


def restore_hands(engine: Engine, music: Playback | Live, now: float) -> None:
    if not (state := lifeline.state):
        return
    performance = engine.performance
    for number, scene, holder, is_held in state["layers"]:
        if holder == "hand" or is_held:
            performance.layers[number].sequencer.launch(Path(scene), None, "now", performance.moment)
        elif isinstance(music, Live):
            music.carry_on(Path(scene))
        engine.apply(Action(f"layer/{number}/hold", is_held))
    engine.step(now)
    for number, path, *_ in state["hands"]:
        if path and (scene := performance.score.repertoire.scenes.get(Path(path))):
            performance.layers[number].panel(scene, performance.moment)
    panels = dict(_panels(performance))
    for owner, path, key, value in state["hands"]:
        if (panel := panels.get((owner, path))) and key in panel.controls:
            panel.move(key, value, performance.moment)
    performance.selected, music.offset_s = state["selected"], state["offset_s"]
    if state.get("bpm"):
        engine.apply(Action("tempo/bpm", state["bpm"]))


def _panels(performance: Performance) -> Iterator[tuple[tuple[int | str, str], Panel]]:
    """Each with whose it is: a layer's number and any scene's path, or a part of the master."""
    yield ("master", ""), performance.master.panel
    yield ("effects", ""), performance.master.effects
    for number, layer in performance.layers.items():
        yield (number, ""), layer.fader
        for scene, panel in layer.panels:
            yield (number, str(scene.path)), panel
