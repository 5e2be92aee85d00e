"""A clip that a thread decodes a few frames ahead of where it is watched."""

import threading

from vj.media.video import Frame, Video
from vj.model.media import Clip, Pixels

AHEAD = 4
ON_TIME_S = 0.001
"""Some containers keep times in milliseconds, and a frame must not come late for that."""


class ClipPlayer:
    def __init__(self, clip: Clip) -> None:
        """Raises Failure."""
        self._clip, self._video = clip, Video(clip.path)
        self._ready = [self._video.frame(0)]
        """In the order in which they will be shown."""
        self.poster = self._shown = self._ready[0].pixels
        self._wanted: float | None = None
        self._is_closed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._decode_ahead, daemon=True).start()

    def frame(self, time: float, wait: bool) -> Pixels:
        """Unless it waits, a frame that is not ready is stood in for by the newest that is."""
        duration = self._video.duration
        seconds = (time * duration if self._clip.beats else time) + ON_TIME_S
        seconds = seconds % duration if self._clip.loop else min(max(seconds, 0), duration)
        with self._changed:
            self._wanted = seconds
            self._changed.notify_all()
            if wait:
                self._changed.wait_for(lambda: self._is_closed or self._index(seconds) is not None)
            if (index := self._index(seconds)) is not None:
                del self._ready[:index]
                self._shown = self._ready[0].pixels
            return self._shown

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

    def _index(self, seconds: float) -> int | None:
        return next(
            (index for index, frame in enumerate(self._ready) if frame.start <= seconds < frame.stop), None
        )

    def _decode_ahead(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._is_closed or self._next_job() is not None)
                if self._is_closed:
                    return
                seconds, is_late = self._next_job() or (0, False)
            frame = self._decoded(seconds)
            with self._changed:
                if is_late:
                    self._ready, self._shown = [], frame.pixels
                self._ready.append(frame)
                self._changed.notify_all()

    def _next_job(self) -> tuple[float, bool] | None:
        """The time of the frame to decode, and whether it is wanted already."""
        if self._wanted is None:
            return None
        if (index := self._index(self._wanted)) is None:
            return self._wanted, True
        following = self._ready[-1].stop
        if len(self._ready) - index > AHEAD or (following >= self._video.duration and not self._clip.loop):
            return None
        return (following if following < self._video.duration else 0), False

    def _decoded(self, seconds: float) -> Frame:
        try:
            return self._video.frame(seconds)
        except Exception:  # whatever is wrong with the file, the last good frame stays
            return Frame(seconds, seconds + 1, self._shown)
