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
from vj.audio.tape import Tape
from vj.engine.prepare import reel_of
from vj.files.places import cache_folder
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


def dropouts(blocks, track):
    """Breaks in the sound, leaving out those where the recorder itself missed a cycle."""
    count, place, last_cycle = 0, None, None
    for cycle, block in blocks:
        heard = block.tobytes()
        if place is None or track[place : place + len(heard)] != heard:
            count += place is not None and cycle - last_cycle == len(block)
            place = track.find(heard) if block.any() else -1
        place, last_cycle = place + len(heard) if place >= 0 else None, cycle
    return count


def play(track):
    with booth() as (screen, jack):
        began, memory = time.perf_counter(), []
        show = Running(screen, Path("log"), ["play", track, "--scene", flat("a.frag", 9)])
        jack.record()
        while not any(cache_folder().glob("tracks/*.spectra.npy")):
            memory.append(own_memory_mb(show.drawing))
            time.sleep(0.1)
        seconds = time.perf_counter() - began
        time.sleep(10)
        blocks = jack.blocks[:]
        show.stop()
        count = dropouts(blocks, Tape(reel_of(track)).read(0, round(seconds + 20) * RATE)[:, 0].tobytes())
    missed = np.count_nonzero(np.diff([cycle for cycle, _ in blocks]) != len(blocks[0][1]))
    print(f"playing: analysed in {seconds:.0f} s, {max(memory):.0f} MB, {count} dropouts, {missed} xruns")


def main():
    tracks = [track.absolute() for track in playlist([Path(sys.argv[1])])]
    with fresh_home():
        for minutes in (12, 120):
            analyse(track := mix(tracks, minutes), minutes)
        play(track)


main()
