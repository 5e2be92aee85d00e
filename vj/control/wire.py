"""Lines of JSON between two processes, of which neither ever waits for the other."""

import contextlib
import json
import socket
from typing import Any

LARGEST_READ = 1 << 16
"""About 1,000 messages. What piled up in a stall is spread over a few frames."""
SLOWEST_S = 8.0
"""The longest that the far end may take to answer, even when it starts."""


class Wire:
    def __init__(self, end: socket.socket) -> None:
        self.end, self.is_open = end, True
        end.setblocking(False)
        self._unsent, self._unread = bytearray(), b""

    def put(self, *record: object) -> None:
        self._unsent += json.dumps(record).encode() + b"\n"

    def exchange(self) -> list[list[Any]]:
        """Sends what there is room for, and returns the records that have come."""
        with contextlib.suppress(OSError):
            if self._unsent:
                del self._unsent[: self.end.send(self._unsent)]
        try:
            read = self.end.recv(LARGEST_READ)
        except BlockingIOError:
            return []
        except OSError:
            read = b""
        self.is_open = bool(read)
        lines, _, self._unread = (self._unread + read).rpartition(b"\n")
        records: list[list[Any]] = json.loads(b"[%s]" % lines.replace(b"\n", b","))
        return records
