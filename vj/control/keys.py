"""What each key does. The `?` sheet is drawn from this table."""

from typing import Literal, NamedTuple

from vj.model.control import Action, Desk


class Binding(NamedTuple):
    keys: dict[str, float | Literal["cycle"]]
    """Each key's value. "cycle" steps a switch or a choice on by one."""
    address: str
    about: str
    repeats: bool = False


BINDINGS = (
    Binding({"Space": "cycle"}, "transport/playing", "play or pause"),
    Binding({"Left": -5, "Right": 5}, "transport/nudge", "seek 5 s", repeats=True),
    Binding({"Shift+Left": -1, "Shift+Right": 1}, "transport/bars", "seek a bar", repeats=True),
    Binding({",": -1, ".": 1}, "transport/frames", "step a frame"),
    Binding({"Home": 0}, "transport/position", "go to the start"),
    Binding({"Pageup": 1}, "transport/previous", "previous track"),
    Binding({"Pagedown": 1}, "transport/next", "next track"),
    Binding({"[": 1}, "transport/loop_in", "loop from here"),
    Binding({"]": 1}, "transport/loop_out", "loop to here"),
    Binding({"L": "cycle"}, "transport/loop", "loop on or off"),
    Binding({str(number): number for number in range(1, 10)}, "layer/selected/scene", "launch a scene"),
    Binding({"Up": 1}, "layer/selected/previous", "previous scene"),
    Binding({"Down": 1}, "layer/selected/next", "next scene"),
    Binding({"W": "cycle"}, "launch/wait", "launch now, or on beat, bar, phrase"),
    Binding({"R": 1}, "layer/selected/resume", "back to the cues or autopilot"),
    Binding({"H": "cycle"}, "layer/selected/hold", "hold the scene"),
    Binding({"0": 1}, "layer/selected/reset", "undo the knobs"),
    Binding({"B": "cycle"}, "master/blackout", "blackout"),
    Binding({"F": "cycle"}, "master/freeze", "freeze"),
    Binding({"K": "cycle"}, "take/record", "record a take, or stop"),
    Binding({"T": 1}, "tempo/tap", "tap the beat"),
    Binding({"D": 1}, "tempo/downbeat", "mark the downbeat"),
    Binding({"-": -0.01, "+": 0.01, "=": 0.01}, "tempo/nudge", "beats 10 ms earlier or later"),
    Binding({"Shift+Up": 1}, "tempo/double", "double the tempo"),
    Binding({"Shift+Down": 1}, "tempo/halve", "halve the tempo"),
    Binding({"S": 1}, "tempo/shift", "shift half a beat"),
    Binding({"Shift+Backspace": 1}, "tempo/reset", "drop the corrections"),
    Binding({"C": "cycle"}, "tempo/click", "click track"),
)
_BY_KEY = {key: binding for binding in BINDINGS for key in binding.keys}
FIRST_REPEAT_S, REPEAT_S = 0.4, 0.1


class Keyboard:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._held: tuple[str, float] | None = None
        """The key that repeats, and when it next does."""

    def press(self, key: str, now: float) -> None:
        if binding := _BY_KEY.get(key):
            self._held = (key, now + FIRST_REPEAT_S) if binding.repeats else None
            self._act(binding, key)

    def release(self) -> None:
        self._held = None

    def poll(self, now: float) -> None:
        if self._held and now >= self._held[1]:
            key = self._held[0]
            self._held = key, now + REPEAT_S
            self._act(_BY_KEY[key], key)

    def _act(self, binding: Binding, key: str) -> None:
        value, control = binding.keys[key], self._desk.control(binding.address)
        if control:
            cycled = (self._desk.value(binding.address) + 1) % (control.high + 1)
            self._desk.apply(Action(binding.address, cycled if value == "cycle" else value))
