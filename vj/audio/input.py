"""Sound from an input device. Nothing here can reach an output."""

import queue
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from vj.model.sound import RATE, Samples

CLIPPING = 0.999


class Block(NamedTuple):
    mono: Samples
    """At vj's own rate."""
    time: float
    """When its last sample reached the input, on `time.perf_counter`."""
    peak: float
    """Of the louder channel."""


class Input:
    def __init__(self, name: str, channels: Sequence[int]) -> None:
        """Channels count from 1, and none means the first two. Raises LookupError with the reason."""
        from vj.audio.devices import find_device, open_stream, trusted_latency

        device = find_device(name, "input")
        columns = [channel - 1 for channel in channels] or list(range(min(device.channels, 2)))
        if max(columns) >= device.channels:
            raise LookupError(
                f"the input '{device.name}' has no channel {max(columns) + 1}: it has {device.channels}"
            )
        self.name, self.has_dropped = device.name, False
        self._waiting: queue.SimpleQueue[tuple[Samples, float]] = queue.SimpleQueue()

        def callback(samples: Samples, frames: int, times: Any, status: Any) -> None:
            self.has_dropped |= status.input_overflow
            age = trusted_latency(times.currentTime - times.inputBufferAdcTime, self._stream) - frames / rate
            self._waiting.put((samples[:, columns], time.perf_counter() - max(age, 0)))

        self._stream = open_stream(
            device, "input", channels=max(columns) + 1, latency="low", callback=callback
        )
        rate = round(self._stream.samplerate)
        self._resample = _resampler(rate)
        self._stream.start()

    def blocks(self) -> Iterator[Block]:
        """All that has come since the last one, so that a slow reader catches up."""
        while True:
            parts = [self._waiting.get()]
            parts += [self._waiting.get() for _ in range(self._waiting.qsize())]
            samples = np.nan_to_num(np.concatenate([part for part, _ in parts])).clip(-4, 4)
            if len(mono := self._resample(samples.mean(axis=1))):
                yield Block(mono, parts[-1][1], float(abs(samples).max()))


def _resampler(rate: int) -> Callable[[Samples], Samples]:
    if rate == RATE:
        return lambda samples: samples
    import av

    resampler = av.AudioResampler("flt", "mono", RATE)

    def resample(samples: Samples) -> Samples:
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.sample_rate = rate
        return np.concatenate([samples[:0], *(out.to_ndarray()[0] for out in resampler.resample(frame))])

    return resample
