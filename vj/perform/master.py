"""The controls over the whole picture, and its effects."""

from dataclasses import replace

from vj.model.address import CONTROLS, WAITS
from vj.model.moment import Moment
from vj.perform.draws import Shared
from vj.perform.panel import Panel
from vj.perform.score import Score

_OWN = (
    *("master/brightness", "master/blackout", "master/freeze", "master/palette"),
    *("launch/wait", "mouse/x", "mouse/y"),
)


class Master:
    def __init__(self, score: Score, wait: str) -> None:
        self.panel, self.effects = Panel(), Panel()
        self._controls = {name: CONTROLS[name] for name in _OWN}
        self._controls["launch/wait"] = replace(CONTROLS["launch/wait"], default=WAITS.index(wait))
        self.rescore(score)

    def rescore(self, score: Score) -> None:
        own, effects = self._controls, score.master.controls
        self.panel.load(own, {name: score.curve([name], control) for name, control in own.items()})
        self.effects.load(effects, {key: score.curve([f"master/{key}"], effects[key]) for key in effects})

    def advance(self, moment: Moment, seeked: bool) -> None:
        self.panel.expire(moment, seeked)
        self.effects.expire(moment, seeked)

    def shared(self, moment: Moment) -> Shared:
        value = self.panel.value
        return {
            "mouse": (value("mouse/x", moment), value("mouse/y", moment)),
            "master_palette": (value("master/palette", moment),),
        }

    def brightness(self, moment: Moment) -> float:
        return (
            0.0
            if self.panel.value("master/blackout", moment)
            else self.panel.value("master/brightness", moment)
        )

    def wait(self, moment: Moment) -> str:
        return WAITS[int(self.panel.value("launch/wait", moment))]
