"""Everything that the console shows and plays."""

from dataclasses import dataclass

from vj.control.midi import Rig
from vj.engine.live import Live
from vj.engine.playback import Playback
from vj.engine.reload import Reloader
from vj.engine.step import Engine
from vj.model.control import Action, Value
from vj.model.moment import Moment
from vj.model.show import Show
from vj.perform.performance import Performance
from vj.ui.awake import Awake
from vj.ui.messages import Messages
from vj.ui.pacing import Pacing
from vj.ui.placement import Placement
from vj.ui.wall import Wall


@dataclass(frozen=True)
class Booth:
    engine: Engine
    music: Playback | Live
    rig: Rig
    reloader: Reloader
    wall: Wall
    placement: Placement
    pacing: Pacing
    messages: Messages
    awake: Awake

    @property
    def performance(self) -> Performance:
        return self.engine.performance

    @property
    def moment(self) -> Moment:
        return self.performance.moment

    @property
    def show(self) -> Show:
        return self.performance.score.repertoire.show(self.music.entry)

    def do(self, address: str, value: Value = 1.0) -> None:
        self.engine.apply(Action(address, value))
