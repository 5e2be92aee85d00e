"""A controller's LEDs and rings, kept in step with what they stand for."""

from collections import deque
from collections.abc import Iterator

from vj.control.controller import Controller, is_on, mode_of
from vj.control.layout import encode
from vj.control.travel import Travel
from vj.model.address import SCENE, parse_address
from vj.model.control import Desk
from vj.model.midi import SHIFT, Glow, Led, MidiMap, Source

LOOKS_A_FRAME = 12
"""A grid of pads is looked over in turns: that costs a frame little, and floods no controller."""
BLINK_S = 0.4
TURNING_S = 0.25
"""Setting a ring also sets its encoder, which would fight the hand that turns it."""


class Lights:
    def __init__(self, controller: Controller, desk: Desk) -> None:
        self._controller, self._desk = controller, desk
        lit = (Source(m.kind, m.channel or 1, m.number) for m in controller.layout.maps if m.led)
        self._sources = deque(dict.fromkeys(lit))
        self._shown: dict[Source, tuple[Glow, float | None]] = {}
        """With when the control was last touched, as many controllers then change its light themselves."""

    def changes(self, now: float) -> Iterator[tuple[int, int, int]]:
        """The messages to send."""
        controller = self._controller
        for _ in range(min(len(self._sources), LOOKS_A_FRAME)):
            source = self._sources[0]
            self._sources.rotate(-1)
            touched = controller.touched.get(source)
            glow = self._glow(source, touched is not None and now - touched < TURNING_S, now)
            if glow and self._shown.get(source) != (glow, touched):
                self._shown[source] = glow, touched
                yield encode(source._replace(channel=glow.channel or source.channel), glow.value)

    def darkness(self) -> list[tuple[int, int, int]]:
        """The messages that put every light out."""
        return [encode(source, 0) for source in self._sources]

    def _glow(self, source: Source, turning: bool, now: float) -> Glow | None:
        for each in self._controller.layout.find(source, self._controller.shifted):
            if each.led:
                return self._glow_of(each, each.led, turning, now)
        return Glow(0)

    def _glow_of(self, each: MidiMap, led: Led, turning: bool, now: float) -> Glow | None:
        if each.to == SHIFT:
            return led.on if self._controller.shifted else led.off
        if each.value is not None and parse_address(each.to).pattern == SCENE:
            # A light of one colour tells a scene that waits from one that plays by blinking.
            pending = led.off if led.pending == led.on and now % BLINK_S > BLINK_S / 2 else led.pending
            glows = {"empty": led.off, "loaded": led.loaded, "pending": pending, "playing": led.on}
            return glows[self._desk.standing(each.to, each.value)]
        if not (control := self._desk.control(each.to)):
            return led.off
        if mode_of(each, control) not in ("absolute", "relative"):
            return led.on if is_on(each, control, self._desk) else led.off
        ring = round(127 * Travel(each, control).of(self._desk.value(each.to)))
        return None if turning else Glow(ring, led.on.channel)
