"""Each test has its own home and working folder. The servers are real, and shared by the whole run."""

import os

# As in vj itself. It is read as numpy is imported, and more threads only spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from tests import servers
from tests.running import Running, starting
from vj.files.config import load_config
from vj.files.request import Request

os.environ["VJ_DEBUG_GL"] = "1"
# As on macOS, nothing past OpenGL 4.1.
os.environ["MESA_GL_VERSION_OVERRIDE"], os.environ["MESA_GLSL_VERSION_OVERRIDE"] = "4.1", "410"

settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _shader_cache(tmp_path_factory):
    """Mesa's own, which would otherwise start empty in each test's home."""
    os.environ["MESA_SHADER_CACHE_DIR"] = str(tmp_path_factory.mktemp("mesa"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test can reach the developer's own files, display or speakers."""
    for kind in ("CACHE", "CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / f".{kind.lower()}"))
    (tmp_path / ".alsa.conf").write_text(servers.NO_ALSA)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / ".alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/.no-server")
    monkeypatch.setenv("JACK_DEFAULT_SERVER", "vj-no-server")
    monkeypatch.setenv("JACK_NO_START_SERVER", "1")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={tmp_path}/.no-bus")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def _xvfb(tmp_path_factory):
    with servers.xvfb(tmp_path_factory.mktemp("x")) as screen:
        yield screen


@pytest.fixture
def screen(_xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", _xvfb.display)
    _xvfb.xdotool("mousemove", 100, 40)
    return _xvfb


@pytest.fixture(scope="session")
def _jackd():
    with servers.jackd(os.environ.get("VJ_TEST_JACK", "vj-tests"), 48_000) as server:
        yield server


@pytest.fixture
def jack(_jackd, monkeypatch):
    monkeypatch.setenv("JACK_DEFAULT_SERVER", _jackd.name)
    with servers.Patchbay(_jackd.name) as patchbay:
        yield patchbay


@pytest.fixture
def start(screen, home):
    """Starts vj with a window, and ends it after the test."""
    with starting(Running, screen, home) as start:
        yield start


@pytest.fixture(scope="session")
def _renderer():
    from vj.export.stills import offline_renderer

    return offline_renderer((64, 36))


@pytest.fixture
def renderer(_renderer):
    _renderer.resize((64, 36))
    return _renderer


@pytest.fixture
def still(renderer):
    """Draws as `vj frame` does, in this process. Gives RGB from the top row down."""
    from vj.export.stills import Stills

    def still(scene=None, at=0, settings=(), entry=None, size=(64, 36), effects=()):
        renderer.resize(size)
        request = Request([entry] if entry else [], [str(scene)] if scene else [], settings, effects)
        return np.asarray(Stills(renderer, request, load_config()).at(at)).astype(int)

    return still
