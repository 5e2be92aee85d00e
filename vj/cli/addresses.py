"""`vj addresses`."""

from pathlib import Path

from vj.cli import options
from vj.cli.terminal import say, say_table
from vj.model.address import CONTROLS, LAYERS, SCORED, param_address
from vj.model.control import Control
from vj.model.problem import failure
lazy from vj.files.places import SCENE
lazy from vj.files.reading import Reading
lazy from vj.files.scene import load_scene


def addresses(scene: options.Scenes = None) -> None:
    """List what MIDI, cues and --set can reach. With --scene, that scene's parameters."""
    if not scene:
        say_table(
            [
                pattern,
                "" if pattern.endswith(("/NAME", "/K")) else _takes(control),
                "*" * (pattern in SCORED),
                control.about,
            ]
            for pattern, control in CONTROLS.items()
        )
        say(f"\nN is 1 to {LAYERS}, or `selected`. Cues and --set reach those marked *.")
    for name in scene or ():
        _parameters(name)


def _parameters(name: str) -> None:
    try:
        scene = load_scene(SCENE.find(name, Path.cwd()), Reading())
    except ValueError as error:
        raise failure(str(error)) from None
    knobs = {key: f"knob {number}" for number, key in enumerate(scene.knobs, 1)}
    say(str(scene.path))
    rows = (
        [
            param_address("N", key),
            f"= {control.default:.4g}",
            _takes(control),
            knobs.get(key, ""),
            control.about,
        ]
        for key, control in scene.controls.items()
    )
    say_table(rows, "  ")
    if images := scene.stages[0].images:
        say(f"  image inputs: {', '.join(images)}")


def _takes(control: Control) -> str:
    if control.kind in ("scene", "switch", "trigger"):
        return control.kind
    return "|".join(control.choices) or f"{control.low:g} to {control.high:g}"
