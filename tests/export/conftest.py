from pathlib import Path

import pytest

from vj.cli.app import app


@pytest.fixture
def render(renderer, monkeypatch):
    """`vj render` in this process and its GL context, which saves a second each time. Raises Failure."""
    monkeypatch.setattr("vj.export.video.offline_renderer", lambda size: renderer.resize(size) or renderer)

    def render(*arguments, output="out.mkv"):
        named = ["-o", output] if output else []
        assert not app(list(map(str, ["render", *named, *arguments])), standalone_mode=False)
        return output and Path(output)

    return render
