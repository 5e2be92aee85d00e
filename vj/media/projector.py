"""The pictures and clips that were used last. A thread opens each, so the drawing thread decodes none."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

from vj.media.generated import card, noise
from vj.model.media import Card, Clip, Glimpse, Media, Noise, Photo, Pixels, Text
from vj.model.problem import Failure
lazy from vj.media.clip import ClipPlayer
lazy from vj.media.photo import photo
lazy from vj.media.text import lettering

KEPT_PIXELS, FEWEST_KEPT = 1 << 26, 8
"""Past this many pixels, the one used longest ago is closed."""
CLIP_FRAMES = 12
"""About as many as a clip's decoder and queue hold."""
NOTHING = Pixels((1, 1), "rgba", bytes(4))

type Opened = Pixels | ClipPlayer


class Projector:
    def __init__(self) -> None:
        self._open: dict[Media, Future[Opened]] = {}
        """The one used longest ago first."""
        self._opener, self._lock = ThreadPoolExecutor(2), threading.Lock()
        self._told: set[Media] = set()

    def __call__(self, glimpse: Glimpse, wait: bool) -> Pixels:
        """Unless it waits, one that is not open yet shows as nothing. If it waits, it raises Failure."""
        future = self._future(glimpse.media)
        try:
            opened = future.result() if wait or future.done() else NOTHING
        except Failure as error:
            if wait:
                raise
            if glimpse.media not in self._told:
                self._told.add(glimpse.media)
                error.report()
            return NOTHING
        if isinstance(opened, Pixels):
            return opened
        # A warm-up on another thread must not move a clip that may be on the screen.
        on_screen = threading.current_thread() is threading.main_thread()
        return opened.frame(glimpse.time, wait) if on_screen else opened.poster

    def _future(self, media: Media) -> Future[Opened]:
        with self._lock:
            if not (future := self._open.pop(media, None)):
                future = self._opener.submit(_open, media)
                self._make_room()
            self._open[media] = future
            return future

    def _make_room(self) -> None:
        pixels = 0
        for rank, (media, future) in enumerate(reversed(list(self._open.items()))):
            if future.done() and not future.exception():
                opened = future.result()
                width, height = opened.size if isinstance(opened, Pixels) else opened.poster.size
                pixels += width * height * (1 if isinstance(opened, Pixels) else CLIP_FRAMES)
                if pixels > KEPT_PIXELS and rank >= FEWEST_KEPT:
                    del self._open[media]
                    if not isinstance(opened, Pixels):
                        opened.close()


def _open(media: Media) -> Opened:
    if not isinstance(media, Clip):
        return _still(media)
    return ClipPlayer(media)


def _still(media: Photo | Text | Noise | Card) -> Pixels:
    if isinstance(media, Noise):
        return noise(media)
    if isinstance(media, Card):
        return card(media.number)
    return photo(media) if isinstance(media, Photo) else lettering(media)
