"""Every MIDI input port of every API that works."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import rtmidi

from vj.model.problem import log, warn

RESCAN_S = 1.0
QUEUE = 4096


class Message(NamedTuple):
    port: str
    data: list[int]
    time: float
    """When it came, as near as can be told."""


@dataclass
class _Port:
    client: Any
    time: float = 0.0


@contextlib.contextmanager
def hushed() -> Iterator[None]:
    """An API whose server is missing says so on the terminal, from C."""
    sys.stderr.flush()
    saved, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(nowhere)


class Ports:
    def __init__(self, clock: bool = False) -> None:
        """With `clock`, timing messages come through too."""
        self._clock, self._scanned = clock, -RESCAN_S
        self._scanners: dict[int, Any] = {}
        self._open: dict[tuple[int, str], _Port | None] = {}
        for api in rtmidi.get_compiled_api():
            with hushed(), contextlib.suppress(rtmidi.RtMidiError):
                scanner = rtmidi.MidiIn(api, "vj")
                # Without its server, JACK's client is made all the same, and complains at each scan.
                if api != rtmidi.API_UNIX_JACK or _has_server(scanner):
                    self._scanners[api] = scanner

    def names(self) -> list[tuple[int, str]]:
        return [(api, name) for api, scanner in self._scanners.items() for name in scanner.get_ports()]

    def poll(self, now: float) -> Iterator[Message]:
        """A port that was plugged in is opened within `RESCAN_S`."""
        if now - self._scanned >= RESCAN_S:
            self._scanned = now
            self._rescan()
        for (_, name), port in self._open.items():
            if port and (batch := list(iter(port.client.get_message, None))):
                # Each message says how long after the last it came, and none can have come after now.
                span = sum(gap for _, gap in batch)
                port.time = now - span if not 0 <= now - port.time - span < 0.1 else port.time + 1e-5
                for data, gap in batch:
                    port.time += gap
                    yield Message(name, data, port.time)

    def _rescan(self) -> None:
        present = self.names()
        for key in self._open.keys() - set(present):
            if port := self._open.pop(key):
                port.client.delete()
        for api, name in present:
            if (api, name) not in self._open:
                self._open[api, name] = self._connect(api, name)

    def _connect(self, api: int, name: str) -> _Port | None:
        try:
            client = rtmidi.MidiIn(api, "vj", QUEUE)
            client.ignore_types(timing=not self._clock)
            client.open_port(client.get_ports().index(name), "in")
        except (rtmidi.RtMidiError, ValueError) as error:
            warn(f"cannot open the MIDI port '{name}': {error}")
            return None
        log.info("MIDI: listening to %s", re.sub(r" \d+:\d+$", "", name))
        return _Port(client)


def _has_server(scanner: Any) -> bool:
    complaints: list[str] = []
    scanner.set_error_callback(lambda _kind, message, _data: complaints.append(message))
    scanner.get_ports()
    return not complaints
