"""A thread that loads and compiles whatever is saved, so that the picture never waits for it."""

import contextlib
import ctypes
import queue
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from vj.engine.lowering import RemoteLowering
from vj.engine.rehearsal import rehearse
from vj.engine.step import Engine
from vj.files.library import Library
from vj.model.problem import Failure, log, warn
from vj.render import limiter, llvmpipe, stretch
from vj.render.context import BareWindow, adopt
from vj.render.programs import Guest
from vj.render.renderer import Renderer

LOOK_S = 0.08
"""Looking at each file's time works on any file system and with any editor."""
BREATH_S = 0.01
"""A pause between scenes leaves the interpreter to the picture."""
TIDY_S = 3

Job = Callable[[Library], object]


class Reloader:
    def __init__(self, library: Library, engine: Engine, screen: Renderer) -> None:
        self._library, self._engine, self._screen = library, engine, screen
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._wants_stock, self._tidied_at = False, 0.0
        library.publish = self._publish

    def submit(self, job: Job) -> None:
        """Jobs run in order, with the context current. A Failure is reported."""
        self._jobs.put(job)

    def stock_up(self) -> None:
        """Load the bundled scenes and the user's too, whatever the pool is."""
        self._wants_stock = True

    def finish(self, patience_s: float) -> None:
        """Wait for the jobs so far, such as a save."""
        done = threading.Event()
        self.submit(lambda _: done.set())
        if not done.wait(patience_s):
            warn("the last edits in the console may not have been saved")

    def start(self, context: BareWindow) -> None:
        """`context` is shared with the drawing thread's, and is current on no thread."""
        llvmpipe.take_turns()
        threading.Thread(target=self._run, args=[context], daemon=True).start()

    def _run(self, context: BareWindow) -> None:
        adopt(context)
        # llvmpipe compiles apart for textures whose sides are powers of two.
        width, height = (3 if side & (side - 1) else 4 for side in self._screen.size)
        renderer = Renderer(self._screen.programs, self._screen.projector, (width, height))
        self._library.verify, self._library.lower = partial(rehearse, renderer), RemoteLowering()
        self._guest = Guest(renderer.programs)
        self._update(partial(renderer.programs.own, "overlay"))
        self._update(partial(limiter.rehearse, renderer.programs, (width, height)))
        self._update(partial(stretch.rehearse, (width, height)))
        self._update(partial(self._complete, True))
        while True:
            if self._wants_stock:
                self._wants_stock = False
                self._library.stock_up()
                self._update(partial(self._complete, False))
            self._work(LOOK_S)
            self._update(self._refresh)

    def _complete(self, again: bool) -> bool:
        """The pool changes once, at the end, since the autopilot's whole set changes with it."""
        changed, looked = False, time.perf_counter()
        for step in self._library.complete(again):
            changed |= step
            self._work(BREATH_S)
            if time.perf_counter() - looked > LOOK_S:
                self._update(self._refresh)
                looked = time.perf_counter()
        return changed

    def _refresh(self) -> bool:
        if time.perf_counter() > self._tidied_at + TIDY_S:
            self._tidied_at = time.perf_counter()
            _return_free_memory()
        return self._library.refresh(self._engine.performance.scenes)

    def _work(self, seconds: float) -> None:
        stop = time.perf_counter() + seconds
        with contextlib.suppress(queue.Empty):
            while (left := stop - time.perf_counter()) > 0:
                self._update(partial(self._jobs.get(timeout=left), self._library))

    def _publish(self) -> None:
        self._engine.repertoire = self._library.repertoire()

    def _update(self, change: Callable[[], object]) -> None:
        """A change that returns True has a new repertoire."""
        try:
            with self._guest.turn():
                is_new = change() is True
            if is_new:
                self._publish()
        except Failure as error:
            error.report()
        except Exception:
            log.exception("vj: error: a bug in vj, while reloading")


def _return_free_memory() -> None:
    """A driver's compiles leave tens of megabytes of holes, which glibc keeps until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
