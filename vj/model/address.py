"""The one table of addresses. It drives MIDI, keys, cues, validation and `vj addresses`."""

import re
from functools import lru_cache
from typing import NamedTuple

from vj.model.control import Control
from vj.model.problem import suggestion

LAYERS, KNOBS = 4, 8
SELECTED = 0
"""The layer number in `layer/selected/…`."""
AXES = "xyzw"
WAITS = ("now", "beat", "bar", "phrase")
BLENDS = ("normal", "add", "screen", "multiply", "difference", "lighten", "darken", "overlay")
PALETTES = ("own", "ember", "ice", "acid", "violet", "gold", "sea", "mono")
LONGEST_TRACK_S = 12 * 3600

PARAM, KNOB, SCENE = "layer/N/param/NAME", "layer/N/knob/K", "layer/N/scene"
RECORD = "take/record"

SCORED = {
    SCENE: Control("scene", about="launch a scene, by name or by its number in the pool"),
    "layer/N/opacity": Control("number", default=1, about="how much the layer covers those under it"),
    "layer/N/blend": Control("whole", 0, len(BLENDS) - 1, choices=BLENDS, about="how it covers them"),
    PARAM: Control("number", about="a parameter of the layer's scene; add /x, /y, /z or /w for a vector's"),
    KNOB: Control("number", about="the scene's K-th knob, 1 to 8"),
    "layer/N/effect/ID/mix": Control("number", default=1, about="how much of an effect of the scene shows"),
    "layer/N/effect/ID/param/NAME": Control("number", about="a parameter of that effect"),
    "master/effect/ID/mix": Control("number", default=1, about="how much of a master effect shows"),
    "master/effect/ID/param/NAME": Control("number", about="a parameter of that effect"),
    "master/brightness": Control("number", default=1, about="dim the whole picture"),
    "master/palette": Control("whole", 0, len(PALETTES) - 1, choices=PALETTES, about="recolour the scenes"),
    "master/blackout": Control("switch", about="cut to black"),
    "launch/wait": Control("whole", 0, len(WAITS) - 1, choices=WAITS, about="what a launch waits for"),
    "mouse/x": Control("number", about="the `mouse` uniform, from the left"),
    "mouse/y": Control("number", about="the `mouse` uniform, from the bottom"),
}
"""The addresses that cues and `--set` can set."""

CONTROLS = SCORED | {
    "master/freeze": Control("switch", about="keep the present picture"),
    "layer/N/next": Control("trigger", about="launch the pool's next scene"),
    "layer/N/previous": Control("trigger", about="launch the pool's previous scene"),
    "layer/N/hold": Control("switch", about="ignore cues and the autopilot"),
    "layer/N/resume": Control("trigger", about="give the layer back to the cues or the autopilot"),
    "layer/N/reset": Control("trigger", about="undo what hands did to the scene's parameters"),
    "layer/N/select": Control("trigger", about="make this the layer that `selected` means"),
    "transport/playing": Control("switch", default=1, about="play or pause"),
    "transport/position": Control("number", 0, LONGEST_TRACK_S, about="seek; a knob spans the track"),
    "transport/nudge": Control("step", -3600, 3600, 5, about="seek by seconds"),
    "transport/frames": Control("step", -600, 600, 1, about="pause, and step by sixtieths of a second"),
    "transport/bars": Control("step", -64, 64, 1, about="seek by bar lines"),
    "transport/loop": Control("switch", about="repeat the loop range; with none set, these four bars"),
    "transport/loop_in": Control("trigger", about="start the loop range here"),
    "transport/loop_out": Control("trigger", about="end the loop range here, and repeat it"),
    "transport/next": Control("trigger", about="go to the next track"),
    "transport/previous": Control("trigger", about="go to the previous track"),
    RECORD: Control("switch", about="record a take; while one plays, overdub it"),
    "tempo/bpm": Control("number", 30, 400, 120, log=True, about="set the tempo"),
    "tempo/tap": Control("trigger", about="tap the beat"),
    "tempo/downbeat": Control("trigger", about="the nearest beat starts a bar"),
    "tempo/nudge": Control("step", -0.5, 0.5, 0.01, about="move the beats later by seconds"),
    "tempo/double": Control("trigger", about="double the tempo"),
    "tempo/halve": Control("trigger", about="halve the tempo"),
    "tempo/shift": Control("trigger", about="move the beats by half a beat"),
    "tempo/reset": Control("trigger", about="drop every correction"),
    "tempo/click": Control("switch", about="hear a click on each beat of a track"),
}

_ON_LAYER = re.compile(r"layer/(\w+)/(.+)")
_PARAM = re.compile(rf"param/([A-Za-z_]\w*(?:/[{AXES}])?)")
_EFFECT = re.compile(rf"effect/[^/]+/(?:mix|{_PARAM.pattern})")


class Address(NamedTuple):
    pattern: str
    """Its key in `CONTROLS`. An effect's controls count as `PARAM`, and the master's have no layer."""
    layer: int | None = None
    name: str = ""
    """The parameter's key in its scene, or the knob's number."""


@lru_cache(maxsize=4096)
def parse_address(text: str) -> Address:
    on_layer = _ON_LAYER.fullmatch(text)
    if not on_layer:
        if text.startswith("master/") and (effect := _EFFECT.fullmatch(text.removeprefix("master/"))):
            return Address(PARAM, None, effect[0])
        if text in CONTROLS:
            return Address(text)
        raise _unknown(text, "1")
    number, rest = on_layer.groups()
    if number not in ("selected", *map(str, range(1, LAYERS + 1))):
        raise ValueError(f"'{text}' names no layer: use 1 to {LAYERS}, or 'selected'")
    layer = SELECTED if number == "selected" else int(number)
    if param := _PARAM.fullmatch(rest):
        return Address(PARAM, layer, param[1])
    if _EFFECT.fullmatch(rest):
        return Address(PARAM, layer, rest)
    if rest.startswith("knob/"):
        if rest[5:] not in map(str, range(1, KNOBS + 1)):
            raise ValueError(f"'{text}' names no knob: use 1 to {KNOBS}")
        return Address(KNOB, layer, rest[5:])
    if f"layer/N/{rest}" in CONTROLS:
        return Address(f"layer/N/{rest}", layer)
    raise _unknown(text, number)


def param_address(layer: int | str | None, key: str) -> str:
    """Of the control that has this key in a layer's scene, or with no layer in the master."""
    return f"{f'layer/{layer}' if layer else 'master'}/{'' if key.startswith('effect/') else 'param/'}{key}"


def _unknown(text: str, layer: str) -> ValueError:
    known = (pattern.replace("/N/", f"/{layer}/") for pattern in CONTROLS)
    return ValueError(f"unknown address '{text}'{suggestion(text, known) or '; `vj addresses` lists them'}")
