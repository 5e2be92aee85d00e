"""A seek with 10,000 cues and a million take events against one with ten, and what so much costs to load."""

import json
import random
import resource
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.bench import fresh_home
from tests.perform.passes import Booth
from tests.running import write
from tests.servers import wait_for
from tests.shows import cue
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.request import Request
from vj.files.take import load_take
from vj.model.grid import Grid

HOURS, SEEKS, TURNS = 2, 2000, 20
SCENES = ("quasicrystal", "eclipse", "aurora")


def written(cues, events):
    """A show with no track, which is twelve hours of silence, and a take over it."""
    dice, seconds = random.Random(0), HOURS * 3600
    text = "".join(
        cue(
            seconds * number / cues,
            SCENES[number % 3],
            set=f"{{ speed = {dice.uniform(-2, 2):.3f}, 'master/brightness' = {dice.uniform(0.5, 1):.3f} }}",
            ramp="{ beats = 1 }",
        )
        for number in range(cues)
    )
    write("night.show.toml", text)
    lanes = [{"to": "layer/1/param/speed", "scene": name, "phase": 1.5} for name in SCENES]
    lanes += [{"to": "layer/1/opacity"}, {"to": "mouse/x"}]
    with Path("night.jsonl").open("w") as file:
        print(json.dumps({"format": 1, "show": "night.show.toml"}), file=file)
        for number in range(events):
            line = {"at": round(seconds * number / events, 6)}
            if number % 100 == 5:
                line |= {"to": "layer/1/scene", "value": dice.choice([*SCENES, None])}
            else:
                line |= {**lanes[number % 5], "value": dice.uniform(0.5, 1), "start": dice.uniform(0.5, 1)}
            print(json.dumps(line), file=file)
    return Path("night.jsonl")


def cpu_s(work):
    began = time.thread_time()
    result = work()
    return time.thread_time() - began, result


def measure(renderer, cues, events):
    take = written(cues, events)
    reading, _ = cpu_s(lambda: load_take(take) and None)
    loading, stills = cpu_s(lambda: Stills(renderer, Request(take=take), load_config()))
    engine = stills.engine
    # As in `vj play`, where no frame waits for cues, and the reloader's thread replaces the repertoire.
    stills.track._waits = False
    stills.track.prepare(repertoire := engine.repertoire)
    ((entry, show),) = repertoire.shows.items()
    stalls = []
    for saved in (show, replace(show, cues=show.cues[:-1])):
        stills.track.prepare(repertoire := replace(repertoire, shows={entry: saved}))
        engine.repertoire = repertoire
        stalls.append(cpu_s(lambda: engine.step(1))[0])
    reloading, editing = stalls
    stills.track.correct(Grid.steady(121, 0))
    correcting, _ = cpu_s(lambda: engine.step(1))
    wait_for(lambda: engine.step(1) and not stills.track._compiling)
    print(
        f"{cues} cues, {events} events:"
        f" loading {loading:.2f} s, the take alone {reading:.2f} s; the frame after a shader is saved"
        f" {reloading * 1000:.1f} ms, after the show is {editing * 1000:.1f} ms,"
        f" after a grid is corrected {correcting * 1000:.1f} ms;"
        f" peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )
    return engine


def seeks(renderer, engines):
    """Milliseconds for a seek, and for its plan alone. They take turns, as the machine's pace drifts."""
    dice, spent = random.Random(1), np.zeros((2, len(engines)))
    for _ in range(TURNS):
        places = [dice.uniform(0, HOURS * 3600) for _ in range(SEEKS // TURNS)]
        for index, engine in enumerate(engines):
            for place in places:
                planning, plan = cpu_s(partial(engine.step, place))
                spent[:, index] += planning + cpu_s(partial(renderer.draw, plan))[0], planning
    return 1000 * spent / SEEKS


def flood(record):
    """3,000 messages a second, over eight controls."""
    booth = Booth(cue(0, "a"), record)
    addresses = [f"layer/1/knob/{k}" for k in (1, 2, 4, 5, 6)] + ["mouse/x", "mouse/y", "master/brightness"]
    began = time.process_time()
    for frame in range(1200):
        for message in range(50):
            booth.do(addresses[message % 8], (frame + message) % 127 / 127)
        booth.play(1 / 60).seen.clear()
    booth.close()
    return (time.process_time() - began) / 1200


def main():
    renderer = offline_renderer((8, 8))
    with fresh_home():
        engines = measure(renderer, 10, 10), measure(renderer, 10_000, 1_000_000)
        for name, (small, large) in zip(("a seek", "its plan"), seeks(renderer, engines), strict=True):
            print(f"{name}: {large:.3f} ms, {large / small:.2f} x as much as with ten")
        plain, recorded = flood(None), flood("flood.jsonl")
        print(
            f"recording 3,000 messages a second: {recorded * 1000:.2f} ms a frame, {recorded / plain:.2f} x"
        )


main()
