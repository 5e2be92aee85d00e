"""What is past a limit in docs/reference.md is refused by name, in a process that has little memory."""

import json
import struct
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

from tests.glsl.shaders import isf
from tests.running import flat, write
from tests.shows import cue, load
from vj.files import show
from vj.model.problem import Failure

READER = """
import json, resource, sys
from pathlib import Path
from vj.engine.prepare import decoded
from vj.audio import decode
from vj.files.playlist import playlist
from vj.files.reading import Reading
from vj.files.scene import load_scene
from vj.media.photo import photo
from vj.model.media import Photo
from vj.model.problem import Failure

READERS = {".wav": decoded, ".m3u": lambda path: playlist([path]), ".png": lambda path: photo(Photo(path))}
room = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + (200 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
for path in map(Path, sys.argv[1:]):
    try:
        READERS.get(path.suffix, lambda path: load_scene(path, Reading()))(path)
        print(json.dumps("it opens"))
    except Failure as error:
        print(json.dumps(str(error)))
"""


def sparse(name, size, head=b""):
    with Path(name).open("wb") as file:
        file.write(head)
        file.truncate(size)
    return name


def test_each_limit_is_kept_with_200_mb_to_spare():
    size, main = 13 * 3600 * 8000, "void main() { gl_FragColor = vec4(1); }"
    head = struct.pack(
        "<4sI8sIHHIIHH4sI", b"RIFF", size + 36, b"WAVEfmt ", 16, 1, 1, 8000, 8000, 1, 8, b"data", size
    )
    Image.new("1", (10_000, 9000)).save("vast.png", compress_level=1)
    write("a.wav", ""), flat("a.frag", 1)
    for n in range(40):
        write(f"{n}.glsl", f'#include "{n + 1}.glsl"\n' * 9)
        write(f"{n}.m3u", f"{n + 1}.m3u")
    write("40.glsl", ""), write("40.m3u", "a.wav")
    write("many.m3u", "a.wav\n" * 1000)
    huge = [{"TARGET": f"b{n}", "WIDTH": 8192, "HEIGHT": 8192} for n in range(3)]
    expected = {
        sparse("long.wav", size + 44, head): "limit of 12 hours",
        sparse("large.frag", 1 << 32): "limit of 16 MB",
        "vast.png": "limit of 89478485 pixels",
        "0.glsl": "includes nest deeper than the limit of 32",
        # Were a file read each time that it is named, this would be 9 to the 30th lines.
        write("wide.frag", f'#include "10.glsl"\n{main}'): "it opens",
        isf(main, "passes.fs", PASSES=[{}] * 10_000): "the limit is 32",
        isf(main, "side.fs", PASSES=[{"TARGET": "b", "WIDTH": 9000}]): "the limit is 8192",
        isf(main, "buffers.fs", PASSES=[*huge, {}]): "the limit is 134217728",
        write("chain.toml", f"shader = 'a'\neffects = {['bloom'] * 33}"): "limit of 32",
        "0.m3u": "lists nest deeper than the limit of 32",
        write("long.m3u", "a\n" * 8_000_000): "limit of 100000 entries",
        write("lists.m3u", "many.m3u\n" * 100_000): "limit of 100000 entries",
    }
    told = subprocess.check_output([sys.executable, "-c", READER, *expected], text=True).splitlines()
    for message, line in zip(expected.values(), told, strict=True):
        assert message in json.loads(line)


def test_a_show_past_the_limit_of_cues_is_refused():
    with pytest.raises(Failure, match="cue: there are more than the limit of 100000"):
        load(write("night.show.toml", f"cue = [{'{},' * (show.MOST_CUES + 1)}]"))


def test_a_fault_in_the_last_cue_costs_no_second_reading(monkeypatch):
    lengths, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: lengths.append(len(text)) or loads(text))
    text = cue(1, "thumper") * 2000 + cue(2, "thumpr")
    with pytest.raises(Failure, match=r"toml:6003: .*did you mean 'thumper'"):
        load(write("night.show.toml", text))
    assert lengths.count(len(text)) == sum(length > 10_000 for length in lengths) == 1
