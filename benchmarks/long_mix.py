"""A two-hour mix, made of a folder's tracks: analysed alone, and then while it plays.

python -m benchmarks.long_mix FOLDER
"""

import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.bench import booth, child_cpu_s, fresh_home
from tests.running import Running, flat, vj
from tests.servers import wait_for
from vj.audio.tape import Tape
from vj.engine.prepare import cached, reel_of
from vj.files.playlist import playlist

RATE = 48_000


def mix(tracks, minutes):
    graph = f"concat=n={len(tracks)}:v=0:a=1"
    inputs = [word for track in tracks for word in ("-i", track)]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *inputs, "-filter_complex", graph, "once.flac"], check=True
    )
    loop = f"ffmpeg -v error -stream_loop -1 -i once.flac -t {minutes * 60} -sample_fmt s16 {minutes}.flac"
    subprocess.run(loop.split(), check=True)
    return Path(f"{minutes}.flac").absolute()


def own_memory_mb(process):
    """Of a process and its children, without the files that they map."""
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    found = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{process}/status").read_text())
    return (int(found[1]) / 1024 if found else 0) + sum(map(own_memory_mb, children))


def analyse(track, minutes):
    before = child_cpu_s()
    subprocess.run(["ffmpeg", "-v", "error", "-i", track, "-ar", str(RATE), "-f", "null", "-"], check=True)
    floor = child_cpu_s() - before
    vj("analyze", track)
    cpu = child_cpu_s() - before - floor
    print(f"{minutes} minutes: {cpu / minutes:.2f} CPU s a minute, {cpu / floor:.1f} x decoding alone")


def play(track):
    with booth() as (screen, jack):
        began = time.perf_counter()
        show, memory = Running(screen, Path("log"), ["play", track, "--scene", flat("a.frag", 9)]), []
        jack.record()
        wait_for(
            lambda: memory.append(own_memory_mb(show.process.pid)) or time.sleep(0.1) or cached(track), 600
        )
        seconds, heard = time.perf_counter() - began, jack.recorded()[RATE:]
        show.stop()
        left = Tape(reel_of(track)).read(0, len(heard) + 10 * RATE)[:, 0]
    loudest = int(abs(heard[: 2 * RATE]).argmax())
    key = heard[loudest : loudest + 64].tobytes()
    start = left.tobytes().find(key) // 4 - loudest
    wrong = np.count_nonzero(left[start : start + len(heard)] != heard)
    print(f"playing: ready in {seconds:.0f} s, {max(memory):.0f} MB, {wrong} of {len(heard)} samples wrong")


def main():
    tracks = [track.absolute() for track in playlist([Path(sys.argv[1])])]
    with fresh_home():
        for minutes in (12, 120):
            analyse(track := mix(tracks, minutes), minutes)
        play(track)


main()
