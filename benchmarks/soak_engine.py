"""Hours of frames through the engine, the reloader and the renderer, with no clock to wait for."""

import gc
import logging
import os
import sys
import time
from pathlib import Path

from benchmarks import soak_tally
from benchmarks.bench import fresh_home
from benchmarks.soak_gauges import TALLY, flatness, gauges
from benchmarks.soak_night import Night, tracks_of
from vj.engine.deck import Deck
from vj.engine.offline import Offline
from vj.engine.step import Engine
from vj.files.config import load_config
from vj.files.library import Library
from vj.files.request import Request
from vj.model.control import Action
from vj.model.problem import log

SPEED, LEAST_DRAWN = 30, 1 / 32
"""It draws whenever it is ahead of this many times real time, and this share of the seconds in any case."""
SIZES = ((48, 27), (40, 22))
EDITS_APART = 6
"""Times the usual, or the reloader would pass over most of them."""
SAMPLES = 240


class Player:
    """Stands in for the speaker: it opens each track anew, as a playlist does."""

    def __init__(self, entries, repertoire, config):
        self._open = lambda slot: Offline(entries[slot % len(entries)], repertoire, config).track
        self.track, self._slot, self._position, self._epoch, self._now = self._open(0), 0, 0, 0, 0

    def listen(self, now, repertoire):
        self._position, self._now = self._position + now - self._now, now
        if self._position > self.track.structure.duration:
            self.apply(Action("transport/next", 1))
        return self.track.listen(repertoire, self._position, now, self._epoch, True)

    def apply(self, action):
        name, self._epoch = action.address.removeprefix("transport/"), self._epoch + 1
        if name in ("position", "bars"):
            self._position = action.value if name == "position" else max(self._position + 2 * action.value, 0)
        else:
            self.track.close()
            self._slot += 1 if name == "next" else -1
            self.track, self._position = self._open(self._slot), 0

    def touch(self):
        pass


def engine(minutes, folder, seed):
    with fresh_home():
        soak_tally.watch(TALLY)
        log.addHandler(logging.FileHandler("log"))
        log.setLevel(logging.INFO)
        night = Night(tracks_of(folder), seed)
        samples, seconds = [], round(60 * minutes)
        began, drawn = time.perf_counter(), 0
        for second, is_drawn in enumerate(_seconds(night, seconds)):
            drawn += is_drawn
            if second % max(seconds // SAMPLES, 1) == 0:
                samples.append(gauges(os.getpid()))
        speed = seconds / (time.perf_counter() - began)
        yield speed > 1, f"{60 * seconds:,} frames at {speed:.0f} x real time, {60 * drawn:,} of them drawn"
        yield from night.verdicts(Path("log").read_text())
        yield from flatness(samples)


def _seconds(night, count):
    """Plays each, and yields whether it was drawn."""
    import vj.render  # noqa: F401 (it sets pyglet's options)
    from vj.cli.house import SWITCH_S
    from vj.engine.reload import Reloader
    from vj.media.projector import Projector
    from vj.render.context import hidden_context
    from vj.render.limiter import Limiter
    from vj.render.programs import Programs
    from vj.render.renderer import Renderer

    backstage, _ = hidden_context(), hidden_context()
    renderer = Renderer(Programs(), Projector(), SIZES[0], waits=False)
    config, request, limiter = load_config(), Request(night.entries, night.pool), Limiter(renderer.programs)
    library = Library(request, config, lambda _: None)
    player = Player(night.entries, library.repertoire(), config)
    deck = Deck(lambda: player.track, request)
    desk = Engine(player, library.repertoire(), config, 0, player, deck)
    reloader = Reloader(library, desk, renderer)
    sys.setswitchinterval(SWITCH_S)
    gc.freeze()
    reloader.start(backstage)

    def hand(address, value):
        if control := desk.control(address) if "/knob/" in address else None:
            value = control.fit(control.low + value * (control.high - control.low))
        desk.apply(Action(address, value))

    def rescale(_hand):
        renderer.rescale(night.random.choice(SIZES))

    every = night.habits() | night.transport() | {night.record: 60, rescale: 60}
    every |= {edit: EDITS_APART * every[edit] for edit in (night.edit_shader, night.edit_show)}
    began = time.perf_counter()
    for second in range(count):
        is_drawn = second * LEAST_DRAWN % 1 < LEAST_DRAWN or second > SPEED * (time.perf_counter() - began)
        for frame in range(60):
            night.play(1 / 60, hand, every)
            plan = desk.step(now := second + frame / 60)
            if is_drawn:
                limiter.limit(renderer.draw(plan), now, not plan.brightness)
        yield is_drawn
    deck.close()
