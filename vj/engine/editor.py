"""Scenes and shows that are changed while they play.

A change is made to a draft of the file's text, which is loaded as if it had been saved. So what is seen is
what will be saved, and undoing is going back to an older text. All of it runs on the reloader's thread.
"""

import os
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from vj.engine.reload import Reloader
from vj.files.document import FORMAT
from vj.files.edits import Edit, edited, rack
from vj.files.edits.moving import move_file
from vj.files.library import Library
from vj.files.places import BUNDLE, MEDIA_SUFFIXES, SCENE, SHOW_SUFFIX, unsaved_folder, user_folder
from vj.files.playlist import is_show
from vj.files.reading import Reading
from vj.files.saving import free_name, save_text
from vj.model.problem import Failure, failure, log, reporting, warn
from vj.model.show import DEMO_TRACK, title_of

MOST_UNDOS = 200


@dataclass
class _Draft:
    is_show: bool
    text: str
    saved: str
    """The text as it last matched a file."""
    file: Path | None
    """Where saving puts it, once that is known."""
    on_disk: str | None
    """What that file held. If it holds something else now, someone has edited it meanwhile."""
    spare: Path = field(default_factory=Path)
    """Its copy among the unsaved."""


@dataclass(frozen=True)
class _Step:
    subject: Path
    before: str
    after: str


class Editor:
    """A subject is the path by which the repertoire knows a scene or a show."""

    def __init__(self, reloader: Reloader) -> None:
        self._submit = reloader.submit
        self._drafts: dict[Path, _Draft] = {}
        self.done: list[_Step] = []
        self.undone: list[_Step] = []
        self._submit(self._take_over)

    def is_changed(self, subject: Path) -> bool:
        return bool((draft := self._drafts.get(subject)) and draft.text != draft.saved)

    def unsaved(self) -> list[Path]:
        drafts = list(self._drafts.items())
        return [draft.spare for subject, draft in drafts if self.is_changed(subject) and draft.spare.exists()]

    def edit(self, subject: Path, is_show: bool, *edits: Edit) -> None:
        def job(library: Library) -> None:
            self._step_to(library, subject, edited(self._draft(subject, is_show).text, *edits))

        self._submit(job)

    def undo(self) -> None:
        self._submit(partial(self._retrace, True))

    def redo(self) -> None:
        self._submit(partial(self._retrace, False))

    def save_show(self, subject: Path, *edits: Edit) -> None:
        """In its own file, or else in a new one beside its track. Failing that, in the user's folder."""

        def job(library: Library) -> None:
            draft = self._draft(subject, True)
            if edits and (text := edited(draft.text, *edits)) != draft.text:
                self._become(library, subject, text)
            if draft.file and _read(draft.file) != draft.on_disk:
                warn("it was changed by something else, so this goes in a new file", draft.file)
                draft.file = _free_show(draft.file.parent, draft.file)
            beside = user_folder() if _is_vjs(subject) else folder_of(subject)
            file = draft.file or _free_show(beside, subject)
            try:
                self._save(library, subject, file, draft.text)
            except Failure as error:
                if file.parent == user_folder():
                    raise
                # The track may be on a locked stick.
                error.report()
                self._save(library, subject, _free_show(user_folder(), subject), draft.text)

        self._submit(job)

    def save_scene(
        self, subject: Path, name: str, values: Mapping[str, object], then: Callable[[Path], None]
    ) -> None:
        """With these values for its parameters: in its own file, or else in the user's folder.

        `then` is given a new file once it is loaded. The subject goes back to what its own file says.
        """

        def job(library: Library) -> None:
            draft = self._draft(subject, False)
            file = draft.file if draft.file and name == subject.stem else _scene_file(name)
            text = edited(draft.text, partial(rack.set_values, values=values))
            if _read(file) != (draft.on_disk if file == draft.file else None):
                raise failure("it exists, or was changed by something else; choose another name", file)
            self._save(library, subject, file, text)
            if file != subject:
                self._forget(library, subject)
                library.revise(file, None, False)
                library.publish()
                then(file)

        self._submit(job)

    def revert(self, subject: Path) -> None:
        """Back to what was saved. It can be undone."""

        def job(library: Library) -> None:
            if self.is_changed(subject):
                self._step_to(library, subject, self._drafts[subject].saved)

        self._submit(job)

    def _take_over(self, library: Library) -> None:
        """After a crash the library has the drafts that were playing. Each is one step to undo."""
        for subject, text, as_show in library.drafts():
            self._draft(subject, as_show)
            self._step_to(library, subject, text)

    def _step_to(self, library: Library, subject: Path, text: str) -> None:
        """A change that can be undone."""
        if (step := _Step(subject, self._drafts[subject].text, text)).before != text:
            self._become(library, subject, text)
            self.done, self.undone = [*self.done, step][-MOST_UNDOS:], []

    def _draft(self, subject: Path, is_show: bool) -> _Draft:
        draft = self._drafts.get(subject)
        if draft and (self.is_changed(subject) or draft.file != subject or _read(subject) == draft.on_disk):
            return draft
        # What was done to an older text cannot be undone on this one.
        self._drop_steps(subject)
        text = _first_text(subject, is_show)
        is_own = subject.suffix.lower() == ".toml" and not _is_vjs(subject)
        suffix = SHOW_SUFFIX if is_show else ".toml"
        spare = free_name(
            unsaved_folder() / f"{title_of(subject)} {time.strftime('%Y-%m-%d %H.%M.%S')}{suffix}"
        )
        draft = _Draft(is_show, text, text, subject if is_own else None, text if is_own else None, spare)
        self._drafts[subject] = draft
        return draft

    def _become(self, library: Library, subject: Path, text: str) -> None:
        """Raises Failure, and changes nothing, if the text does not load."""
        draft = self._drafts[subject]
        # Where the draft says what its file says, the file is watched again.
        follows_file = draft.file == subject and text == draft.on_disk
        library.revise(subject, None if follows_file else text, draft.is_show)
        library.publish()
        draft.text = text
        # If its copy cannot be kept the edit stands, and so must its undo and its save.
        with reporting():
            if self.is_changed(subject):
                save_text(draft.spare, _moved(text, subject, draft.spare))
            elif draft.spare.exists():
                draft.spare.unlink()

    def _retrace(self, backwards: bool, library: Library) -> None:
        source, sink = (self.done, self.undone) if backwards else (self.undone, self.done)
        if source:
            step = source[-1]
            self._draft(step.subject, self._drafts[step.subject].is_show)
            if step in (self.done if backwards else self.undone):
                self._become(library, step.subject, step.before if backwards else step.after)
                sink.append(source.pop())
                log.info("%s an edit to %s", "Undid" if backwards else "Redid", title_of(step.subject))

    def _save(self, library: Library, subject: Path, file: Path, text: str) -> None:
        draft, written = self._drafts[subject], _moved(text, subject, file)
        save_text(file, written)
        log.info("Saved %s", file)
        draft.file, draft.on_disk, draft.saved = file, written, text
        self._become(library, subject, text)

    def _forget(self, library: Library, subject: Path) -> None:
        del self._drafts[subject]
        self._drop_steps(subject)
        library.revise(subject, None, False)

    def _drop_steps(self, subject: Path) -> None:
        for steps in (self.done, self.undone):
            steps[:] = [step for step in steps if step.subject != subject]


