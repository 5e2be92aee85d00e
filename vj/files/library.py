"""Everything that a run has loaded. Each thing is loaded again when one of its files is saved."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from vj.files.aside import Aside
from vj.files.config import Config
from vj.files.kept import Kept, Loaded, good
from vj.files.pictures import FlagPictures
from vj.files.places import BUNDLE, stock_scenes
from vj.files.playlist import is_show
from vj.files.reading import Lower, Reading
from vj.files.request import Request
from vj.files.scene import FLAG_EFFECTS, load_flag_effects, load_scene, load_transition
from vj.files.settings import check_setting, flag_cue
from vj.files.show import load_show
from vj.model import address
from vj.model.problem import Failure, failure, log, reporting, warn
from vj.model.scene import Scene, Stage
from vj.model.shader import ShaderSpec
from vj.model.show import DEMO_TRACK, Cue, Repertoire, Show

READ_AT_ONCE = 32
"""Of a pool that was not named scene by scene, no more than this are read before the first frame."""
LOOKS_AT_ONCE = 64
KINDS = "scene", "transition", "master", "show"

Verify = Callable[[Scene], object]
"""Compiles and draws a scene, and raises Failure if that fails."""
Pool = tuple[dict[Path, bool], tuple[Path, ...], dict[str, Cue]]
"""What `--scene` chose, the stock, and what each `--set` says."""


class Library:
    def __init__(
        self,
        request: Request,
        config: Config,
        verify: Verify,
        aside: Iterable[Path] = (),
        before: tuple[Pool, Iterable[Loaded]] | None = None,
    ) -> None:
        """Raises Failure if anything that was asked for by name is broken. `complete` does the rest.

        Given the `pool` and what was `loaded` `before` a restart, it reads no file.
        """
        self.verify, self.aside = verify, Aside(aside)
        self.lower: Lower | None = None
        self.publish: Callable[[], None] = lambda: None
        """Hands the repertoire to whoever plays it."""
        self._scenes: dict[Path, Kept[Scene]] = {}
        self._transitions: dict[Path, Kept[ShaderSpec]] = {}
        self._shows: dict[Path, Kept[Show]] = {}
        self._fades, self._turn = tuple(config.autopilot.transitions), 0
        pool: Pool = (
            before[0] if before else (request.chosen(), (), {f: flag_cue(f) for f in request.settings})
        )
        self._chosen, self._stock, self._cues = _, _, cues = pool
        self._pictures = FlagPictures(cues)
        self._presets = {flag: cue for flag, cue in cues.items() if flag not in self._pictures.flags}
        self._master = Kept(
            lambda reading: self._sound_master(load_flag_effects(request.effects, reading), reading)
        )
        if before:
            self._take_over(before[1])
            return
        if request.effects:
            self._master.fetch(self.lower)
        named = [path for path, by_name in self._chosen.items() if by_name]
        named += [cue.scene for cue in cues.values() if cue.scene]
        for path in named:
            self.invite(path)
        for each in config.midi_maps:
            if isinstance(each.value, str) and address.parse_address(each.to).pattern == address.SCENE:
                self._works(Path(each.value))
        if self._chosen and not any(map(self._works, self._chosen)):
            raise failure(f"no scene in {', '.join(request.scenes)} works")
        self.skim(self._chosen)
        for path in dict.fromkeys(filter(None, [*self._fades, config.launch.transition.name])):
            # The bundled ones are known to compile, which can therefore wait until after the first frame.
            is_known = path.is_relative_to(BUNDLE / "shaders")
            self._transition(path).fetch(None, partial(load_transition, path) if is_known else None)
        for entry in filter(is_show, request.entries):
            self.open_show(entry)
        if not (request.entries and all(map(is_show, request.entries))):
            self._scenes_of(Show())
        self._check_flags()

    @property
    def pool(self) -> Pool:
        return self._chosen, self._stock, self._cues

    def loaded(self) -> Iterator[Loaded]:
        """Each after what it needs."""
        kinds: list[dict[Path, Kept[Any]]] = [
            self._scenes,
            self._transitions,
            {FLAG_EFFECTS: self._master},
            self._shows,
        ]
        for kind, kepts in zip(KINDS, kinds, strict=True):
            for path, kept in list(kepts.items()):
                if kept.thing:
                    yield Loaded(kind, path, kept.thing, kept.reading.stamps, kept.draft)

    def repertoire(self) -> Repertoire:
        spared, shows = self.aside.scene, good(self._shows)
        if self.aside.paths:
            shows = {path: replace(show, master=spared(show.master)) for path, show in shows.items()}
        return Repertoire(
            {path: spared(scene) for path, scene in good(self._scenes).items()},
            {path: self.aside.transition(shader) for path, shader in good(self._transitions).items()},
            shows,
            tuple(self._chosen),
            self._stock,
            tuple(self._presets.values()),
            self._fades,
            spared(self._master.thing or Scene()),
        )

    def invite(self, path: Path) -> Scene:
        """Load a scene without adding it to the pool. Raises Failure."""
        return self._kept(path).get(self.lower)

    def open_show(self, path: Path) -> None:
        """Raises Failure."""
        self._show(path).get(self.lower)

    def stock_up(self) -> None:
        """So that a pool is there for any track. `complete` loads it."""
        self._stock = self._stock or stock_scenes()

    def revise(self, path: Path, draft: str | None, is_show: bool) -> None:
        """Load a text in place of a file's, or with None the file again. Raises Failure, unchanged."""
        (self._show(path) if is_show else self._kept(path)).revise(draft, self.lower)

    def drafts(self) -> list[tuple[Path, str, bool]]:
        """The arguments of each `revise` that is in force."""
        return [(it.path, it.draft, it.kind == "show") for it in self.loaded() if it.draft is not None]

    def scene_with(self, part: Path) -> Scene | None:
        """Something that draws this scene, effect or transition, whether or not that is set aside."""
        masters = self._master.thing or Scene(), *(show.master for show in good(self._shows).values())
        scenes = *good(self._scenes).values(), *masters, *map(_as_scene, good(self._transitions).values())
        return next(
            (it for it in scenes if part in (it.path, *(each.shader.path for each in it.stages))), None
        )

    def set_aside(self, path: Path) -> bool:
        """Until one of its files is saved. Returns whether that is news."""
        if is_news := path not in self.aside.paths:
            self.aside.paths |= {path}
            warn("it is set aside, until it is saved again", path)
        return is_news

    def complete(self, again: bool = False) -> Iterator[bool]:
        """Verify the rest of the pool, and leave out what fails. Yields whether each step changed anything.

        With `again`, also what was verified before, for a `verify` that does more than the last.
        """
        for shader in good(self._transitions).values() if again else ():
            self._verify(_as_scene(shader))
            yield False
        masters = [self._master.thing, *(show.master for show in good(self._shows).values())]
        for master in filter(None, masters) if again else ():
            self._verify(master)
            yield False
        for path in dict.fromkeys([*self._scenes, *self._chosen, *self._stock]):
            kept = self._kept(path)
            if kept.fault or (kept.thing and not again):
                continue
            before = kept.thing
            try:
                self._verify(before) if before else kept.fetch(self.lower)
            except Failure as error:
                error.report()
                kept.thing, kept.fault = None, str(error)
            yield kept.thing is not before

    def refresh(self, on_screen: Collection[Path] = ()) -> bool:
        """Load what was saved, and say whether anything is new. A large pool is looked at in turns."""
        scenes = list(self._scenes.items())
        self._turn = (self._turn + 1) % (len(scenes) // LOOKS_AT_ONCE + 1)
        due: list[tuple[Path, Kept[Any]]] = [
            (path, kept)
            for index, (path, kept) in enumerate(scenes)
            if index // LOOKS_AT_ONCE == self._turn or kept.is_changing or path in on_screen
        ]
        changed = False
        for name, kept in (
            *due,
            *self._transitions.items(),
            (FLAG_EFFECTS, self._master),
            *self._shows.items(),
        ):
            # A show may be broken only by a scene that has just been mended.
            if kept.was_saved() or (changed and kept.fault and name in self._shows):
                known_fault = kept.fault
                self.aside.paths -= {name, *kept.saved_files()}
                try:
                    kept.fetch(self.lower)
                    log.info("%s: reloaded", name)
                    changed = True
                except Failure as error:
                    if kept.fault != known_fault:
                        error.report()
        return changed

    def _take_over(self, loaded: Iterable[Loaded]) -> None:
        finders: list[Callable[[Path], Kept[Any]]] = [
            self._kept,
            self._transition,
            lambda _: self._master,
            self._show,
        ]
        for each in loaded:
            finders[KINDS.index(each.kind)](each.path).take_over(each, self.aside.paths)

    def _kept(self, path: Path) -> Kept[Scene]:
        return self._scenes.setdefault(
            path, Kept(lambda reading: self._sound(self._read_scene(path, reading)))
        )

    def _show(self, path: Path) -> Kept[Show]:
        return self._shows.setdefault(path, Kept(partial(self._load_show, path)))

    def _transition(self, path: Path) -> Kept[ShaderSpec]:
        return self._transitions.setdefault(path, Kept(partial(self._load_transition, path)))

    def _works(self, path: Path) -> bool:
        with reporting():
            self.invite(path)
        return bool(self._kept(path).thing)

    def skim(self, paths: Iterable[Path]) -> None:
        """Read the first of these, without the wait for the driver."""
        for path in list(paths)[:READ_AT_ONCE]:
            kept = self._kept(path)
            if not (kept.thing or kept.fault):
                with reporting():
                    kept.fetch(self.lower, partial(self._read_scene, path))

    def _load_transition(self, path: Path, reading: Reading) -> ShaderSpec:
        shader = load_transition(path, reading)
        self._sound(_as_scene(shader))
        return shader

    def _read_scene(self, path: Path, reading: Reading) -> Scene:
        return self._pictures.fill(load_scene(path, reading), reading)

    def _sound_master(self, master: Scene, reading: Reading) -> Scene:
        return self._sound(self._pictures.fill(master, reading, is_master=True))

    def _verify(self, scene: Scene) -> None:
        self.verify(self.aside.scene(scene))

    def _sound(self, scene: Scene) -> Scene:
        self._verify(scene)
        for warning in (warning for stage in scene.stages for warning in stage.shader.warnings):
            warning.report()
        return scene

    def _load_show(self, path: Path, reading: Reading) -> Show:
        show = load_show(path, reading, self._scenes_of)
        playing = self._shows[path].thing
        if (
            playing
            and show.track not in (playing.track, DEMO_TRACK)
            and not (show.track and reading.exists(show.track))
        ):
            raise failure(f"track: no such file: {show.track or ''}", path)
        show = replace(show, master=self._sound_master(show.master, reading))
        for shader in dict.fromkeys(cue.transition.shader for cue in show.cues if cue.transition):
            self._transition(shader).get(self.lower)
        return show

    def _scenes_of(self, show: Show) -> Iterable[Scene]:
        for path in show.scenes:
            self.invite(path)
        if not (show.own_pool or self._chosen or self._stock):
            self.stock_up()
            self.skim(self._stock)
        return good(self._scenes).values()

    def _check_flags(self) -> None:
        repertoire = self.repertoire()
        masters = [repertoire.effects(show) for show in (*repertoire.shows.values(), Show())]
        master = Scene(controls={key: each.controls[key] for each in masters for key in each.controls})
        for flag, cue in self._presets.items():
            for text, value in cue.settings:
                try:
                    check_setting(text, value, repertoire.scenes.values(), master)
                except ValueError as error:
                    raise failure(f"--set {flag}: {error}") from None
        self._pictures.check([*repertoire.scenes.values(), *masters])


def _as_scene(shader: ShaderSpec) -> Scene:
    return Scene(shader.path, (Stage(shader, shader.images),), shader.controls)
