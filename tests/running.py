"""vj as a user runs it, and shaders that show a test what their uniforms hold."""

import contextlib
import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from tests.servers import wait_for

VJ = [sys.executable, "-m", "vj"]
WIDTH, HEIGHT = 320, 180
CELLS, BIAS = 8, 1000
ALONE = ("--no-console", "--no-flash-limit")
"""A probe flickers far past the flash rule."""


def vj(*arguments):
    return subprocess.run([*VJ, *map(str, arguments)], capture_output=True, text=True, check=False)


def apart(function, *arguments):
    """What a test module's function prints, in a process of its own that it may crash."""
    code = (
        f"import os, sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r}); "
        f"import {function.__module__} as test; test.{function.__name__}(*{arguments!r}); os._exit(0)"
    )
    done = subprocess.run([sys.executable, "-u", "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("Traceback")) == (0, 0), done.stderr
    return done.stdout


def write(name, text):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def probe(name, *expressions, declare=""):
    """A shader with a column for each expression, in thousandths, as 24-bit colour."""
    values = ", ".join(
        f"float({each})" for each in (*expressions, *["0"] * (CELLS - len(expressions) - 1), "777")
    )
    return write(
        name,
        f"""#version 330 core
uniform vec2 resolution;
{declare}
out vec4 colour;
void main() {{
    float values[{CELLS}] = float[]({values});
    int code = int(round((values[int(gl_FragCoord.x / resolution.x * {CELLS}.0)]) * 1000.0)) + {BIAS * 1000};
    colour = vec4(code >> 16, code >> 8 & 255, code & 255, 255) / 255.0;
}}
""",
    )


def flat(name, red, green=0, blue=0):
    return write(
        name, f"out vec4 colour;\nvoid main() {{ colour = vec4({red}, {green}, {blue}, 255) / 255.0; }}\n"
    )


def read_probe(row):
    """None unless the row of pixels is a probe's."""
    cells = np.array(row)[(2 * np.arange(CELLS) + 1) * len(row) // (2 * CELLS)].astype(int)
    values = ((cells @ [1 << 16, 1 << 8, 1] - BIAS * 1000) / 1000).tolist()
    return values[:-1] if values[-1] == 777 else None


def frame(*arguments, size="64x36"):
    done = vj("frame", *arguments, "--size", size, "-o", "frame.png", "--force")
    assert done.returncode == 0, done.stderr
    return np.asarray(Image.open("frame.png"))


def children(pid, command=""):
    found = subprocess.run(
        ["pgrep", "-P", str(pid), "-f", command], capture_output=True, text=True, check=False
    )
    return [int(each) for each in found.stdout.split()]


class Running:
    def __init__(self, screen, log, arguments, before=(), size=(WIDTH, HEIGHT), flags=ALONE):
        self._screen, self._log = screen, log
        command = [*before, *VJ, *map(str, arguments), *flags, "--size", f"{size[0]}x{size[1]}"]
        with log.open("w") as file:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
        try:
            self._wait_until_ready()
        except BaseException:
            self.stop()
            raise

    def _wait_until_ready(self):
        self.wait_for_log("Press ?")

    @property
    def drawing(self):
        """The id of the process that draws. `process` only minds it."""
        return wait_for(lambda: children(self.process.pid, "[-]m vj"))[0]

    @property
    def log(self):
        return self._log.read_text()

    @property
    def colour(self):
        return tuple(self._screen.pixels[20, 20].tolist())

    def values(self):
        return wait_for(lambda: read_probe(self._screen.pixels[20, :WIDTH]))

    def until(self, condition, seconds=20):
        """The probe's values, once they meet the condition."""
        return wait_for(lambda: condition(*(values := self.values())) and values, seconds)

    def wait_for_log(self, text):
        wait_for(lambda: text in self.log or self.process.poll() is not None)
        assert text in self.log

    def press(self, *keys):
        self._screen.xdotool("key", *keys)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()


@contextlib.contextmanager
def starting(kind, screen, home):
    """Yields a way to start vj as this kind of `Running`. Ends each afterwards, and fails on a traceback."""
    started = []

    def start(*arguments, **options):
        started.append(kind(screen, home / f".log{len(started)}", arguments, **options))
        return started[-1]

    yield start
    for running in started:
        running.stop()
    assert not any("Traceback" in running.log for running in started), [running.log for running in started]
