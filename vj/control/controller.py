"""One port's knobs and buttons, turned into actions."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from vj.control.layout import Layout, decode
from vj.control.travel import Travel, ticks
from vj.model.control import Action, Control, Desk, Value
from vj.model.midi import SHIFT, MidiMap, Source

FULL_7, FULL_14 = 127, 16383


class _Target(NamedTuple):
    map: MidiMap
    control: Control


class _Move(NamedTuple):
    """All that one knob has sent in this frame."""

    targets: list[_Target]
    full: int
    amounts: list[int]


class Controller:
    """`hear` each of a frame's messages, then `finish` the frame."""

    def __init__(self, layout: Layout, desk: Desk) -> None:
        self.layout, self._desk = layout, desk
        self.touched: dict[Source, float] = {}
        """When each knob last moved."""
        self._moves: dict[Source, _Move] = {}
        self._moved: set[Source] = set()
        self._rests: dict[Source, float] = {}
        self._coarse: dict[Source, int] = {}
        self._shifts: set[Source] = set()
        self._down: set[Source] = set()
        self._holds: dict[Source, list[tuple[Action, Hashable]]] = {}
        """What each held button will do on its release, and to whom."""
        self._fresh: set[Source] = set()

    @property
    def shifted(self) -> bool:
        return bool(self._shifts)

    def rest(self, each: MidiMap) -> float | None:
        """Where a map's knob stands, from 0 to 1. None until it has moved."""
        channels = (each.channel,) if each.channel else range(1, 17)
        rests = (self._rests.get(Source(each.kind, channel, each.number)) for channel in channels)
        return next((rest for rest in rests if rest is not None), None)

    def hear(self, data: Sequence[int]) -> None:
        if not (decoded := decode(data)):
            return
        source, amount = decoded
        maps = self.layout.find(source, bool(self._shifts))
        full = FULL_14 if source.kind == "bend" else FULL_7
        if maps and maps[0].fine is not None:
            source, amount, full = *self._join(source, amount, maps[0]), FULL_14
        if move := self._moves.get(source):
            move.amounts.append(amount)
            return
        targets = [_Target(m, it) for m in maps if m.to != SHIFT and (it := self._desk.control(m.to))]
        knobs = [target for target in targets if mode_of(*target) in ("absolute", "relative")]
        is_shift = any(each.to == SHIFT for each in maps)
        if source.kind != "note" and len(knobs) == len(targets) and not is_shift:
            self._moves[source] = _Move(knobs, full, [amount])
        else:
            self._button(source, amount / full, [each for each in targets if each not in knobs], is_shift)
            self._turn(source, _Move(knobs, full, [amount]))
        if source in self._down and amount * 2 < full and source.kind != "note":
            # It went down as a button, and a change of scene or of layer has since made it none.
            self._release(source)

    def finish(self, now: float) -> None:
        self._flush()
        for source in self._moved:
            self.touched[source] = now
        for source in self._holds.keys() - self._down - self._fresh:
            self._let_go(source)
        self._moved.clear()
        self._fresh.clear()

    def overhear(self, data: Sequence[int]) -> None:
        """Play nothing, but know where each knob is left, and let go of what is released."""
        if decoded := decode(data):
            source, amount = decoded
            self._rests[source] = amount / (FULL_14 if source.kind == "bend" else FULL_7)
            if not amount:
                self._release(source)

    def unplug(self) -> None:
        self._flush()
        for source in list(self._holds):
            self._let_go(source)

    def _join(self, source: Source, amount: int, each: MidiMap) -> tuple[Source, int]:
        """By the MIDI standard the coarse half comes first, and clears the fine half."""
        pair = source._replace(number=each.number)
        if source == pair:
            self._coarse[pair] = amount << 7
        return pair, self._coarse.get(pair, 0) | (0 if source == pair else amount)

    def _flush(self) -> None:
        moves, self._moves = self._moves, {}
        for source, move in moves.items():
            self._turn(source, move)

    def _turn(self, source: Source, move: _Move) -> None:
        path = [min(move.amounts) / move.full, max(move.amounts) / move.full]
        path.append(self._rests.get(source, path[0]))
        place = self._rests[source] = move.amounts[-1] / move.full
        self._moved.add(source)
        for each, control in move.targets:
            travel = Travel(each, control)
            if each.relative:
                if turn := sum(ticks(each.relative, amount) for amount in move.amounts):
                    self._desk.apply(Action(each.to, travel.turned(self._desk.value(each.to), turn)))
            elif not each.pickup or source.kind == "note" or travel.picks_up(path, self._desk.value(each.to)):
                self._desk.apply(Action(each.to, travel.value(place)))

    def _button(self, source: Source, force: float, targets: list[_Target], is_shift: bool) -> None:
        if force == 0 or (source.kind != "note" and force < 0.5):
            self._release(source)
        # Some buttons send only 127, and never a release.
        elif source not in self._down or source.kind == "note" or force == 1:
            # The press may give the knobs other targets.
            self._flush()
            self._down.add(source)
            if is_shift:
                self._shifts.add(source)
            self._let_go(source)
            for target in targets:
                self._press(source, force, *target)

    def _press(self, source: Source, force: float, each: MidiMap, control: Control) -> None:
        travel, mode = Travel(each, control), mode_of(each, control)
        value = travel.value(force) if each.velocity else pressed_value(each, control)
        if mode == "toggle" and is_on(each, control, self._desk):
            value = travel.start
        # A trigger or a step has nothing to undo, and a release would fire it again.
        elif mode == "hold" and control.kind not in ("trigger", "step"):
            self._holds.setdefault(source, []).append(
                (Action(each.to, travel.start), self._desk.owner(each.to))
            )
            self._fresh.add(source)
        self._desk.apply(Action(each.to, value))

    def _release(self, source: Source) -> None:
        self._down.discard(source)
        if source in self._shifts:
            self._flush()
            self._shifts.remove(source)
        # A stab shorter than a frame still shows for one.
        if source not in self._fresh:
            self._let_go(source)

    def _let_go(self, source: Source) -> None:
        for action, owner in self._holds.pop(source, ()):
            # A scene that has come on since was never held, and must not jump.
            if self._desk.owner(action.address) == owner:
                self._desk.apply(action)


def mode_of(each: MidiMap, control: Control) -> str:
    if each.relative or each.mode:
        return each.mode or "relative"
    if each.value is not None or control.kind in ("trigger", "step"):
        return "trigger"
    if control.kind == "switch":
        return "toggle"
    return "hold" if each.kind == "note" else "absolute"


def pressed_value(each: MidiMap, control: Control) -> Value:
    if each.value is not None:
        return each.value
    return control.default if control.kind == "step" else Travel(each, control).end


def is_on(each: MidiMap, control: Control, desk: Desk) -> bool:
    """Whether the control is as a press would leave it."""
    pressed = pressed_value(each, control)
    if isinstance(pressed, str):
        return pressed in control.choices and desk.value(each.to) == control.number(pressed)
    if each.velocity:
        return desk.value(each.to) != Travel(each, control).start
    return desk.value(each.to) == control.fit(pressed)
