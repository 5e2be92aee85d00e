"""Everything that a run has loaded. Each thing is loaded again when one of its files is saved."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from vj.files.aside import Aside
from vj.files.config import Config
from vj.files.kept import Kept, good
from vj.files.pictures import FlagPictures
from vj.files.places import BUNDLE, stock_scenes
from vj.files.playlist import is_show
from vj.files.reading import Lower, Reading
from vj.files.request import Request
from vj.files.scene import load_flag_effects, load_scene, load_transition
from vj.files.settings import check_setting, flag_cue
from vj.files.show import load_show
from vj.model import address
from vj.model.problem import Failure, failure, log, warn
from vj.model.scene import Scene, Stage
from vj.model.shader import ShaderSpec
from vj.model.show import DEMO_TRACK, Repertoire, Show

READ_AT_ONCE = 32
"""Of a pool that was not named scene by scene, no more than this are read before the first frame."""
LOOKS_AT_ONCE = 64

Verify = Callable[[Scene], object]
"""Compiles and draws a scene, and raises Failure if that fails."""


class Library:
    def __init__(
        self,
        request: Request,
        config: Config,
        verify: Verify,
        aside: Iterable[Path] = (),
        is_resumed: bool = False,
    ) -> None:
        """Raises Failure if anything that was asked for by name is broken. `complete` does the rest.

        A run that `is_resumed` goes on without a broken scene or effect, as that may be half written.
        """
        self.verify, self.aside = verify, Aside(aside)
        self.lower: Lower | None = None
        self.publish: Callable[[], None] = lambda: None
        """Hands the repertoire to whoever plays it."""
        self._scenes: dict[Path, Kept[Scene]] = {}
        self._transitions: dict[Path, Kept[ShaderSpec]] = {}
        self._shows: dict[Path, Kept[Show]] = {}
        self._chosen, self._fades = request.chosen(), tuple(config.autopilot.transitions)
        self._stock: tuple[Path, ...] = ()
        self._turn = 0
        cues = {flag: flag_cue(flag) for flag in request.settings}
        self._pictures = FlagPictures(cues)
        self._presets = {flag: cue for flag, cue in cues.items() if flag not in self._pictures.flags}
        self._master = Kept(
            lambda reading: self._sound_master(load_flag_effects(request.effects, reading), reading)
        )
        forgiving = _reporting if is_resumed else nullcontext
        if request.effects:
            with forgiving():
                self._master.fetch(self.lower)

        named = [path for path, by_name in self._chosen.items() if by_name]
        named += [cue.scene for cue in cues.values() if cue.scene]
        for path in named:
            with forgiving():
                self.invite(path)
        for each in config.midi_maps:
            if isinstance(each.value, str) and address.parse_address(each.to).pattern == address.SCENE:
                self._works(Path(each.value))
        if self._chosen and not is_resumed and not any(map(self._works, self._chosen)):
            raise failure(f"no scene in {', '.join(request.scenes)} works")
        self.skim(self._chosen)
        for path in (*self._fades, *filter(None, [config.launch.transition.name])):
            self._transition(path)
        for entry in filter(is_show, request.entries):
            self.open_show(entry)
        if not (request.entries and all(map(is_show, request.entries))):
            self._scenes_of(Show())
        with forgiving():
            self._check_flags()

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
        return self._kept(path).thing or self._kept(path).fetch(self.lower)

    def open_show(self, path: Path) -> None:
        """Raises Failure."""
        self._show(path).thing or self._show(path).fetch(self.lower)

    def stock_up(self) -> None:
        """So that a pool is there for any track. `complete` loads it."""
        self._stock = self._stock or stock_scenes()

    def revise(self, path: Path, draft: str | None, is_show: bool) -> None:
        """Load a text in place of a file's, or with None the file again. Raises Failure, unchanged."""
        if is_show:
            self._show(path).revise(draft, self.lower)
        else:
            self._kept(path).revise(draft, self.lower)

    def drafts(self) -> list[tuple[Path, str, bool]]:
        """The arguments of each `revise` that is in force."""
        kinds: dict[bool, dict[Path, Kept[Any]]] = {False: self._scenes, True: self._shows}
        each = (
            (path, kept.draft, kind) for kind, kepts in kinds.items() for path, kept in list(kepts.items())
        )
        return [(path, text, is_show) for path, text, is_show in each if text is not None]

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
        due: list[tuple[object, Kept[Any]]] = [
            (path, kept)
            for index, (path, kept) in enumerate(scenes)
            if index // LOOKS_AT_ONCE == self._turn or kept.is_changing or path in on_screen
        ]
        changed = False
        for name, kept in (
            *due,
            *self._transitions.items(),
            ("--effect", self._master),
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

    def _kept(self, path: Path) -> Kept[Scene]:
        return self._scenes.setdefault(
            path, Kept(lambda reading: self._sound(self._read_scene(path, reading)))
        )

    def _show(self, path: Path) -> Kept[Show]:
        return self._shows.setdefault(path, Kept(partial(self._load_show, path)))

    def _works(self, path: Path) -> bool:
        with _reporting():
            self.invite(path)
        return bool(self._kept(path).thing)

    def skim(self, paths: Iterable[Path]) -> None:
        """Read the first of these, without the wait for the driver."""
        for path in list(paths)[:READ_AT_ONCE]:
            kept = self._kept(path)
            try:
                if not (kept.thing or kept.fault):
                    kept.thing = self._read_scene(path, kept.reading)
            except Failure as error:
                kept.fault = str(error)
                error.report()

    def _transition(self, path: Path) -> None:
        def load(reading: Reading) -> ShaderSpec:
            shader = load_transition(path, reading)
            # The bundled ones are known to compile, which can therefore wait until after the first frame.
            if self.lower or not path.is_relative_to(BUNDLE / "shaders"):
                self._sound(_as_scene(shader))
            return shader

        kept = self._transitions.setdefault(path, Kept(load))
        if not kept.thing:
            kept.fetch(self.lower)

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
        for cue in show.cues:
            if cue.transition:
                self._transition(cue.transition.shader)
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


@contextmanager
def _reporting() -> Iterator[None]:
    try:
        yield
    except Failure as error:
        error.report()


def _as_scene(shader: ShaderSpec) -> Scene:
    return Scene(shader.path, (Stage(shader, shader.images),), shader.controls)
