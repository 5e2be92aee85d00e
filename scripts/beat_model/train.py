"""Trains on a folder of examples: python -m scripts.beat_model.train FOLDER STEPS WEIGHTS"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from vj.model.sound import Floats
from vj.music.beats.cues import CUES, TICK_S, TICKS_A_FRAME
from vj.music.beats.network import LAYERS, LOOKAHEAD_FRAMES

WIDTH, BATCH, LEARNING_RATE, WEIGHT_DECAY = 64, 6, 3e-3, 0.05
HELD_OUT, REPORT_STEPS = 200, 1000
"""The first examples are never trained on: the loss on them shows when the rest are learnt by heart."""
BEAT_WIDTH_S, PLACE_WIDTH_S = 0.008, 0.04
PLACE_WEIGHT = 0.1
CUE_NOISE, CUE_GAIN_SPREAD, DROPOUT = 0.04, 0.2, 0.04
"""Real music differs from ours in ways that we cannot list, so no single cue may be trusted."""


class Model(nn.Module):
    """`vj.music.beats.network.Network`, with gradients."""

    def __init__(self) -> None:
        super().__init__()
        self.enter = nn.Linear(CUES, WIDTH)
        self.gather = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in LAYERS)
        self.mix = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in LAYERS)
        self.leave = nn.Linear(WIDTH, TICKS_A_FRAME + 4)
        self.leave.bias.data[:TICKS_A_FRAME] = -3

    def forward(self, cues: Tensor) -> Tensor:
        rows = self.enter(cues)
        for (spacing, ahead), gather, mix in zip(LAYERS, self.gather, self.mix, strict=True):
            past = functional.pad(rows, (0, 0, 2 * spacing, 0))
            taps = [rows, past[:, spacing:-spacing], past[:, : -2 * spacing]]
            rows = taps[ahead] + mix(gather(torch.cat(taps, dim=2)).relu())
        logits: Tensor = self.leave(rows.relu())
        return logits


def targets(beats: Floats, frames: int) -> tuple[Tensor, Tensor]:
    """For each frame, the nearness of a beat at each tick, and of a beat in each place of the bar."""
    ticks = (np.arange(frames * TICKS_A_FRAME) - LOOKAHEAD_FRAMES * TICKS_A_FRAME) * TICK_S
    beats = beats if len(beats) else np.array([-1e3])
    nearest = np.rint(np.interp(ticks, beats, np.arange(len(beats)))).astype(int)
    apart = np.where(ticks < 0, np.inf, ticks - beats[nearest]).reshape(frames, TICKS_A_FRAME)
    beat = np.exp(-0.5 * (apart / BEAT_WIDTH_S) ** 2)
    place = np.exp(-0.5 * (apart[:, 1:2] / PLACE_WIDTH_S) ** 2) * np.eye(4)[nearest[1::TICKS_A_FRAME] % 4]
    return torch.from_numpy(beat).half(), torch.from_numpy(place).half()


def load(path: Path) -> tuple[Tensor, ...]:
    with np.load(path) as example:
        cues = torch.from_numpy(example["cues"])
        return cues, *targets(example["beats"], len(cues))


def disturbed(cues: Tensor) -> Tensor:
    gains = (1 + CUE_GAIN_SPREAD * torch.randn(len(cues), 1, CUES)) * (
        torch.rand(len(cues), 1, CUES) > DROPOUT
    )
    return cues * gains + CUE_NOISE * torch.randn(cues.shape[1:])


def stacked(examples: list[tuple[Tensor, ...]]) -> list[Tensor]:
    return [torch.stack(column).float() for column in zip(*examples, strict=True)]


def losses(logits: Tensor, beat: Tensor, place: Tensor) -> tuple[Tensor, Tensor]:
    beat_loss = functional.binary_cross_entropy_with_logits(logits[..., :TICKS_A_FRAME], beat)
    return beat_loss, -(place * logits[..., TICKS_A_FRAME:].log_softmax(dim=2)).sum() / (place.sum() + 1)


def optimisers_for(model: Model) -> list[torch.optim.Optimizer]:
    """Muon learns in fewer steps, but only suits the matrices between hidden layers."""
    inner = [layer.get_parameter("weight") for layer in (*model.gather, *model.mix)]
    outer = [each for each in model.parameters() if all(each is not matrix for matrix in inner)]
    return [
        torch.optim.Muon(inner, LEARNING_RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(outer, LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True),
    ]


def train(folder: Path, steps: int) -> Model:
    torch.manual_seed(0)
    examples, model = [load(path) for path in sorted(folder.glob("*.npz"))], Model()
    held_out, optimisers = stacked(examples[:HELD_OUT]), optimisers_for(model)
    for step in range(1, steps + 1):
        picks = torch.randint(HELD_OUT, len(examples), (BATCH,))
        cues, beat, place = stacked([examples[index] for index in picks])
        with torch.autocast("cpu", torch.bfloat16):
            logits = model(disturbed(cues)).float()
        beat_loss, place_loss = losses(logits, beat, place)
        model.zero_grad()
        torch.autograd.backward(beat_loss + PLACE_WEIGHT * place_loss)
        nn.utils.clip_grad_norm_(model.parameters(), 0.5)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(step / 100, 1 - step / steps)
            optimiser.step()
        if step % REPORT_STEPS == 0:
            with torch.no_grad():
                beat_loss, place_loss = losses(model(held_out[0]), *held_out[1:])
            print(f"step {step}, held out: beat {beat_loss:.4f}, place {place_loss:.3f}", flush=True)
    return model


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    trained = train(Path(sys.argv[1]), int(sys.argv[2]))
    np.savez(sys.argv[3], **{name: value.half().numpy() for name, value in trained.state_dict().items()})
