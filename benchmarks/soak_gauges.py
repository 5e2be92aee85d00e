"""What a process holds, sampled through a run, and whether that stays flat."""

import contextlib
import re
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import soak_tally

TALLY = "gl.tally"
WARM_UP = 0.25
"""Of the run. The rest is cut in three, and its first part is compared with its last."""
MOST_GROWTH = 1.05


def family(process):
    """Zombies too."""
    yield process
    for listing in Path(f"/proc/{process}/task").glob("*/children"):
        with contextlib.suppress(OSError):
            for child in listing.read_text().split():
                yield from family(int(child))


def own_mb(process):
    """Without the files and the servers' memory that it maps. One that has ended has none."""
    with contextlib.suppress(OSError):
        status = Path(f"/proc/{process}/status").read_text()
        return sum(map(int, re.findall(r"(?:RssAnon|VmSwap):\s+(\d+)", status))) / 1024
    return 0


def gauges(drawing):
    found = Counter({"MB, drawing": 0, "MB, children": 0})
    for process in family(drawing):
        with contextlib.suppress(OSError):
            found["MB, drawing" if process == drawing else "MB, children"] += own_mb(process)
            found["processes"] += 1
            found["threads"] += len([*Path(f"/proc/{process}/task").iterdir()])
            found["file handles"] += len([*Path(f"/proc/{process}/fd").iterdir()])
    return {**found, **soak_tally.read(TALLY)}


def flatness(samples):
    """Yields whether each gauge is flat, and its figures.

    Counts come and go with what is on screen, so a count has grown if its usual value at the end is one
    that it never reached at the start.
    """
    for name in samples[0]:
        values = np.array([sample[name] for sample in samples])
        first, middle, last = np.array_split(values[round(WARM_UP * len(values)) :], 3)
        figures = f"{name}: " + ", ".join(f"{np.median(part):.0f}" for part in (first, middle, last))
        if name.startswith("MB"):
            growth = np.median(last) / np.median(first)
            yield growth <= MOST_GROWTH, f"{figures} ({growth - 1:+.1%})"
        else:
            yield np.median(last) <= first.max(), f"{figures} (at most {first.max()}, then {last.max()})"
