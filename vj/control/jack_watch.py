"""What rtmidi cannot tell of JACK, asked of its library directly."""

import ctypes
import ctypes.util
import os

NO_START_SERVER = 1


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

    def is_unheard(self, name: str) -> bool:
        """So is a port that went and came back between two scans."""
        port = ctypes.c_void_p(self._jack.jack_port_by_name(self._client, name.encode()))
        return bool(port) and not self._jack.jack_port_connected(port)
