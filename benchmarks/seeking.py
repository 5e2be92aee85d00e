"""A seek with 10,000 cues and a million take events against one with ten, and what so much costs to load."""

import json
import random
import resource
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.bench import fresh_home
from tests.perform.passes import Booth
from tests.running import write
from tests.shows import cue
from vj.export.stills import Stills, offline_renderer
from vj.files.config import load_config
from vj.files.request import Request
from vj.files.take import load_take
from vj.model.grid import Grid

HOURS, SEEKS = 2, 2000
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
    engine, dice = stills.engine, random.Random(1)
    places = [dice.uniform(0, HOURS * 3600) for _ in range(SEEKS)]
    seeks = [cpu_s(lambda place=place: renderer.draw(engine.step(place)))[0] for place in places]
    plans = min(cpu_s(lambda: [engine.step(place) and None for place in places])[0] for _ in range(3)) / SEEKS
    # As in `vj play`, where the reloader's thread is the one that replaces the repertoire.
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
    seek = sum(seeks) / SEEKS
    print(
        f"{cues} cues, {events} events: a seek {seek * 1000:.2f} ms, its plan {plans * 1000:.3f} ms;"
        f" loading {loading:.2f} s, the take alone {reading:.2f} s; the frame after a shader is saved"
        f" {reloading * 1000:.1f} ms, after the show is {editing * 1000:.1f} ms,"
        f" after a grid is corrected {correcting * 1000:.1f} ms;"
        f" peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB"
    )
    return seek, plans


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
        small, large = measure(renderer, 10, 10), measure(renderer, 10_000, 1_000_000)
        print(f"a seek costs {large[0] / small[0]:.2f} x as much, and its plan {large[1] / small[1]:.2f} x")
        plain, recorded = flood(None), flood("flood.jsonl")
        print(
            f"recording 3,000 messages a second: {recorded * 1000:.2f} ms a frame, {recorded / plain:.2f} x"
        )


main()
