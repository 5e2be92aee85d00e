"""Writes training examples, one file a seed: python -m scripts.beat_model.examples FOLDER FIRST STOP"""

import sys
from pathlib import Path

import numpy as np

from scripts.beat_model.songs import beatless, song
from vj.model.sound import RATE
from vj.music.beats.cues import FRAME, Cues

FRAMES, FRAMES_A_BLOCK = 768, 128
BEATLESS_SHARE, DRIFTING_SHARE = 0.07, 0.15


def write_example(folder: Path, seed: int) -> None:
    rng, seconds = np.random.default_rng(seed), FRAMES * FRAME / RATE + 0.01
    if rng.random() < BEATLESS_SHARE:
        piece = beatless(rng, seconds)
    else:
        piece = song(rng, seconds, drift=rng.normal(0, 0.04) * (rng.random() < DRIFTING_SHARE))
    cues = Cues()
    blocks = piece.samples[: FRAMES * FRAME].astype(np.float32).reshape(-1, FRAMES_A_BLOCK * FRAME)
    rows = np.vstack([cues.feed(block)[0] for block in blocks])
    np.savez(folder / f"{seed:06}.npz", cues=rows.astype(np.float16), beats=piece.beats)


if __name__ == "__main__":
    for number in range(int(sys.argv[2]), int(sys.argv[3])):
        write_example(Path(sys.argv[1]), number)
