"""The cache is damaged, fills the disk, or is shared."""

import json
import resource
import subprocess

import numpy as np
import pytest

from tests.running import VJ, vj
from tests.servers import wait_for
from tests.sounds import RATE, groove, save
from vj.audio.decode import Decoder
from vj.audio.tape import Tape
from vj.engine.prepare import analysed, reel_of, sound_file
from vj.files import cache
from vj.files.places import cache_folder
from vj.model.show import DEMO_TRACK
from vj.music import demo


@pytest.fixture
def song():
    return save("song.flac", groove(100, 6, first=0.3))


DAMAGE = {
    "a changed digit": ("*-*.json", lambda data: data.replace(b'"duration": 6', b'"duration": 7')),
    "other JSON": ("*.json", lambda data: b"[]"),
    "a changed label": ("*.48000.json", lambda data: data.replace(b'"fingerprint": "', b'"fingerprint": "/')),
    "a broken header": ("*.npy", lambda data: data.replace(b"}", b"(", 1)),
    "zeros from a power cut": ("*.npy", lambda data: data[:128].ljust(len(data), b"\0")),
}


def test_a_cache_that_is_damaged_but_not_shortened_is_rebuilt_silently(song, caplog):
    first = analysed(song, 1)
    structure, totals = first.structure, first.features.totals.copy()
    for damage, (pattern, change) in DAMAGE.items():
        for path in cache_folder().rglob(pattern):
            data = path.read_bytes()
            assert change(data) != data, damage
            path.write_bytes(change(data))
        again = analysed(song, 1)
        assert (again.structure, again.fingerprint) == (structure, first.fingerprint), damage
        assert (again.features.totals == totals).all(), damage
    assert not caplog.text


def test_a_demo_track_that_was_cut_off_is_made_again(monkeypatch):
    monkeypatch.setattr(demo, "compose", lambda: groove(120, 1))
    whole = sound_file(DEMO_TRACK).read_bytes()
    cache.demo_path().write_bytes(whole[:9000])
    assert sound_file(DEMO_TRACK).read_bytes() == whole


def test_two_copies_analyse_the_same_new_track_at_once(song):
    copies = [subprocess.Popen([*VJ, "analyze", "--json", song], stdout=-1, stderr=-1) for _ in range(2)]
    first, second = (copy.communicate() for copy in copies)
    assert first == second
    assert (json.loads(first[0])["bpm"], first[1]) == (pytest.approx(100, abs=0.1), b"")
    assert abs(Tape(reel_of(song)).mono(0, 6 * RATE) - groove(100, 6, first=0.3)).max() < 1e-4


def test_one_copy_does_not_trim_what_another_is_decoding(song):
    tape = reel_of(song).samples_path(RATE)
    decoding = Decoder(song, RATE).write(tape)
    next(decoding)
    analysed(save("other.wav", groove(120, 1)), 0)
    list(decoding)
    assert tape.stat().st_size == 6 * RATE * 4


def test_a_full_disk_and_then_a_kill_leave_nothing_that_is_taken_for_whole():
    sound = np.tile(groove(120, 2), 15)
    song = save("song.flac", sound)
    full = subprocess.run(
        [*VJ, "analyze", song],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500_000, 500_000)),
    )
    assert (full.returncode, full.stderr.count("\n"), "cannot write to the cache" in full.stderr) == (
        1,
        1,
        True,
    )
    with subprocess.Popen([*VJ, "analyze", song], stdout=subprocess.DEVNULL) as killed:
        wait_for(lambda: reel_of(song).samples_path(RATE).stat().st_size > 500_000)
        killed.kill()
    done = vj("analyze", "--json", song)
    assert (json.loads(done.stdout)["duration"], done.stderr) == (30, "")
    assert abs(Tape(reel_of(song)).mono(0, len(sound)) - sound).max() < 1e-4
