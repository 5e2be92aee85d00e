"""What a desktop does to a window: finding it, closing it, looking at it, and dropping files on it."""

import contextlib

import numpy as np
from Xlib import X, Xatom
from Xlib.display import Display
from Xlib.error import XError
from Xlib.protocol import event

from tests.servers import wait_for


class Desktop:
    def __init__(self, screen):
        self._x = Display(screen.display)
        self._root, self._atom = self._x.screen().root, self._x.intern_atom

    def window(self, title):
        """None unless it can be seen."""
        windows = [self._root]
        with contextlib.suppress(XError):
            for window in windows:
                if window.get_wm_name() == title and window.get_attributes().map_state == X.IsViewable:
                    return window
                windows += window.query_tree().children
        return None

    def place(self, title):
        with contextlib.suppress(XError):
            if window := self.window(title):
                corner, size = self._root.translate_coords(window, 0, 0), window.get_geometry()
                return corner.x, corner.y, size.width, size.height
        return None

    def colour(self, x, y):
        return tuple(np.frombuffer(self._root.get_image(x, y, 1, 1, X.ZPixmap, -1 % 2**32).data, "u1")[2::-1])

    def close(self, title):
        self._tell(self.window(title), "WM_PROTOCOLS", self._atom("WM_DELETE_WINDOW"))

    def drop(self, title, x, y, *paths):
        """By the XDND protocol, from a source that offers one type."""
        target, source = self.window(title), self._root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(self._atom("XdndSelection"), X.CurrentTime)
        self._tell(target, "XdndEnter", source.id, 5 << 24, self._atom("text/uri-list"))
        self._tell(target, "XdndPosition", source.id, 0, x << 16 | y, 0, self._atom("XdndActionCopy"))
        self._tell(target, "XdndDrop", source.id)
        asked = wait_for(self._request)
        uris = "".join(f"{path.as_uri()}\r\n" for path in paths)
        asked.requestor.change_property(asked.property, asked.target or Xatom.STRING, 8, uris.encode())
        fields = {
            name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")
        }
        asked.requestor.send_event(event.SelectionNotify(**fields))
        self._x.sync()

    def _request(self):
        heard = self._x.pending_events() and self._x.next_event()
        return heard if heard and heard.type == X.SelectionRequest else None

    def _tell(self, window, kind, *words):
        data = 32, [*words, 0, 0, 0, 0][:5]
        window.send_event(event.ClientMessage(window=window, client_type=self._atom(kind), data=data))
        self._x.sync()
