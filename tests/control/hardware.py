"""Stand-ins for controllers: one on real JACK ports, and one that plays a rehearsal directly."""

import contextlib
from collections import deque

from tests.running import write
from tests.servers import wait_for
from tests.shows import Rehearsal, cue
from vj.control.controller import Controller
from vj.control.layout import Layout
from vj.files.config import load_config
from vj.files.profiles import Profiles

CC, ON, OFF, BEND = 0xB0, 0x90, 0x80, 0xE0


class Hardware:
    """Plugged in for as long as its `with` lasts."""

    def __init__(self, name, server):
        import jack

        jack.set_error_function(lambda _: None)

        def connect():
            with contextlib.suppress(jack.JackOpenError):
                return jack.Client(name, servername=server, no_start_server=True)

        self.received, self.unsent, self._client = [], deque(), wait_for(connect)
        self._in = self._client.midi_inports.register("playback")
        self._out = self._client.midi_outports.register("capture")
        self._client.set_process_callback(self._process)

    def __enter__(self):
        self._client.activate()
        return self

    def __exit__(self, *_):
        self._client.deactivate()
        self._client.close()

    @property
    def is_heard(self):
        return self._out.number_of_connections > 0

    def come_loose(self):
        """What is left of being unplugged and plugged in again at once."""
        self._out.disconnect()

    def send(self, *messages):
        wait_for(lambda: self.is_heard)
        self.unsent.extend(messages)

    def shows(self, *messages):
        """Whether each is the last that its light was sent."""
        last = {(each[0] & 0xF0, each[1]): each for each in self.received[:]}
        return set(messages) <= set(last.values())

    def _process(self, _frames):
        self.received += [tuple(bytes(data)) for _, data in self._in.incoming_midi_events()]
        self._out.clear_buffer()
        while self.unsent:
            self._out.write_midi_event(0, self.unsent.popleft())


class Player:
    def __init__(self, maps="", port="Knobs MIDI 1", show=None, desk=None):
        self.show = show or Rehearsal(cue(0, "a"))
        config = load_config(write("maps.toml", f"midi.map = [{maps}]"))
        layout = Layout(port, config.midi, Profiles().find(port))
        self.controller = Controller(layout, desk or self.show.performance)

    def frame(self, *messages):
        for message in messages:
            self.controller.hear(message)
        self.controller.finish(self.show.elapsed)
        self.show.play(1 / 60)
        return self

    def frames(self, *messages):
        for message in messages:
            self.frame(message)
        return self

    def __getitem__(self, address):
        return self.show.performance.value(address)
