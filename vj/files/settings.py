"""Addresses with values, as cues and `--set` write them."""

import re
from collections.abc import Iterable
from pathlib import Path

from vj.files.places import SCENE as SCENE_FILES
from vj.model.address import CONTROLS, KNOB, PARAM, SCENE, SCORED, SELECTED, parse_address
from vj.model.control import RELEASE, Value
from vj.model.position import Position
from vj.model.problem import failure, suggestion
from vj.model.scene import Scene
from vj.model.show import Cue
from vj.model.values import components

_AXIS = re.compile(r"(?<!/param)/[xyzw]$")
_WORDS = {"true": 1.0, "on": 1.0, "false": 0.0, "off": 0.0}


def setting_cue(at: Position, name: str, written: object, layer: int, folder: Path) -> Cue:
    """A name with no slash, or a component such as `tint/x`, is a parameter on `layer`. Raises ValueError."""
    text = f"layer/{layer}/{name}" if name.startswith("effect/") else name
    text = f"layer/{layer}/param/{name}" if re.fullmatch(r"(?!mouse/)\w+(/[xyzw])?", name) else text
    address = parse_address(text)
    if address.pattern not in SCORED or address.layer == SELECTED:
        raise ValueError(f"'{text}' can only be played by hand")
    if address.pattern == SCENE and address.layer:
        return Cue(at, address.layer, SCENE_FILES.find(str(written), folder))
    settings = tuple(components(text, written))
    if len(settings) > 1 and (address.pattern != PARAM or _AXIS.search(text) or text.endswith("/mix")):
        raise ValueError(f"'{text}' takes one value")
    if address.pattern not in (PARAM, KNOB) and settings[0][1] != RELEASE:
        CONTROLS[address.pattern].number(settings[0][1])
    return Cue(at, address.layer or layer, settings=settings)


def flag_cue(flag: str) -> Cue:
    """What one `--set ADDRESS=VALUE` says."""
    name, equals, text = (part.strip() for part in flag.partition("="))
    try:
        if not (equals and text):
            raise ValueError("write it as ADDRESS=VALUE")
        return setting_cue(
            Position(0), name, text if name.endswith("/scene") else _typed(text), 1, Path.cwd()
        )
    except ValueError as error:
        raise failure(f"--set {flag}: {error}") from None


def _typed(text: str) -> object:
    try:
        numbers = [_WORDS[part] if part in _WORDS else float(part) for part in text.strip("[]()").split(",")]
    except ValueError:
        return text
    return numbers if len(numbers) > 1 else numbers[0]


def check_setting(text: str, value: Value, scenes: Iterable[Scene], master: Scene) -> None:
    """Raises ValueError unless one of the scenes has the parameter or knob, and can take the value."""
    address = parse_address(text)
    scenes = [master] if address.layer is None else list(scenes)
    if address.pattern not in (PARAM, KNOB):
        return
    controls = [scene.controls[key] for scene in scenes if (key := scene.key(address))]
    if value == RELEASE and any(f"{address.name}/x" in scene.controls for scene in scenes):
        return
    if not controls and address.pattern == KNOB:
        raise ValueError(f"no scene here has a knob {address.name}")
    if not controls and any(stage.image_named(address.name) for scene in scenes for stage in scene.stages):
        raise ValueError(f"'{address.name}' is an image input, which a scene file or --set gives a file")
    if not controls:
        raise unknown_param(address.name, {key for scene in scenes for key in scene.controls})
    if value != RELEASE:
        fitting = (control for control in controls if value in (*control.choices, *control.values))
        next(fitting, min(controls, key=lambda control: len(control.values))).written(value)


def unknown_param(key: str, known: Iterable[str]) -> ValueError:
    name, known = _AXIS.sub("", key), [_AXIS.sub("", each) for each in known]
    size = known.count(name)
    if size:
        return ValueError(f"'{name}' takes {size} value{'s' * (size > 1)}")
    names = sorted(set(known))
    hint = suggestion(name, names) or (f"; there are {', '.join(names[:20])}" if names else "")
    return ValueError(f"no parameter '{name}'{hint}")
