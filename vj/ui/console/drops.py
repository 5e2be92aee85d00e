"""Files that are dropped on the console. They are loaded on the reloader's thread, and then put on."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from vj.engine.editor import Editor, folder_of
from vj.files.document import Document
from vj.files.edits import rack
from vj.files.library import Library
from vj.files.places import SCENE
from vj.files.playlist import SOUND_SUFFIXES, is_show, playlist
from vj.files.reading import Reading
from vj.files.show import is_scene
from vj.model.problem import failure
from vj.ui.console.booth import Booth


class Drops:
    def __init__(self, booth: Booth, editor: Editor) -> None:
        self._booth, self._editor = booth, editor
        self._loaded: deque[Callable[[], None]] = deque()
        self._due: list[Callable[[], None]] = []

    def take(self, paths: Sequence[Path], on_timeline: bool) -> None:
        """A video is a clip, unless it is dropped on the timeline."""
        self._booth.reloader.submit(partial(self._load, paths, on_timeline, self._booth.performance.selected))

    def launch(self, layer: int, scene: Path) -> None:
        """From any thread, once the scene is in the repertoire."""
        self._loaded.append(partial(self._booth.do, f"layer/{layer}/scene", str(scene)))

    def poll(self) -> None:
        """A step waits for a frame, in which the performance takes up the new repertoire."""
        due, self._due = self._due, [self._loaded.popleft() for _ in range(len(self._loaded))]
        for step in due:
            step()

    def _load(self, paths: Sequence[Path], on_timeline: bool, layer: int, library: Library) -> None:
        scenes = [path for path in paths if _is_launched(path, on_timeline)]
        for path in scenes:
            is_effect = library.invite(path).stages[0].shader.is_effect and not is_show(path)
            library.publish()
            self._loaded.append(partial(self._put_on, layer, path, is_effect))
        if not (entries := playlist(path for path in paths if path not in scenes)):
            return
        if self._booth.moment.live and not is_show(entries[0]):
            raise failure("`vj live` takes a show or a scene; `vj play` plays a track", entries[0])
        for entry in filter(is_show, entries):
            library.open_show(entry)
            if not self._booth.moment.live:
                library.repertoire().track(entry)
        library.publish()
        self._loaded.append(partial(self._booth.music.open, entries))

    def _put_on(self, layer: int, path: Path, is_effect: bool) -> None:
        if is_effect and (scene := self._booth.performance.scene(layer)):
            self._editor.edit(
                scene.path, False, partial(rack.add_effect, shader=path, folder=folder_of(scene.path))
            )
        else:
            self._booth.do(f"layer/{layer}/scene", str(path))


def _is_launched(path: Path, on_timeline: bool) -> bool:
    suffix = path.suffix.lower()
    if is_show(path):
        return is_scene(Document.read(path, Reading()))
    return suffix in SCENE.suffixes and not (on_timeline and suffix in SOUND_SUFFIXES)
