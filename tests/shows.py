"""A performance from real files, with no window and no sound."""

from dataclasses import replace
from pathlib import Path

from tests.running import write
from vj.engine.track import Track
from vj.files.cache import Analysis
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.request import Request
from vj.model.control import Action
from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.plan import Mix
from vj.model.structure import Structure
from vj.perform.performance import Performance

SHADER = """
uniform float time;
uniform float size;   // = 2 [0, 10]
uniform float phase;  // integral of speed = 1 [-8, 8]
uniform int mode;     // = dots [bars, dots, rings]
uniform vec3 tint;    // = #ff0000
"""


def load(*entries, scenes=(), settings=(), effects=()):
    request = Request([Path(entry) for entry in entries], scenes, settings, effects)
    return Library(request, load_config(), lambda scene: None)


class Rehearsal:
    """Scenes a, b and c are alike, and the music is at 120 BPM: a bar is 2 s."""

    def __init__(self, show="", scenes=("a", "b", "c"), settings=(), features=None, fade=None):
        for name in "abc":
            if not Path(f"{name}.frag").exists():
                write(f"{name}.frag", SHADER)
        entry = write("night.show.toml", show)
        self.library = load(entry, scenes=scenes, settings=settings)
        self.repertoire = self.library.repertoire()
        structure = Structure(300, Grid.steady(120, 0))
        self.track = Track(entry, None, Analysis(features or Features.silent(), structure, "5eed"))
        self.position, self.elapsed, self.epoch, self.playing = 0, 0, 0, True
        moment, score = self._listen()
        transition = load_config().launch.transition.transition()
        self.performance = Performance(score, moment, fade and replace(transition, length=fade))

    def play(self, seconds):
        """At 60 frames a second."""
        for _ in range(round(seconds * 60)):
            self.elapsed += 1 / 60
            self.position = round(self.position + self.playing / 60, 9)
            self.performance.advance(*self._listen())
        return self

    def seek(self, position):
        self.position, self.epoch = position, self.epoch + 1
        self.performance.advance(*self._listen())
        return self

    def do(self, address, value=1.0):
        value = (
            str(Path(f"{value}.frag").absolute())
            if address.endswith("/scene") and isinstance(value, str)
            else value
        )
        self.performance.apply(Action(address, value))
        return self

    @property
    def plan(self):
        return self.performance.plan(self.performance.moment)

    @property
    def picture(self):
        return self.plan.layers[-1].picture

    @property
    def draw(self):
        picture = self.picture
        while isinstance(picture, Mix):
            picture = picture.incoming
        return picture.draws[0]

    @property
    def scene(self):
        return self.draw.shader.path.stem

    def __getitem__(self, uniform):
        values = self.draw.uniforms[uniform]
        return values[0] if len(values) == 1 else values

    def _listen(self):
        return self.track.listen(self.repertoire, self.position, self.elapsed, self.epoch, self.playing)


def cue(at, scene=None, **more):
    lines = [
        f"at = {at!r}",
        *([f"scene = '{scene}'"] if scene else []),
        *(f"{k} = {v}" for k, v in more.items()),
    ]
    return "[[cue]]\n" + "\n".join(lines) + "\n"
