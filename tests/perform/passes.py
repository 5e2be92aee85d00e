"""A track played by hand through the engine, on a clock that the test turns, and its replay."""

import random
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

from tests.running import write
from tests.shows import SHADER
from vj.engine.deck import Deck
from vj.engine.step import Engine
from vj.engine.track import Track
from vj.files.cache import Analysis
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.request import Request
from vj.files.setups import replaying
from vj.files.take import load_take
from vj.model.control import Action
from vj.model.features import Features
from vj.model.grid import Grid
from vj.model.plan import Mix, Still
from vj.model.shader import ShaderSpec
from vj.model.structure import Structure
from vj.model.take import NO_TAKE

WITH_MOUSE = SHADER + "uniform vec2 mouse;\nuniform float beat;\n"


class Booth:
    """Scenes a, b and c are alike, and a bar is 2 s. Frames come unevenly, and the two clocks drift."""

    def __init__(self, show="", record=None, take=None, scenes="abc", settings=(), effects=(), position=0.0):
        config, replayed = load_config(), NO_TAKE
        if take:
            replayed = load_take(Path(take))
            request, config = replaying(replayed, Request(), config)
        else:
            for name in "abc":
                if not Path(f"{name}.frag").exists():
                    write(f"{name}.frag", WITH_MOUSE)
            request = Request([write("night.show.toml", show)], list(scenes), settings, effects)
        library = Library(request, config, lambda scene: None)
        for path in replayed.scenes:
            library.invite(path)
        self.track = self.new_track(request.entries[0])
        self.position, self.elapsed, self.epoch, self.playing = position, 1000.0, 0, True
        self.deck, self.seen, self._dice = (
            Deck(lambda: self.track, request, replayed),
            {},
            random.Random(bool(take)),
        )
        if record:
            self.deck.record(Path(record), replaces=False)
        self.engine = Engine(self, library.repertoire(), config, 0, None, self.deck)

    @staticmethod
    def new_track(entry):
        return Track(entry, None, Analysis(Features.silent(), Structure(300, Grid.steady(120, 0)), "5eed"))

    def listen(self, now, repertoire):
        return self.track.listen(repertoire, self.position, self.elapsed, self.epoch, self.playing)

    def play(self, seconds):
        for _ in range(round(seconds * 60)):
            passed = self._dice.uniform(0.013, 0.0203)
            self.elapsed += passed + self._dice.uniform(-0.001, 0.001)
            self.position += passed * self.playing
            plan = self.engine.step(0)
            if self.playing:
                self.seen[self.position] = plan
        return self

    def seek(self, position):
        self.position, self.epoch = position, self.epoch + 1
        self.engine.step(0)
        return self

    def do(self, address, value=1.0):
        self.engine.apply(Action(address, value))
        return self

    def close(self):
        self.deck.close()
        return self

    def at(self, position):
        return self.seek(position).engine.step(0)

    def uniform(self, name, position=None):
        return self._chain(position).draws[0].uniforms[name][0]

    def scene(self, position=None):
        return self._chain(position).scene.stem

    def _chain(self, position):
        picture = (self.engine.step(0) if position is None else self.at(position)).layers[-1].picture
        while isinstance(picture, Mix):
            picture = picture.incoming
        return picture


def as_shown(seen, skips_stills=False):
    """The plans with each still and each frozen frame filled in, as a renderer does from the frame before."""
    shown, last, stills = {}, None, {}

    def filled(picture, layer):
        if isinstance(picture, Still):
            before = [each.picture for each in last.layers if each.number == layer] if last else []
            return stills.setdefault((layer, picture), before[0] if before else ...)
        if isinstance(picture, Mix) and skips_stills and isinstance(picture.outgoing, Mix):
            return Mix(..., filled(picture.incoming, layer), picture.transition)
        if isinstance(picture, Mix):
            return Mix(filled(picture.outgoing, layer), filled(picture.incoming, layer), picture.transition)
        return picture

    for position, plan in seen.items():
        if plan.frozen:
            last = replace(last, brightness=plan.brightness)
        else:
            layers = (replace(layer, picture=filled(layer.picture, layer.number)) for layer in plan.layers)
            last = replace(plan, layers=tuple(layers))
        shown[position] = last
    return shown


def assert_alike(one, other, where, tolerance=2e-4):
    """A take keeps positions to the microsecond. An ellipsis in the first stands for anything."""
    if one is ...:
        return
    if isinstance(one, ShaderSpec):
        assert one.path == other.path, where
    elif isinstance(one, Path) and other.name.startswith("still "):
        # A take's still of a scene that is also on has a feedback of its own, under this name.
        assert one == other.parent, where
    elif is_dataclass(one):
        assert type(one) is type(other), where
        for each in filter(lambda each: each.compare, fields(one)):
            assert_alike(getattr(one, each.name), getattr(other, each.name), (*where, each.name), tolerance)
    elif isinstance(one, dict | tuple):
        assert len(one) == len(other), where
        for key in one if isinstance(one, dict) else range(len(one)):
            assert_alike(one[key], other[key], (*where, key), tolerance)
    elif one != other:
        assert one == pytest.approx(other, abs=tolerance), where


def assert_replays(seen, take, skips_stills=False):
    """In a shuffled order, since a replay must not depend on how it was reached."""
    replay, shown = Booth(take=take), as_shown(seen, skips_stills)
    assert shown
    for position in random.Random(2).sample(sorted(shown), len(shown)):
        assert_alike(shown[position], replay.at(position), (position,))