def folder_of(subject: Path) -> Path:
    """The one that its draft's names are relative to."""
    return subject.absolute().parent


def _first_text(subject: Path, as_show: bool) -> str:
    """A bare track, shader or picture gets the file that says no more than that."""
    if is_show(subject):
        return Reading().read(subject, "strict")
    key = "track" if as_show else "media" if subject.suffix.lower() in MEDIA_SUFFIXES else "shader"
    named = {key: subject.name} if subject == DEMO_TRACK or subject.exists() else {}
    return edited("", lambda file: file.update({"format": FORMAT, **named}))


def _scene_file(name: str) -> Path:
    name = name.strip().removesuffix(".toml")
    file = user_folder() / "scenes" / f"{name}.toml"
    if re.search(r'^$|^\.|[\x00-\x1f/\\:*?"<>|]', name) or not SCENE.admits(file):
        raise failure(f"'{name}' cannot be the name of a scene's file")
    return file


def _moved(text: str, subject: Path, file: Path) -> str:
    old, new = folder_of(subject), folder_of(file)
    return text if old == new else edited(text, partial(move_file, old=old, new=new))


def _read(file: Path) -> str | None:
    return Reading().read(file) if os.path.lexists(file) else None


def _is_vjs(subject: Path) -> bool:
    """The bundle is not written to, and neither the demo's track nor a live input has a folder."""
    return subject.absolute().is_relative_to(BUNDLE / "scenes") or not subject.exists()


def _free_show(folder: Path, like: Path) -> Path:
    return free_name(folder / f"{title_of(like)}{SHOW_SUFFIX}")
