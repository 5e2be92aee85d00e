"""Real servers: Xvfb, JACK's dummy back end and PulseAudio's null sink. A missing one fails its test."""

import contextlib
import os
import struct
import subprocess
import tempfile
import time
from collections import deque
from dataclasses import dataclass
from pathlib import Path

import numpy as np

QUIET = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
JACK_PERIOD = 1024
SECOND_MONITOR = ("--output", "DUMMY1", "--mode", "1024x768", "--right-of", "DUMMY0")
NO_ALSA = "pcm.none { type hw; card 31 }"
"""An ALSA configuration in which no device opens."""


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)
    return found


@contextlib.contextmanager
def process(*command, **options):
    with subprocess.Popen(list(map(str, command)), **(QUIET | options)) as started:
        try:
            yield started
        finally:
            started.terminate()
            try:
                started.wait(5)
            except subprocess.TimeoutExpired:
                started.kill()


@dataclass
class Screen:
    display: str
    pixels: np.ndarray
    """RGB, live."""

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def run(self, *command):
        environment = os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(list(map(str, command)), env=environment, text=True, timeout=30)


@contextlib.contextmanager
def xvfb(folder, size=(640, 480), options=()):
    flags = f"-displayfd 1 -nolisten tcp -noreset -screen 0 {size[0]}x{size[1]}x24 -fbdir".split()
    with process("Xvfb", *options, *flags, folder, stdout=subprocess.PIPE) as server:
        display = f":{int(server.stdout.readline())}"
        dump = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")
        header = struct.unpack(">25I", dump[:100].tobytes())
        pixels = np.ndarray((size[1], size[0], 4), np.uint8, dump, header[0] + 12 * header[19])
        yield Screen(display, pixels[..., 2::-1])


_TWO_MONITORS = """
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 32768
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual 2048 768
  EndSubSection
EndSection
Section "ServerFlags"
  Option "AutoAddDevices" "false"
EndSection
"""


@contextlib.contextmanager
def two_monitors(folder):
    """Xorg with a window manager. DUMMY1 is to the right of DUMMY0, and each is 1024x768."""
    (folder / "xorg.conf").write_text(_TWO_MONITORS)
    # The server itself, and not the wrapper that lets only the console's user start it.
    flags = "-displayfd 1 -nolisten tcp -noreset -novtswitch -sharevts -config xorg.conf -logfile xorg.log"
    with process("/usr/lib/xorg/Xorg", *flags.split(), stdout=subprocess.PIPE, cwd=folder) as server:
        screen = Screen(f":{int(server.stdout.readline())}", None)
        screen.run("xrandr", "--addmode", "DUMMY1", "1024x768")
        screen.run("xrandr", "--output", "DUMMY0", "--mode", "1024x768", "--primary", *SECOND_MONITOR)
        with process("openbox", env=os.environ | {"DISPLAY": screen.display}):
            yield screen


@contextlib.contextmanager
def jackd(name, rate, period=JACK_PERIOD, synchronous=True):
    """Synchronous, a busy machine slows the server down and drops no block."""
    with process(
        "jackd", "-n", name, *["-S"] * synchronous, "-d", "dummy", "-r", rate, "-p", period
    ) as server:
        subprocess.run(["jack_wait", "-s", name, "-w", "-t", "10"], check=True, **QUIET)
        server.name = name
        yield server


@contextlib.contextmanager
def pulseaudio():
    """Yields the server's address. Its folder is short, as a socket's path must be."""
    with tempfile.TemporaryDirectory() as folder:
        modules = (
            f"module-native-protocol-unix socket={folder}/native auth-anonymous=1",
            "module-null-sink sink_name=vj rate=48000 format=float32le norewinds=1",
        )
        flags = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"]
        places = dict.fromkeys(("HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"), folder)
        with process(
            "pulseaudio", *flags, *(f"--load={module}" for module in modules), env=os.environ | places
        ):
            wait_for(Path(folder, "native").exists)
            yield f"unix:{folder}/native"


class Patchbay:
    """A JACK client that records the speakers, feeds vj's input, and is a MIDI controller."""

    def __init__(self, server):
        import jack

        jack.set_error_function(lambda _: None)

        def connect():
            # The server takes a moment to get over the last test's clients.
            with contextlib.suppress(jack.JackOpenError):
                return jack.Client("patchbay", servername=server, no_start_server=True)

        self.client = wait_for(connect)
        self._in, self._out = self.client.inports.register("in"), self.client.outports.register("out")
        self._midi = self.client.midi_outports.register("controller")
        self._messages, self.blocks, self._sound, self.fed = deque(), [], np.zeros(0, np.float32), 0
        self.client.set_process_callback(self._process)

    def __enter__(self):
        self.client.activate()
        return self

    def __exit__(self, *_):
        self.client.deactivate()
        self.client.close()

    def speakers(self):
        return self.client.get_all_connections("system:playback_1")

    def record(self):
        self._in.connect(wait_for(self.speakers)[0])
        self.blocks = []

    def recorded(self, seconds=0):
        """All since `record`, once there is at least this much."""
        wait_for(lambda: len(self.blocks) * self.client.blocksize > seconds * self.client.samplerate)
        return np.concatenate([block for _, block in self.blocks[:]])

    def feed(self, sound, channel=1):
        """Into whatever listens to this capture port. Silence follows it."""
        port = wait_for(lambda: self.client.get_all_connections(f"system:capture_{channel}"))[0]
        self._out.disconnect()
        self._out.connect(port)
        self._sound, self.fed = np.asarray(sound, np.float32), 0

    def send(self, *message):
        wait_for(lambda: self._midi.number_of_connections)
        self._messages.append(message)

    def _process(self, frames):
        self.blocks.append((self.client.last_frame_time, self._in.get_array().copy()))
        part, out = self._sound[self.fed : self.fed + frames], self._out.get_array()
        out[: len(part)], out[len(part) :] = part, 0
        if self.fed == 0:
            self.fed_at = time.perf_counter()
        self.fed += frames
        self._midi.clear_buffer()
        while self._messages:
            self._midi.write_midi_event(0, self._messages.popleft())
