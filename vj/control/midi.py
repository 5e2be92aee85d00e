"""All the controllers that are plugged in."""

from collections.abc import Callable, Sequence

from vj.control.controller import Controller
from vj.control.layout import Layout
from vj.control.learning import Learner
from vj.control.lights import Lights
from vj.control.midi_clock import MidiClock
from vj.control.ports import Ports
from vj.model.control import Desk
from vj.model.midi import MidiMap, PortPattern, Profile, Rank, plain
from vj.model.problem import log


class Rig:
    def __init__(
        self,
        ports: Ports,
        maps: Sequence[MidiMap],
        find_profile: Callable[[str], Profile | None],
        desk: Desk,
        clock: MidiClock | None = None,
    ) -> None:
        self._ports, self._maps, self._find_profile = ports, maps, find_profile
        self._desk, self._clock = desk, clock
        self.learner: Learner | None = None
        """While there is one, it hears the controllers, and nothing is played."""
        self.controllers: dict[str, Controller] = {}
        self._lights: dict[str, Lights] = {}

    def poll(self, now: float) -> None:
        """Once a frame."""
        for what, port, data, time in self._ports.poll(now):
            if what == "plugged":
                self._plug(port)
            elif not (controller := self.controllers.get(port)):
                continue
            elif what == "message":
                if self.learner:
                    self.learner.hear(port, data, now)
                    controller.overhear(data)
                else:
                    controller.hear(data)
                if self._clock:
                    self._clock.hear(port, data, time)
            elif what == "paired":
                if (profile := controller.layout.profile) and profile.greeting:
                    self._ports.send(port, profile.greeting)
                self._lights[port] = Lights(controller, self._desk)
            else:
                self._lights.pop(port, None)
                self.controllers.pop(port).unplug()
        for controller in self.controllers.values():
            controller.finish(now)
        for port, lights in self._lights.items():
            for message in lights.changes(now):
                self._ports.send(port, message)

    def relearn(self, learned: Sequence[MidiMap]) -> None:
        """These take the place of the maps that were learned before."""
        self._maps = [*(each for each in self._maps if each.rank != Rank.LEARNED), *learned]
        for port, controller in self.controllers.items():
            controller.layout = Layout(port, self._maps, controller.layout.profile)

    def close(self) -> None:
        for port, lights in self._lights.items():
            for message in lights.darkness():
                self._ports.send(port, message)
        self._ports.close()

    def _plug(self, port: str) -> None:
        profile = self._find_profile(plain(port))
        layout = Layout(port, self._maps, profile)
        self.controllers[port] = Controller(layout, self._desk)
        if profile:
            log.info("MIDI: laid out as %s", profile.name)
            self._ports.pair(port, profile.pattern)
        elif lit := [each for each in layout.maps if each.led]:
            self._ports.pair(port, PortPattern(lit[0].device))
