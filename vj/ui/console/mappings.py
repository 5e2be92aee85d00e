"""Which knobs play a control, and learning a new one."""

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import NamedTuple

from vj.control.controller import Controller
from vj.control.learning import Learner
from vj.control.travel import Travel
from vj.files import learned
from vj.files.library import Library
from vj.model.address import LAYERS
from vj.model.control import Control, Value
from vj.model.midi import SHIFT, MidiMap, Source, plain
from vj.model.problem import log
from vj.ui.console.booth import Booth


class Tie(NamedTuple):
    port: str
    controller: Controller
    map: MidiMap

    def __str__(self) -> str:
        each = self.map
        name = "bend" if each.kind == "bend" else f"{'CC' if each.kind == 'cc' else 'note'} {each.number}"
        return "shift " * each.shift + name

    def waits_at(self, control: Control, value: float) -> tuple[float, bool] | None:
        """Of a knob that has yet to pick up: the value where it stands, and whether to turn it up."""
        rest = self.controller.rest(self.map) if self.map.pickup and not self.map.relative else None
        if (
            rest is None
            or self.map.kind == "note"
            or (travel := Travel(self.map, control)).picks_up([rest], value)
        ):
            return None
        return travel.value(rest), travel.of(value) > rest


class Mappings:
    def __init__(self, booth: Booth) -> None:
        self._booth, self._rig = booth, booth.rig
        self.lesson: learned.Written | None = None
        """What the next knob that moves will lead to."""
        self.learned: list[learned.Written] = []
        self._fresh: deque[list[MidiMap]] = deque()
        self._ties: dict[Hashable, list[Tie]] = {}
        self._made_for: object = None
        booth.reloader.submit(self._reread)

    def ties(self, address: str, value: Value | None = None) -> list[Tie]:
        """With a value, only the buttons that send it."""
        ties = self._ties.get(self._meaning(address), []) if self._ties else []
        return ties if value is None else [tie for tie in ties if tie.map.value == value]

    def learn(self, lesson: learned.Written | None) -> None:
        """None gives up."""
        self.lesson, self._rig.learner = lesson, Learner() if lesson else None

    def forget(self, table: learned.Written) -> None:
        self._booth.reloader.submit(lambda _: learned.forget_table(table))
        self._booth.reloader.submit(self._reread)

    def poll(self, now: float) -> None:
        if self.lesson and self._rig.learner and (gesture := self._rig.learner.gesture(now)):
            table = gesture.map_to(self.lesson)
            self.learn(None)
            self._booth.reloader.submit(lambda _: _remember(table))
            self._booth.reloader.submit(self._reread)
        while self._fresh:
            self._rig.relearn(self._fresh.popleft())
        performance = self._booth.performance
        scenes = [id(performance.scene(layer)) for layer in range(1, LAYERS + 1)]
        state = (
            [each.layout for each in self._rig.controllers.values()],
            performance.selected,
            scenes,
            performance.score,
        )
        if state != self._made_for:
            self._made_for, self._ties = state, self._index()

    def _reread(self, _library: Library) -> None:
        self.learned = learned.learned_tables()
        self._fresh.append(learned.learned_maps())

    def _index(self) -> dict[Hashable, list[Tie]]:
        ties = defaultdict(list)
        for port, controller in self._rig.controllers.items():
            for each in controller.layout.maps:
                heard = controller.layout.find(Source(each.kind, each.channel or 1, each.number), each.shift)
                if each.to != SHIFT and any(each is other for other in heard):
                    ties[self._meaning(each.to)].append(Tie(plain(port), controller, each))
        # A slider names its first tie, and an idle port such as Midi Through has the shipped maps too.
        return {meaning: sorted(some, key=lambda tie: -tie.map.rank) for meaning, some in ties.items()}

    def _meaning(self, address: str) -> Hashable:
        """The same for a parameter and for the knob that turns it."""
        selected = f"/{self._booth.performance.selected}/"
        return self._booth.engine.owner(address) or address.replace("/selected/", selected)


def _remember(table: learned.Written) -> None:
    table |= {"value": learned.lasting(table["value"])} if "value" in table else {}
    learned.check_table(table)
    learned.remember(table)
    log.info("Learned: %s", "  ".join(learned.described(table)))
