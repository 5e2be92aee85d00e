"""Every MIDI port of every API that works. It runs in a process of its own: see `Ports`."""

import contextlib
import difflib
import faulthandler
import os
import re
import select
import signal
import socket
import sys
import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import rtmidi

from vj.control.jack_watch import JackWatch
from vj.control.wire import SLOWEST_S, Wire
from vj.model.midi import PortPattern, plain

POLL_S, RETRY_S = 0.001, 1.0
RESCAN_S = 0.1
"""Quicker than a cable can be pulled and put back: a port that returned unmissed would stay deaf."""
QUEUE = 4096
_OWN = re.compile(r"vj(-\d+)?:")
"""Our own outputs are listed as inputs, and listening to them would let a light press its button."""


@dataclass
class _Input:
    api: int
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


class Scanner:
    """Keeps its clients, as a new one for each scan would exhaust ALSA."""

    def __init__(self) -> None:
        self._inputs: dict[int, Any] = {}
        self._outputs: dict[int, Any] = {}
        self._tried = -RETRY_S
        self.find_apis()

    def find_apis(self) -> None:
        if time.perf_counter() - self._tried < RETRY_S:
            return
        self._tried = time.perf_counter()
        for api in set(rtmidi.get_compiled_api()) - self._inputs.keys():
            with hushed(), contextlib.suppress(rtmidi.RtMidiError):
                client = rtmidi.MidiIn(api, "vj")
                # Without its server, JACK's client is made all the same, and complains at each scan.
                if api != rtmidi.API_UNIX_JACK or _has_server(client):
                    self._inputs[api] = client

    def inputs(self) -> dict[str, int]:
        """The API of each, by name."""
        return {name: api for api, client in self._inputs.items() for name in _names(client)}

    def outputs(self, api: int) -> list[str]:
        if api not in self._outputs:
            self._outputs[api] = rtmidi.MidiOut(api, "vj")
        return _names(self._outputs[api])

    def close(self) -> None:
        for client in (*self._inputs.values(), *self._outputs.values()):
            client.delete()


class Hub:
    def __init__(self, wire: Wire, clock: bool) -> None:
        self._wire, self._clock, self._scanner = wire, clock, Scanner()
        self._inputs: dict[str, _Input | None] = {}
        self._patterns: dict[str, PortPattern] = {}
        """For each input that has lights, what its output is called."""
        self._outputs: dict[str, tuple[str, Any]] = {}
        self._jack: JackWatch | None = None

    def run(self) -> None:
        due = 0.0
        while self._wire.is_open:
            now = time.perf_counter()
            self._listen(now)
            if now >= due:
                due = now + RESCAN_S
                _die_if_stuck()
                self._rescan()
            for verb, port, *rest in self._wire.exchange():
                if verb == "pair":
                    self._patterns[port], due = PortPattern(*rest), 0
                elif port in self._outputs:
                    with contextlib.suppress(rtmidi.RtMidiError, ValueError):
                        self._outputs[port][1].send_message(*rest)
            select.select([self._wire.end], [], [], POLL_S if self._inputs else RESCAN_S)
        # The last messages, which put the lights out, leave with the server's next cycle.
        time.sleep(RESCAN_S * bool(self._outputs))
        for name in list(self._inputs):
            self._close(name)
        self._scanner.close()

    def _listen(self, now: float) -> None:
        for name, port in self._inputs.items():
            if port and (batch := list(iter(port.client.get_message, None))):
                # Each message says how long after the last it came, and none can have come after now.
                span = sum(gap for _, gap in batch)
                port.time = now - span if not 0 <= now - port.time - span < 0.1 else port.time + 1e-5
                for data, gap in batch:
                    port.time += gap
                    self._wire.put("message", name, data, round(port.time, 6))

    def _rescan(self) -> None:
        """Unplugging raises no event."""
        if not self._inputs:
            # A try is slow enough to delay messages, so it is made only while there can be none.
            self._scanner.find_apis()
        present = self._scanner.inputs()
        for name in [name for name in self._inputs if name not in present or self._is_deaf(name)]:
            self._wire.put("unplugged", name)
            self._close(name)
        for name, api in present.items():
            if name not in self._inputs:
                self._inputs[name] = self._open_input(api, name)
            elif name in self._patterns:
                with contextlib.suppress(rtmidi.RtMidiError, ValueError):
                    self._pair(api, name)
        self._wire.put("alive", "")

    def _is_deaf(self, name: str) -> bool:
        port = self._inputs[name]
        return bool(port and port.api == rtmidi.API_UNIX_JACK and self._jack and self._jack.is_due(name))

    def _open_input(self, api: int, name: str) -> _Input | None:
        try:
            client = rtmidi.MidiIn(api, "vj", QUEUE)
            client.ignore_types(timing=not self._clock)
            client.open_port(client.get_ports().index(name), "in")
        except (rtmidi.RtMidiError, ValueError) as error:
            self._wire.put("fault", f"cannot open the MIDI port '{name}': {error}")
            return None
        if api == rtmidi.API_UNIX_JACK:
            self._jack = self._jack or JackWatch()
        self._wire.put("plugged", name)
        return _Input(api, client)

    def _pair(self, api: int, name: str) -> None:
        """No API says which output belongs with an input, so take the free one with the nearest name."""
        outputs = self._scanner.outputs(api)
        if name in self._outputs and self._outputs[name][0] in outputs:
            return
        self._close_output(name)
        taken = [output for output, _ in self._outputs.values()]
        free = [each for each in outputs if each not in taken and self._patterns[name].matches(plain(each))]
        for output in difflib.get_close_matches(name, free, 1, 0 if self._patterns[name].port else 0.8):
            client = rtmidi.MidiOut(api, "vj")
            client.open_port(client.get_ports().index(output), "lights")
            self._outputs[name] = output, client
            self._wire.put("paired", name)

    def _close(self, name: str) -> None:
        self._patterns.pop(name, None)
        self._close_output(name)
        if port := self._inputs.pop(name):
            port.client.delete()

    def _close_output(self, name: str) -> None:
        if name in self._outputs:
            self._outputs.pop(name)[1].delete()


def main() -> None:
    """Takes the socket's number, and then the word `clock` if timing messages are wanted."""
    # Ctrl+C is for vj, whose leaving ends this too.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        wire = Wire(socket.fromshare(sys.stdin.buffer.read()))
    else:
        wire = Wire(socket.socket(fileno=int(sys.argv[1])))
    _die_if_stuck()
    try:
        Hub(wire, "clock" in sys.argv).run()
    except Exception:
        wire.put("fault", f"a bug in vj's MIDI:\n{traceback.format_exc()}")
        wire.exchange()
    os._exit(0)


def _die_if_stuck() -> None:
    """Unless called again in time. After a crash nobody is left to kill this, and a hang stops threads."""
    faulthandler.dump_traceback_later(SLOWEST_S, exit=True)


def _names(client: Any) -> list[str]:
    return [name for name in client.get_ports() if name and not _OWN.match(name)]


def _has_server(client: Any) -> bool:
    complaints: list[str] = []
    client.set_error_callback(lambda _kind, message, _data: complaints.append(message))
    client.get_ports()
    return not complaints


if __name__ == "__main__":
    main()
