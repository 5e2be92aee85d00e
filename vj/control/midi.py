"""All the controllers that are plugged in."""

import contextlib
from collections.abc import Callable, Sequence

from vj.control.controller import Controller
from vj.control.layout import Layout
from vj.control.learning import Learner
from vj.control.lights import Lights
from vj.control.midi_clock import MidiClock
from vj.control.ports import Event, Ports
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
        for event in self._ports.poll(now):
            try:
                self._hear(event, now)
            except Exception:
                self._switch_off(event.port)
        for port, controller in list(self.controllers.items()):
            try:
                controller.finish(now)
                for message in self._lights[port].changes(now) if port in self._lights else ():
                    self._ports.send(port, message)
            except Exception:
                self._switch_off(port)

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

    def _hear(self, event: Event, now: float) -> None:
        what, port, data, time = event
        if what == "plugged":
            self._plug(port)
        elif not (controller := self.controllers.get(port)):
            return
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

    def _switch_off(self, port: str) -> None:
        log.exception("vj: error: a bug in vj; %s is off until it is plugged in again", plain(port))
        self._lights.pop(port, None)
        if controller := self.controllers.pop(port, None):
            with contextlib.suppress(Exception):
                controller.unplug()

    def _plug(self, port: str) -> None:
        profile = self._find_profile(plain(port))
        layout = Layout(port, self._maps, profile)
        self.controllers[port] = Controller(layout, self._desk)
        if profile:
            log.info("MIDI: laid out as %s", profile.name)
            self._ports.pair(port, profile.pattern)
        elif lit := [each for each in layout.maps if each.led]:
            self._ports.pair(port, PortPattern(lit[0].device))
