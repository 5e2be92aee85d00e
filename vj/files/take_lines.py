"""A take's events, spelt as the lines that `take` reads back."""

import json
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain
from math import isnan
from pathlib import Path
from typing import Any

from vj.files.document import FORMAT
from vj.files.places import SCENE, TRANSITION, written_name, written_track
from vj.files.setups import written_flags
from vj.model.show import Cue
from vj.model.take import Dial, End, Event, Fade, Flight, Launch, Move, On, Regrid, Rewind, Setup, Take


class Spelling:
    """The lines of a take that is kept in this folder."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._scene = cache(lambda path: written_name(SCENE, path, folder))
        self._transition = cache(lambda path: written_name(TRANSITION, path, folder))
        self._dial = cache(self._keys_of)

    def take(self, take: Take) -> Iterator[str]:
        """Lane by lane, since each is read back into order."""
        yield spelt(self._setup(take.setup))
        for number, each in enumerate(take.passes):
            if number:
                yield spelt({"at": 0, "mark": "overdub"})
            yield from map(self.event, chain[Event](each.grids, each.flights, *each.launches.values()))
            for dial, moves in each.moves.items():
                yield from map(partial(_move, self._dial(dial)), *moves.columns, strict=True)
            if each.end:
                yield self.event(End(each.end))

    def event(self, event: Event) -> str:
        line: dict[str, Any] = {"at": _place(event.at)}
        match event:
            case Move(at, dial, value, start, phase):
                return _move(self._dial(dial), at, value, start, phase)
            case Launch(_, layer, is_free, on, fade, handover):
                line |= {"to": f"layer/{layer}/scene", "value": None if is_free else ""}
                line |= self._on(on, "value") if on else {}
                line |= {"fade": self._fade(fade)} if fade else {}
                line |= {"handover": self._on(handover, "scene")} if handover else {}
            case Regrid(_, grid):
                line["grid"] = {"beats": grid.beats, "downbeats": grid.downbeats} if grid.has_beat else None
            case Flight(_, cues):
                line["autopilot"] = list(map(self._cue, cues))
            case _:
                line["mark"] = "rewind" if isinstance(event, Rewind) else "end"
        return spelt(line)

    def _keys_of(self, dial: Dial) -> str:
        scene = {"scene": self._scene(dial.scene)} if dial.scene else {}
        return json.dumps({"to": dial.address, **scene}, ensure_ascii=False)[1:-1]

    def _setup(self, setup: Setup) -> dict[str, Any]:
        track, show = (path and written_track(path, self._folder) for path in (setup.track, setup.show))
        flags = written_flags(setup, self._folder)
        line: dict[str, Any] = {"format": FORMAT, "track": track, "sound": setup.sound, "show": show}
        line |= {"scenes": flags.scenes, "effects": flags.effects, "set": flags.settings}
        return {key: value for key, value in line.items() if value}

    def _on(self, on: On, key: str) -> dict[str, Any]:
        return {key: self._scene(on.scene), "since": _place(on.since)}

    def _fade(self, fade: Fade) -> dict[str, Any]:
        table = {"name": self._transition(fade.shader), "start": round(fade.start, 6)}
        table["seconds"] = _short(fade.seconds)
        if isinstance(fade.outgoing, On):
            return table | self._on(fade.outgoing, "scene")
        return table if fade.outgoing is None else table | {"still": _place(fade.outgoing)}

    def _cue(self, cue: Cue) -> dict[str, Any]:
        table = {"at": round(max(cue.at.value, 0), 9), "scene": self._scene(cue.scene)}
        if fade := cue.transition:
            table |= {"transition": self._transition(fade.shader), "seconds": _short(fade.length)}
        return table


def spelt(table: dict[str, Any]) -> str:
    return json.dumps(table, ensure_ascii=False) + "\n"


def _move(keys: str, at: float, value: float, start: float, phase: float) -> str:
    """Spelt by hand, which is several times quicker. An overdub starts by writing up to millions of them."""
    text = "null" if isnan(value) else f"{value:.10g}"
    if not isnan(start):
        text += f', "start": {start:.10g}'
    if not isnan(phase):
        text += f', "phase": {phase:.10g}'
    return f'{{"at": {max(0, at):.6f}, {keys}, "value": {text}}}\n'


def _place(position: float) -> float:
    """A take's reader refuses a place before the track."""
    return round(max(position, 0.0), 6)


def _short(number: float) -> float:
    return float(f"{number:.10g}")
