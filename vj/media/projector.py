"""Every picture that has been asked for. A scene's warm-up asks first, so the drawing thread decodes none."""

import threading
from typing import TYPE_CHECKING

from vj.media.generated import card, noise
from vj.model.media import Card, Clip, Glimpse, Media, Noise, Photo, Pixels, Text

if TYPE_CHECKING:
    from vj.media.clip import ClipPlayer


class Projector:
    def __init__(self) -> None:
        self._stills: dict[Media, Pixels] = {}
        self._players: dict[Clip, ClipPlayer] = {}

    def __call__(self, glimpse: Glimpse, wait: bool) -> Pixels:
        """Raises Failure."""
        media = glimpse.media
        if not isinstance(media, Clip):
            if media not in self._stills:
                self._stills[media] = _still(media)
            return self._stills[media]
        if media not in self._players:
            from vj.media.clip import ClipPlayer

            self._players[media] = ClipPlayer(media)
        player = self._players[media]
        # A warm-up on another thread must not move a clip that may be on the screen.
        on_screen = threading.current_thread() is threading.main_thread()
        return player.frame(glimpse.time, wait) if on_screen else player.poster


def _still(media: Photo | Text | Noise | Card) -> Pixels:
    if isinstance(media, Noise):
        return noise(media)
    if isinstance(media, Card):
        return card(media.number)
    from vj.media.photo import photo
    from vj.media.text import lettering

    return photo(media) if isinstance(media, Photo) else lettering(media)
