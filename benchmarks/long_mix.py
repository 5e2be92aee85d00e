"""A two-hour mix, made of a folder's tracks: analysed alone, and then while it plays.

python -m benchmarks.long_mix FOLDER
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.bench import booth, child_cpu_s, fresh_home
from benchmarks.soak_gauges import family, own_mb
from tests.running import Running, vj
from vj.audio.tape import Tape
from vj.engine.prepare import reel_of
from vj.files.places import cache_folder
from vj.files.playlist import playlist

RATE, AFTER_S = 48_000, 20


def mix(tracks, minutes):
    graph = f"concat=n={len(tracks)}:v=0:a=1"
    inputs = [word for track in tracks for word in ("-i", track)]
    subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *inputs, "-filter_complex", graph, "once.flac"], check=True
    )
    loop = f"ffmpeg -v error -stream_loop -1 -i once.flac -t {minutes * 60} -sample_fmt s16 {minutes}.flac"
    subprocess.run(loop.split(), check=True)
    return Path(f"{minutes}.flac").absolute()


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
        began, seconds, memory = time.perf_counter(), 0, []
        show = Running(screen, Path("log"), ["play", track], flags=(), size=(1280, 720))
        jack.record()
        while time.perf_counter() - began < seconds + AFTER_S:
            if not any(cache_folder().glob("tracks/*-[0-9].json")):
                seconds = time.perf_counter() - began
            memory.append(sum(map(own_mb, family(show.process.pid))))
            time.sleep(0.1)
        blocks = jack.blocks[:]
        show.stop()
        count = dropouts(
            blocks, Tape(reel_of(track)).read(0, round(seconds + 2 * AFTER_S) * RATE)[:, 0].tobytes()
        )
    missed = np.count_nonzero(np.diff([cycle for cycle, _ in blocks]) != len(blocks[0][1]))
    print(f"playing: analysed in {seconds:.0f} s, {count} dropouts, {missed} xruns")
    print(f"memory of all processes: {max(memory):.0f} MB at most, and {memory[-1]:.0f} afterwards")


def main():
    tracks = [track.absolute() for track in playlist([Path(sys.argv[1])])]
    with fresh_home():
        for minutes in (12, 120):
            analyse(track := mix(tracks, minutes), minutes)
        play(track)


main()
