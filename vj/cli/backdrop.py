"""A black window behind a fullscreen output, so that no desktop shows while the drawing starts again.

It has a process of its own, which runs this file and uses no GL. It ends when its stdin does.
"""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO

LOOK_MS = 10


class Backdrop:
    def __init__(self) -> None:
        self._place: list[int] = []
        self._on_done: Callable[[], None] = lambda: None
        self._process: subprocess.Popen[bytes] | None = None

    def cover(self, place: list[int], on_done: Callable[[], None]) -> None:
        """Left, top, width and height, or with [] nothing. `on_done` is called once it is there, in front."""
        self._place, self._on_done = place, on_done
        if place and not (self._process and self._process.poll() is None):
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
            threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        self.step_forward()

    def step_forward(self) -> None:
        self._order(in_front=True)

    def step_back(self) -> None:
        self._order(in_front=False)

    def _order(self, in_front: bool) -> None:
        if self._process and self._process.stdin:
            with contextlib.suppress(OSError):
                self._process.stdin.write(json.dumps([self._place, in_front]).encode() + b"\n")

    def _read(self, answers: IO[bytes]) -> None:
        for _ in answers:
            self._on_done()
        self._on_done()


def _serve() -> None:
    import tkinter

    if sys.platform == "win32":
        import ctypes

        # The place is in real pixels.
        ctypes.windll.shcore.SetProcessDpiAwareness(2)
    window = tkinter.Tk()
    window.withdraw()
    window.title("vj backdrop")
    window.configure(background="black", cursor="none")
    window.protocol("WM_DELETE_WINDOW", lambda: None)
    window.focusmodel("active")
    # On X11 a window that the desktop does not manage may be kept above all others, and so above the output.
    if is_x11 := sys.platform == "linux":
        window.attributes("-type", "splash")
    else:
        window.overrideredirect(True)
    orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read() -> None:
        for line in sys.stdin.buffer:
            orders.put(line)
        os._exit(0)

    def obey() -> None:
        while not orders.empty():
            place, in_front = json.loads(orders.get())
            if place and in_front:
                window.geometry("{2}x{3}+{0}+{1}".format(*place))
                window.deiconify()
                window.lift()
                window.update()
                print(flush=True)
            elif place and is_x11:
                window.lower()
            else:
                window.withdraw()
        window.after(LOOK_MS, obey)

    threading.Thread(target=read, daemon=True).start()
    obey()
    window.mainloop()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        _serve()
    except Exception as error:
        print(
            f"vj: warning: the desktop will show if the drawing has to start again: {error}", file=sys.stderr
        )
        os._exit(1)
