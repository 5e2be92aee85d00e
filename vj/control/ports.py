"""The MIDI ports, at arm's length.

When a JACK server freezes, opening a port hangs with the interpreter locked, and when it dies, closing one
crashes. No thread can guard against either, so the ports belong to a process that can be replaced.
"""

import contextlib
import math
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from vj.control.wire import SLOWEST_S, Wire
from vj.model.midi import PortPattern, plain
from vj.model.problem import log, warn

SILENT_S, CLOSING_S, LONGEST_POLL_S = 2.0, 0.5, 0.5

Stop = Callable[[float], None]
"""Kills the process, unless it ends by itself within so many seconds."""


def _start_hub(end: socket.socket, clock: bool) -> Stop:
    """It ends when the other end of the socket closes."""
    hub = subprocess.Popen(
        [sys.executable, "-P", "-m", "vj.control.hub", str(end.fileno()), *["clock"] * clock],
        stdin=subprocess.PIPE,
        # MIDI libraries chatter about every server that they try.
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        pass_fds=() if sys.platform == "win32" else [end.fileno()],
    )
    assert hub.stdin
    with hub.stdin:
        if sys.platform == "win32":
            hub.stdin.write(end.share(hub.pid))

    def stop(patience_s: float) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            hub.wait(patience_s)
        hub.kill()

    return stop


class Event(NamedTuple):
    what: Literal["message", "plugged", "paired", "unplugged"]
    """A port is paired once its output is open."""
    port: str
    data: list[int] = []  # noqa: RUF012 (never changed)
    time: float = 0
    """When a message came, as near as can be told."""


class Ports:
    def __init__(
        self, clock: bool = False, start: Callable[[socket.socket, bool], Stop] = _start_hub
    ) -> None:
        """With `clock`, timing messages come through too."""
        self._clock, self._start_hub = clock, start
        self._plugged: set[str] = set()
        self._faults: set[str] = set()
        self._warned = False
        self._polled_at, self._patience_s = -math.inf, SLOWEST_S
        self._start()

    def poll(self, now: float) -> list[Event]:
        """Never waits."""
        events = []
        records = self._wire.exchange()
        for record in records:
            match record[0]:
                case "plugged":
                    self._plugged.add(record[1])
                    log.info("MIDI: listening to %s", plain(record[1]))
                case "unplugged" if record[1] in self._plugged:
                    events.append(self._lose(record[1]))
                    continue
                case "fault":
                    if record[1] not in self._faults:
                        self._faults.add(record[1])
                        warn(record[1])
                    continue
                case "alive" | "unplugged":
                    self._warned = False
                    continue
            events.append(Event(*record))
        # While the whole machine slept, so did the other process.
        waited, self._polled_at = min(now - self._polled_at, LONGEST_POLL_S), now
        self._patience_s = SILENT_S if records else self._patience_s - waited
        return events if self._patience_s > 0 else self._restart()

    def pair(self, port: str, pattern: PortPattern) -> None:
        """Open the output that goes with this input, whenever there is one."""
        self._wire.put("pair", port, pattern.port, pattern.unless)

    def send(self, port: str, data: Sequence[int]) -> None:
        """It leaves at the next poll."""
        self._wire.put("send", port, data)

    def close(self, patience_s: float = CLOSING_S) -> None:
        """A client that is killed can hold up a JACK server for seconds, so it may first leave."""
        self._wire.exchange()
        self._wire.end.close()
        self._stop(patience_s)

    def _start(self) -> None:
        near, far = socket.socketpair()
        with far:
            self._stop = self._start_hub(far, self._clock)
        self._wire = Wire(near)
        self._patience_s = SLOWEST_S

    def _restart(self) -> list[Event]:
        if not self._warned:
            warn("MIDI stopped answering; starting it again")
        self._warned = True
        self.close(0)
        self._start()
        return [self._lose(port) for port in sorted(self._plugged)]

    def _lose(self, port: str) -> Event:
        self._plugged.remove(port)
        log.info("MIDI: lost %s", plain(port))
        return Event("unplugged", port)
