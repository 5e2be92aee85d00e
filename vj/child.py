"""A function run in a process of its own, which never outlives vj."""

import contextlib
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any

from vj.model.problem import Failure, failure

CONTEXT = multiprocessing.get_context("spawn")
NICENESS = 10


class Gone:
    """A child's last message."""


class Child:
    def __init__(self, job: Callable[..., None], *arguments: object) -> None:
        """The job gets its end of the pipe first. If it raises, that arrives as a Failure."""
        self._pipe, far_end = CONTEXT.Pipe()
        self._inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._process = CONTEXT.Process(target=_run, args=(job, far_end, *arguments), daemon=True)
        self._process.start()
        far_end.close()
        threading.Thread(target=self._receive, daemon=True).start()

    def send(self, message: object) -> None:
        with contextlib.suppress(OSError):
            self._pipe.send(message)

    def messages(self, wait_s: float = 0) -> Iterator[object]:
        """Those that have come, after waiting at most this long for the first."""
        with contextlib.suppress(queue.Empty):
            if wait_s:
                yield self._inbox.get(timeout=wait_s)
            while not self._inbox.empty():
                yield self._inbox.get_nowait()

    def stop(self) -> None:
        """By force, as closing a stream hangs once its server has died."""
        self._process.kill()

    def _receive(self) -> None:
        with contextlib.suppress(EOFError, OSError):
            while True:
                self._inbox.put(self._pipe.recv())
        self._inbox.put(Gone())


def give_way() -> None:
    """Put this process behind the picture and the sound, where the system can."""
    if hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, 0, max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))


def _run(job: Callable[..., None], pipe: Connection[Any, Any], *arguments: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Sound libraries chatter about every device that they try.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    try:
        job(pipe, *arguments)
    except Failure as error:
        pipe.send(error)
    except Exception:
        pipe.send(failure(f"a bug in vj:\n{traceback.format_exc()}"))
    os._exit(0)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)
