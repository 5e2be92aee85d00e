"""What rtmidi cannot tell of JACK, asked of its library directly."""

import ctypes
import ctypes.util
import os
import time

NO_START_SERVER = 1
LONGEST_WAIT_S = 30


class JackWatch:
    """Ends the process with the server: rtmidi would go on listing its ports, and miss its successor's."""

    def __init__(self) -> None:
        self._jack = jack = ctypes.CDLL(ctypes.util.find_library("jack"))
        jack.jack_client_open.restype = jack.jack_port_by_name.restype = ctypes.c_void_p
        self._client = ctypes.c_void_p(jack.jack_client_open(b"vj", NO_START_SERVER, None))
        self._leave = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda _: os._exit(0))
        if not self._client:
            os._exit(0)
        jack.jack_on_shutdown(self._client, self._leave, None)
        self._unheard: dict[str, tuple[float, float]] = {}
        """Since when each such port has been so, and when it is next to be opened."""

    def is_due(self, name: str) -> bool:
        """Whether to open a port again, as nothing is connected to it: it came back between two scans.

        One whose program has not started its work takes no connection, so each wait is longer than the last.
        """
        port = ctypes.c_void_p(self._jack.jack_port_by_name(self._client, name.encode()))
        if not port or self._jack.jack_port_connected(port):
            self._unheard.pop(name, None)
            return False
        now = time.perf_counter()
        since, due = self._unheard.get(name, (now, now))
        if now >= due:
            self._unheard[name] = since, now + min(1 + now - since, LONGEST_WAIT_S)
        return now >= due
