"""What `play` and `live` share: the windows, the library, MIDI, OSC and the reloader.

Call `vj.render.use_display` before importing it.
"""

import gc
import os
import sys
import time
from collections.abc import Callable
from functools import partial

from vj.cli.logbook import Courier, keep_log
from vj.control.midi import Rig
from vj.control.midi_clock import MidiClock
from vj.control.ports import Ports
from vj.engine import recovery
from vj.engine.keepsakes import last_library
from vj.engine.lifeline import lifeline
from vj.engine.live import Live
from vj.engine.playback import Playback
from vj.engine.rehearsal import compile_only
from vj.engine.reload import Reloader
from vj.engine.step import Engine
from vj.files.config import Config
from vj.files.library import Library
from vj.files.profiles import Profiles
from vj.files.request import Request
from vj.media.projector import Projector
from vj.model.media import Size
from vj.model.problem import log, warn
from vj.render.context import hidden_context
from vj.render.programs import Programs
from vj.render.renderer import Renderer
from vj.ui.awake import Awake
from vj.ui.console.booth import Booth
from vj.ui.console.door import Door
from vj.ui.guard import Guard
from vj.ui.messages import Messages
from vj.ui.placement import Placement
from vj.ui.stage import Stage
from vj.ui.wall import Wall
from vj.ui.waveform_bar import WaveformBar
lazy from vj.control.osc import Osc

SWITCH_S = 0.0005
"""Every GL call lets go of the interpreter, and must not wait long to get it back from the reloader."""


class House:
    def __init__(
        self,
        config: Config,
        size: Size | None,
        screen: str | None,
        fullscreen: bool,
        console: bool,
        flash_limit: bool,
    ) -> None:
        self._courier, self._config, self._messages = Courier(), config, Messages()
        keep_log()
        lifeline.set_to_work()
        state, output = lifeline.state, config.output
        self._console: bool = state.get("console", console)
        self._door: Door | None = None
        chosen = state.get("output") or {
            "size": size or output.size,
            "screen": screen or output.screen,
            "fullscreen": fullscreen or output.fullscreen,
        }
        output = output.model_copy(update=chosen | {"size": chosen["size"] and tuple(chosen["size"])})
        self._placement = Placement(
            output.screen, output.fullscreen, size or config.picture.size, bool(screen and not state)
        )
        window = self._placement.window
        renderer = Renderer(
            Programs(), Projector(), output.size or window.get_framebuffer_size(), waits=False
        )
        self._wall = Wall(
            window, renderer, output, flash_limit and config.picture.flash_limit, config.picture.lowest_scale
        )

    def load(self, request: Request) -> Library:
        verify = partial(compile_only, self._wall.renderer)
        library = Library(request, self._config, verify, recovery.set_aside_before(), last_library())
        recovery.reopen(library)
        # An analysis or a device may come next, and those take as long as they take.
        lifeline.doing = "waiting"
        return library

    def run(
        self,
        library: Library,
        engine: Engine,
        begin: Callable[[], None],
        music: Playback | Live,
        clock: MidiClock | None = None,
    ) -> None:
        """`begin` is called once the first picture is up. Returns when the user quits."""
        lifeline.set_to_work()
        wall, placement = self._wall, self._placement
        bar = WaveformBar(music, wall.renderer.overlay) if isinstance(music, Playback) else None
        reloader = Reloader(library, engine, wall.renderer)
        guard = Guard(lambda part: reloader.submit(lambda library: library.set_aside(part)))
        guard(recovery.restore_hands, engine, music, time.perf_counter())
        reporter = recovery.Reporter(engine, music, library, reloader, self._room)
        reloader.submit(recovery.pardon)
        stage = Stage(placement, wall, engine, bar, guard, reporter)
        stage.open()
        rig = Rig(Ports(clock is not None), self._config.midi, Profiles().find, engine, clock)
        polls = [rig.poll, *self._osc(engine)]
        backstage = hidden_context()
        wall.window.switch_to()
        booth = Booth(engine, music, rig, reloader, wall, placement, stage.pacing, self._messages, Awake())
        stage.console = door = Door(booth, stage)
        if self._console:
            stage.guard(door.open_unless_seen)
        self._door = door

        log.info("Press ? in the window for the keys, and Ctrl+Q to quit.")
        sys.setswitchinterval(SWITCH_S)
        gc.freeze()
        reloader.start(backstage)
        begin()
        stage.run(polls)
        door.leave()
        rig.close()

    def leave(self) -> None:
        """At once: a compile may be under way, and closing a port hangs if its server has died."""
        self._courier.finish(partial(print, end="\n" * sys.stderr.isatty(), file=sys.stderr, flush=True))
        os._exit(0)

    def _room(self) -> recovery.State:
        """As the console has left it, which counts for more than the flags."""
        placed = {"screen": self._placement.wanted, "fullscreen": self._placement.fullscreen}
        is_open = self._door.is_open if self._door else self._console
        return {"output": vars(self._wall.output) | placed, "console": is_open}

    def _osc(self, engine: Engine) -> list[Callable[[float], None]]:
        host, port = self._config.osc.host, self._config.osc.port
        if not port:
            return []
        try:
            return [Osc(host, port, engine).poll]
        except OSError as error:
            warn(f"cannot listen for OSC on {host} port {port}: {error}")
            return []
