"""The audio process: feeds the mixer's blocks to a device, and stamps each with when it will be heard."""

import gc
import os
import threading
import time
from collections import deque
from multiprocessing.connection import Connection
from typing import Any

from vj.audio.choice import Choice
from vj.audio.commands import Command
from vj.audio.keeper import Dropout, Opened
from vj.audio.mixer import Mixer
from vj.audio.ring import Ring
from vj.model.sound import RATE, Samples

SILENT_BLOCK = 480
REPORT_S = 0.5


class _Feed:
    def __init__(self, rate: int, stamps: Ring) -> None:
        self.commands: deque[Command] = deque()
        self._mixer, self._rate, self._stamps, self._frames = Mixer(rate), rate, stamps, 0

    def block(self, frames: int, heard_at: float) -> Samples:
        while self.commands:
            self._mixer.obey(self.commands.popleft())
        samples, places = self._mixer.render(frames)
        for offset, place in places:
            self._stamps.push(
                [(self._frames + offset) / self._rate, heard_at - self._frames / self._rate, *place]
            )
        self._frames += frames
        return samples


def serve(pipe: Connection[Any, Any], stamps: Ring, choice: Choice, buffer_s: float) -> None:
    dropouts: list[Dropout] = []

    def start(name: str) -> tuple[_Feed, Opened, object]:
        from vj.audio.devices import find_device, open_stream, trusted_latency

        def callback(out: Samples, frames: int, times: Any, status: Any) -> None:
            heard_at = time.perf_counter() + trusted_latency(
                times.outputBufferDacTime - times.currentTime, stream
            )
            samples = feed.block(frames, heard_at)
            out[:] = samples if out.shape[1] == 2 else samples.mean(axis=1, keepdims=True)
            if status.output_underflow:
                dropouts.append(Dropout())

        device = find_device(name, "output")
        stream = open_stream(
            device, "output", channels=min(device.channels, 2), latency=buffer_s, callback=callback
        )
        feed = _Feed(round(stream.samplerate), stamps)
        stream.start()
        return feed, Opened(round(stream.samplerate), device.name), stream

    if started := choice.open(start, pipe.send, "playing silently"):
        feed, opened, _ = started
    else:
        feed, opened = _Feed(RATE, stamps), Opened(RATE, None)
        threading.Thread(target=_by_wall_clock, args=[feed], daemon=True).start()
        threading.Thread(target=_give_way, args=[choice], daemon=True).start()
    gc.freeze()
    pipe.send(opened)
    while True:
        if pipe.poll(REPORT_S):
            feed.commands.append(pipe.recv())
        while dropouts:
            pipe.send(dropouts.pop())


def _give_way(choice: Choice) -> None:
    """To a process that will open the device."""
    choice.wait_for_device("output")
    os._exit(0)


def _by_wall_clock(feed: _Feed) -> None:
    due = time.perf_counter()
    while True:
        due += SILENT_BLOCK / RATE
        feed.block(SILENT_BLOCK, due)
        time.sleep(max(due - time.perf_counter(), 0))
