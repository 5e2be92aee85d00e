"""The layouts of known controllers: the user's own, then the shipped ones."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated

from pydantic import Field

from vj.files.document import Document, Table
from vj.files.maps import Channel, Midi
from vj.files.places import BUNDLE, user_folder
from vj.files.reading import Reading
from vj.model.midi import PortPattern, Profile, Rank
from vj.model.problem import reporting


class ControllerTable(Table):
    name: str
    port: str = Field(min_length=1)
    unless: list[str] = []
    channel: Channel | None = None
    greeting: list[Annotated[int, Field(ge=0, le=255)]] = []

    @property
    def pattern(self) -> PortPattern:
        return PortPattern(self.port, tuple(self.unless))


class ProfileFile(Table):
    controller: ControllerTable
    midi: Midi


class Profiles:
    """Reads nothing until it is asked. A broken file is reported and passed over."""

    def find(self, port: str) -> Profile | None:
        for head, document in self._heads:
            if head.pattern.matches(port):
                with reporting():
                    maps = document.check(ProfileFile).midi.midi_maps(Rank.PROFILE, head.channel)
                    return Profile(head.name, head.pattern, tuple(head.greeting), tuple(maps))
        return None

    @cached_property
    def _heads(self) -> list[tuple[ControllerTable, Document]]:
        return list(_read_heads())


def _read_heads() -> Iterator[tuple[ControllerTable, Document]]:
    for root in (user_folder(), BUNDLE):
        for path in sorted((root / "controllers").glob("[!.]*.[tT][oO][mM][lL]")):
            with reporting():
                document = Document.read(path, Reading())
                head = document.check(ControllerTable, document.data.get("controller"), ("controller",))
                yield head, document
