"""A thread that loads and compiles whatever is saved, so that the picture never waits for it."""

import threading
import time
from collections.abc import Callable
from functools import partial

from vj.engine.lowering import RemoteLowering
from vj.engine.rehearsal import rehearse
from vj.engine.step import Engine
from vj.files.library import Library
from vj.model.problem import Failure, log
from vj.render.context import BareWindow, adopt
from vj.render.renderer import Renderer

LOOK_S = 0.08
"""Looking at each file's time works on any file system and with any editor."""
BREATH_S = 0.01
"""A pause between scenes leaves the interpreter to the picture."""


class Reloader:
    def __init__(self, library: Library, engine: Engine, screen: Renderer, context: BareWindow) -> None:
        """`context` is shared with the drawing thread's, and is current on no thread."""
        self._library, self._engine, self._screen, self._context = library, engine, screen, context

    def start(self) -> None:
        threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        adopt(self._context)
        # llvmpipe compiles apart for textures whose sides are powers of two.
        width, height = (3 if side & (side - 1) else 4 for side in self._screen.size)
        renderer = Renderer(self._screen.programs, self._screen.projector, (width, height))
        self._library.verify, self._library.lower = partial(rehearse, renderer), RemoteLowering()
        renderer.programs.own("overlay")
        self._update(self._complete)
        while True:
            time.sleep(LOOK_S)
            self._update(self._refresh)

    def _complete(self) -> bool:
        """The pool changes once, at the end, since the autopilot's whole set changes with it."""
        changed, looked = False, time.perf_counter()
        for step in self._library.complete(again=True):
            changed |= step
            time.sleep(BREATH_S)
            if time.perf_counter() - looked > LOOK_S:
                self._update(self._refresh)
                looked = time.perf_counter()
        return changed

    def _refresh(self) -> bool:
        return self._library.refresh(self._engine.performance.scenes)

    def _update(self, change: Callable[[], bool]) -> None:
        try:
            if change():
                self._engine.repertoire = self._library.repertoire()
        except Failure as error:
            error.report()
        except Exception:
            log.exception("vj: error: a bug in vj, while reloading")
