"""OSC messages to actions. A message can set only what is already loaded, and never names a file."""

import socket
from collections import deque
from collections.abc import Iterator
from typing import Any

from pythonosc import osc_message
from pythonosc.parsing import osc_types

from vj.model.address import PARAM, parse_address
from vj.model.control import Action, Control, Desk, Value
from vj.model.problem import log, warn
from vj.model.values import components

PARTS_A_FRAME = 128
"""Messages and bundles. A flood waits or is dropped, and the picture goes on."""
MOST_WARNINGS = 100
BUNDLE, BUNDLE_HEAD = b"#bundle\0", 16
VALUE_TAGS, BANG_TAGS = set("ihfdsTF"), ("", "N", "I")


class Osc:
    def __init__(self, host: str, port: int, desk: Desk) -> None:
        """Raises OSError."""
        self._desk = desk
        self._socket = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.bind((host, port))
        except (OSError, TypeError) as error:
            self.close()
            raise OSError(error) from None
        self._socket.setblocking(False)
        self._waiting: deque[bytes] = deque()
        self._warned: set[str] = set()
        log.info("OSC: listening on %s port %d", host, port)

    def poll(self, _now: float) -> None:
        for _ in range(PARTS_A_FRAME):
            try:
                part = self._waiting.popleft() if self._waiting else self._socket.recv(1 << 16)
            except OSError:
                return
            address = "a packet"
            try:
                if part.startswith(BUNDLE):
                    self._waiting.extendleft(reversed(list(_unbundle(part))))
                else:
                    address, end = osc_types.get_string(part, 0)
                    self._act(address.removeprefix("/"), _arguments(part, end))
            except osc_types.ParseError, osc_message.ParseError, UnicodeError:
                self._ignore(address, "it is not OSC")
            except ValueError as error:
                self._ignore(address, str(error))

    def close(self) -> None:
        self._socket.close()

    def _act(self, address: str, arguments: list[Any]) -> None:
        pattern = parse_address(address).pattern
        settings: list[tuple[str, Value | None]] = [(address, None)]
        if arguments:
            settings = [*components(address, arguments if len(arguments) > 1 else arguments[0])]
            if len(settings) > 1 and pattern != PARAM:
                raise ValueError("it takes one value")
        for target, sent in settings:
            control = self._desk.control(target)
            if control and (value := self._value(target, control, sent)) is not None:
                self._desk.apply(Action(target, value))

    def _value(self, address: str, control: Control, sent: Value | None) -> Value | None:
        if sent is None:
            if control.kind not in ("trigger", "step"):
                raise ValueError("it needs a value")
            return control.default if control.kind == "step" else 1
        if control.kind == "scene":
            if self._desk.standing(address, sent) == "empty":
                raise ValueError(f"no scene {sent!r} is loaded")
            return sent
        value = control.fit(control.number(sent))
        # A button sends 0 on its release.
        return None if control.kind in ("trigger", "step") and not value else value

    def _ignore(self, address: str, why: str) -> None:
        if address not in self._warned and len(self._warned) < MOST_WARNINGS:
            self._warned.add(address)
            warn(f"OSC: ignoring {address:.100}: {why:.200}")


def _unbundle(bundle: bytes) -> Iterator[bytes]:
    """Sizes are checked here, as a negative one would send a reader round in circles."""
    index = BUNDLE_HEAD
    while index < len(bundle):
        size, index = osc_types.get_int(bundle, index)
        if not 0 < size <= len(bundle) - index:
            raise ValueError("it is not OSC")
        yield bundle[index : index + size]
        index += size


def _arguments(message: bytes, start: int) -> list[Any]:
    tags = osc_types.get_string(message, start)[0].removeprefix(",") if message[start:] else ""
    if tags in BANG_TAGS:
        return []
    # python-osc would log each type that it does not know, every time.
    if not VALUE_TAGS.issuperset(tags):
        raise ValueError("expected numbers or a name")
    return osc_message.OscMessage(message).params
