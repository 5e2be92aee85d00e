"""What `play` and `live` share: the window, the library, MIDI, OSC and the reloader.

Call `vj.render.use_display` before importing it.
"""

import gc
import os
import sys
from collections.abc import Callable
from functools import partial

from vj.control.midi import Rig
from vj.control.midi_clock import MidiClock
from vj.control.ports import Ports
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
from vj.model.problem import log, warn
from vj.render.context import hidden_context
from vj.render.programs import Programs
from vj.render.renderer import Renderer
from vj.ui.stage import Stage
from vj.ui.waveform_bar import WaveformBar
from vj.ui.window import OutputWindow, Placement

SWITCH_S = 0.0005
"""Every GL call lets go of the interpreter, and must not wait long to get it back from the reloader."""


class House:
    def __init__(
        self,
        config: Config,
        size: tuple[int, int] | None,
        screen: str | None,
        fullscreen: bool,
        console: bool,
        flash_limit: bool,
    ) -> None:
        self._config, self._fixed_size = config, size is not None
        self._window = OutputWindow(
            Placement(size or config.picture.size, int(screen or 0) or None, fullscreen)
        )
        self.renderer = Renderer(
            Programs(), Projector(), size or self._window.get_framebuffer_size(), waits=False
        )

    def load(self, request: Request) -> Library:
        return Library(request, self._config, partial(compile_only, self.renderer))

    def run(
        self,
        library: Library,
        engine: Engine,
        begin: Callable[[], None],
        music: Playback | Live,
        clock: MidiClock | None = None,
    ) -> None:
        """`begin` is called once the first picture is up. Returns when the user quits."""
        bar = WaveformBar(music, self.renderer.overlay) if isinstance(music, Playback) else None
        stage = Stage(self._window, engine, self.renderer, bar, self._fixed_size)
        stage.open()
        ports = Ports(clock is not None)
        rig = Rig(ports, self._config.midi, Profiles().find, engine, clock)
        polls = [rig.poll, *self._osc(engine)]
        reloader = Reloader(library, engine, self.renderer, hidden_context())
        self._window.switch_to()

        log.info("Press ? in the window for the keys, and Ctrl+Q to quit.")
        sys.setswitchinterval(SWITCH_S)
        gc.freeze()
        reloader.start()
        begin()
        stage.run(polls)
        ports.close()

    def _osc(self, engine: Engine) -> list[Callable[[float], None]]:
        host, port = self._config.osc.host, self._config.osc.port
        if not port:
            return []
        from vj.control.osc import Osc

        try:
            return [Osc(host, port, engine).poll]
        except OSError as error:
            warn(f"cannot listen for OSC on {host} port {port}: {error}")
            return []


def leave() -> None:
    """At once: a compile may be under way, and closing a port hangs if its server has died."""
    print(end="\n" * sys.stderr.isatty(), file=sys.stderr, flush=True)
    os._exit(0)
