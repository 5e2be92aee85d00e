"""A thread that loads and compiles whatever is saved, so that the picture never waits for it."""

import threading
import time
from collections.abc import Callable

from vj.engine.step import Engine
from vj.files.library import Library
from vj.model.problem import Failure, log
from vj.render.context import BareWindow, adopt
from vj.render.programs import Programs
from vj.render.renderer import Renderer

LOOK_S = 0.08
"""Looking at each file's time works on any file system and with any editor, and a show has few files."""


class Reloader:
    def __init__(self, library: Library, engine: Engine, programs: Programs, context: BareWindow) -> None:
        """`context` is shared with the drawing thread's, and is current on no thread."""
        self._library, self._engine, self._programs, self._context = library, engine, programs, context

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        adopt(self._context)
        self._library.verify = Renderer(self._programs, (1, 1)).warm_up
        self._update(self._library.verify_all)
        while True:
            time.sleep(LOOK_S)
            self._update(self._library.refresh)

    def _update(self, change: Callable[[], bool]) -> None:
        try:
            if change():
                self._engine.repertoire = self._library.repertoire()
        except Failure as error:
            error.report()
        except Exception:
            log.exception("vj: error: a bug in vj, while reloading")
