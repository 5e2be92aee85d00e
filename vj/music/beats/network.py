"""A small stack of dilated convolutions, from cues to the chance of a beat and its place in the bar."""

from functools import cache
from pathlib import Path

import numpy as np

from vj.model.sound import Samples
from vj.music.beats.history import History

WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = ((1, 1), (2, 1), (4, 1), (8, 1), (16, 1), (32, 0), (3, 0), (6, 0), (12, 0), (24, 0), (48, 0))
"""Each layer's three taps are the first number of frames apart; the second is how many lie in the future."""
LOOKAHEAD_FRAMES = sum(spacing * ahead for spacing, ahead in LAYERS)


@cache
def _weights() -> dict[str, Samples]:
    with np.load(WEIGHTS) as stored:
        return {name: np.ascontiguousarray(stored[name].T, np.float32) for name in stored}


def _linear(name: str, rows: Samples) -> Samples:
    return np.asarray(rows @ _weights()[f"{name}.weight"] + _weights()[f"{name}.bias"])


class Network:
    def __init__(self) -> None:
        width = len(_weights()["enter.bias"])
        self._histories = [History(2 * spacing, width) for spacing, _ in LAYERS]

    def feed(self, cues: Samples) -> Samples:
        """Logits for the frames `LOOKAHEAD_FRAMES` before these: a beat on each tick, then each place."""
        rows = _linear("enter", cues)
        for layer, (spacing, ahead) in enumerate(LAYERS):
            past = self._histories[layer].before(rows)
            taps = [rows, past[spacing:-spacing], past[: -2 * spacing]]
            hidden = np.maximum(_linear(f"gather.{layer}", np.concatenate(taps, axis=1)), 0)
            rows = taps[ahead] + _linear(f"mix.{layer}", hidden)
        return _linear("leave", np.maximum(rows, 0))
