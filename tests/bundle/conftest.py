import pytest

from vj.export.catalogue import Audition
from vj.files.config import load_config
from vj.model.show import DEMO_TRACK, Show
from vj.render.surfaces import FLOATS, Shelf

LEAD_S = 0.5


@pytest.fixture(scope="package")
def _auditions(_renderer, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("CACHE", "CONFIG", "DATA"):
            patch.setenv(f"XDG_{kind}_HOME", str(tmp_path_factory.mktemp(kind)))
        return [Audition(_renderer, Show(track), load_config(), LEAD_S) for track in (DEMO_TRACK, None)]


@pytest.fixture
def music(_auditions):
    return _auditions[0]


@pytest.fixture
def silence(_auditions):
    return _auditions[1]


@pytest.fixture
def floats(renderer, monkeypatch):
    """The renderer, with every target in floats."""
    take = Shelf.take
    monkeypatch.setattr(Shelf, "take", lambda shelf, size, layout=None: take(shelf, size, FLOATS))
    return renderer
