"""Everything that a run has loaded. Each thing is loaded again when one of its files is saved."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from vj.files.config import Config
from vj.files.places import SCENE, stock_scenes
from vj.files.playlist import is_show
from vj.files.reading import Reading, Stamp
from vj.files.scene import load_scene, load_transition
from vj.files.settings import check_setting, flag_cue
from vj.files.show import load_show
from vj.model import address
from vj.model.problem import Failure, failure, log
from vj.model.scene import Scene
from vj.model.shader import ShaderSpec
from vj.model.show import Repertoire, Show

Thing = TypeVar("Thing")
Verify = Callable[[ShaderSpec], object]
"""Compiles a shader, and raises Failure if the driver refuses it."""


@dataclass
class _Kept(Generic[Thing]):
    """The last good version of one thing."""

    load: Callable[[Reading], Thing]
    thing: Thing | None = None
    reading: Reading = field(default_factory=Reading)
    last_look: dict[Path, Stamp] = field(default_factory=dict)
    fault: str = ""

    def fetch(self) -> Thing:
        self.reading = Reading()
        try:
            self.thing = self.load(self.reading)
        except Failure as error:
            self.fault = str(error)
            self.reading.watch_folders()
            raise
        self.fault = ""
        return self.thing

    def was_saved(self) -> bool:
        """Only once the files have stood still between two looks, as a save can take several steps."""
        before, self.last_look = self.last_look, self.reading.now()
        return self.last_look == before != self.reading.stamps


class Library:
    def __init__(
        self,
        entries: Sequence[Path],
        scenes: Sequence[str],
        settings: Sequence[str],
        config: Config,
        verify: Verify,
    ) -> None:
        """Raises Failure if anything that was asked for by name is broken."""
        self.verify = verify
        self._scenes: dict[Path, _Kept[Scene]] = {}
        self._transitions: dict[Path, _Kept[ShaderSpec]] = {}
        self._shows: dict[Path, _Kept[Show]] = {}
        self._stock: tuple[Path, ...] = ()
        self._chosen = tuple(dict.fromkeys(map(_find_scene, scenes)))
        self._presets = tuple(map(flag_cue, settings))
        self._fades = tuple(config.autopilot.transitions)

        launched = (m.value for m in config.midi_maps if address.parse_address(m.to).pattern == address.SCENE)
        named = [*self._chosen, *(cue.scene for cue in self._presets if cue.scene)]
        for path in (*named, *(Path(value) for value in launched if isinstance(value, str))):
            self._scene(path)
        for path in (*self._fades, *filter(None, [config.launch.transition.name])):
            self._transition(path)
        for entry in filter(is_show, entries):
            self._shows[entry] = _Kept(partial(self._load_show, entry))
            self._shows[entry].fetch()
        if not (entries and all(map(is_show, entries))):
            self._scenes_of(Show())
        self._check_presets(settings)

    def repertoire(self) -> Repertoire:
        return Repertoire(
            _good(self._scenes),
            _good(self._transitions),
            _good(self._shows),
            self._chosen,
            self._stock,
            self._presets,
            self._fades,
        )

    def verify_all(self) -> bool:
        """Compile all that is loaded. Leaves out each scene that the driver refuses, and says if any was."""
        for transition in _good(self._transitions).values():
            self.verify(transition)
        refused = False
        for kept in self._scenes.values():
            try:
                if kept.thing:
                    self.verify(kept.thing.shader)
            except Failure as error:
                error.report()
                kept.thing, kept.fault, refused = None, str(error), True
        return refused

    def refresh(self) -> bool:
        """Load what was saved, and say whether anything is new."""
        everything: list[tuple[Path, _Kept[Any]]]
        everything = [*self._scenes.items(), *self._transitions.items(), *self._shows.items()]
        changed = False
        for path, kept in everything:
            # A show may be broken only by a scene that has just been mended.
            if kept.was_saved() or (changed and kept.fault):
                known_fault = kept.fault
                try:
                    kept.fetch()
                    log.info("%s: reloaded", path)
                    changed = True
                except Failure as error:
                    if kept.fault != known_fault:
                        error.report()
        return changed

    def _scene(self, path: Path, trusted: bool = False) -> Scene:
        kept = self._scenes.setdefault(path, _Kept(partial(self._load_scene, path)))
        if trusted and not kept.thing:
            # Stock scenes are compiled later by `verify_all`, so that they do not delay the first frame.
            kept.thing = load_scene(path, kept.reading)
        return kept.thing or kept.fetch()

    def _transition(self, path: Path) -> ShaderSpec:
        kept = self._transitions.setdefault(
            path, _Kept(lambda reading: self._sound(load_transition(path, reading)))
        )
        return kept.thing or kept.fetch()

    def _load_scene(self, path: Path, reading: Reading) -> Scene:
        scene = load_scene(path, reading)
        self._sound(scene.shader)
        return scene

    def _sound(self, shader: ShaderSpec) -> ShaderSpec:
        self.verify(shader)
        for warning in shader.warnings:
            warning.report()
        return shader

    def _load_show(self, path: Path, reading: Reading) -> Show:
        show = load_show(path, reading, self._scenes_of)
        for cue in show.cues:
            if cue.transition:
                self._transition(cue.transition.shader)
        return show

    def _scenes_of(self, show: Show) -> Iterable[Scene]:
        for path in show.scenes:
            self._scene(path)
        if not (show.scenes or self._chosen or self._stock):
            self._stock = stock_scenes()
            for path in self._stock:
                try:
                    self._scene(path, trusted=True)
                except Failure as error:
                    self._scenes[path].fault = str(error)
                    error.report()
        return _good(self._scenes).values()

    def _check_presets(self, flags: Sequence[str]) -> None:
        for flag, cue in zip(flags, self._presets, strict=True):
            for text, value in cue.settings:
                try:
                    check_setting(text, value, _good(self._scenes).values())
                except ValueError as error:
                    raise failure(f"--set {flag}: {error}") from None


def _good(things: dict[Path, _Kept[Thing]]) -> dict[Path, Thing]:
    return {path: kept.thing for path, kept in things.items() if kept.thing is not None}


def _find_scene(name: str) -> Path:
    try:
        return SCENE.find(name, Path.cwd())
    except ValueError as error:
        raise failure(f"{error}" + ("" if str(error).endswith("?") else "; `vj scenes` lists them")) from None
