"""Pictures, clips and text, as scene files name them."""

from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

from vj.files.document import Table
from vj.files.places import relative_to
from vj.files.reading import Reading
from vj.model.media import Clip, Media, Text

MOST_LETTERS = 1000


class MediaTable(Table):
    """Written as a table, or as a file's name alone."""

    file: str | None = None
    beats: float | None = Field(None, ge=1 / 64)
    speed: float | None = Field(None, gt=0, le=64)
    loop: bool | None = None
    text: str | None = Field(None, max_length=MOST_LETTERS)
    font: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: object) -> object:
        return {"file": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.file is None) == (self.text is None):
            raise ValueError("give either a file or a text")
        if self.font and self.file:
            raise ValueError("`font` goes with a text")
        if self.beats and self.speed:
            raise ValueError("give beats or speed, not both")
        return self

    def media(self, beside: Path, reading: Reading) -> Media:
        """Raises ValueError."""
        media: Media
        if self.file is not None:
            media = reading.media(self.file, beside)
        else:
            file = relative_to(beside.parent, self.font) if self.font else None
            media = Text(
                self.text or "",
                file if file and reading.exists(file) else self.font,
                beside,
                file and reading.stamps[file],
            )
        if isinstance(media, Clip):
            return Clip(media.path, self.beats, self.speed or 1, self.loop is not False, media.version)
        if self.beats or self.speed or self.loop is not None:
            raise ValueError("`beats`, `speed` and `loop` go with a clip")
        return media
