"""`vj learn`."""

import contextlib
import enum
import math
import time
from typing import Annotated, Any

import typer

from vj.cli.devices import midi_events
from vj.cli.terminal import say, say_table
from vj.model.problem import failure


class Relative(enum.StrEnum):
    TWOS = "twos"
    OFFSET = "offset"
    SIGNED = "signed"


def learn(
    address: Annotated[str | None, typer.Argument(metavar="ADDRESS", show_default=False)] = None,
    value: Annotated[
        str | None, typer.Option(metavar="V", help="What a press sends, such as a scene.")
    ] = None,
    relative: Annotated[Relative | None, typer.Option(help="It is an encoder that counts so.")] = None,
    forget: Annotated[
        bool, typer.Option("--forget", help="Remove the maps to ADDRESS, or to `all`.")
    ] = False,
) -> None:
    """Map the next knob or button that moves to an address. With no address, list what was learned."""
    from vj.files import learned

    if forget:
        if not address:
            raise typer.BadParameter("--forget needs an address, or `all`")
        if not (count := learned.forget(None if address == "all" else address)):
            raise failure(f"nothing was learned for '{address}'; `vj learn` lists what was")
        say(f"Forgot {count} map{'s' * (count != 1)}.")
    elif address:
        table: dict[str, Any] = {"to": address}
        table |= {} if value is None else {"value": _number_or_name(value)}
        table |= {"relative": relative.value} if relative else {}
        learned.learned_tables()
        learned.check_table(table | {"cc": 0})
        say(f"Move a knob or press a button for {address}. Ctrl+C gives up.")
        table = _listen(table)
        learned.check_table(table)
        learned.remember(table)
        say_table([_row(table)], "Learned: ")
    else:
        say(str(learned.learned_path()))
        say_table([_row(table) for table in learned.learned_tables()] or [["nothing learned"]], "  ")


def _number_or_name(text: str) -> float | str:
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    return text


def _listen(table: dict[str, Any]) -> dict[str, Any]:
    from vj.control.learning import Learner
    from vj.model.midi import plain

    learner = Learner()
    with contextlib.closing(midi_events()) as polls:
        while not (gesture := learner.gesture(time.perf_counter())):
            for event in next(polls):
                learner.hear(event.port, event.data, time.perf_counter())
    kind, channel, number = gesture.source
    found = {"device": plain(gesture.port), "channel": channel, kind: True if kind == "bend" else number}
    is_absolute = gesture.is_knob and table.keys() == {"to"}
    return found | table | ({"mode": "absolute", "pickup": True} if is_absolute else {})


def _row(table: dict[str, Any]) -> list[str]:
    source = " ".join(f"{key} {table[key]}" for key in ("channel", "cc", "note") if key in table)
    sends = f" = {table['value']}" if "value" in table else ""
    return [f"{table.get('to')}{sends}", str(table.get("device", "")), source + " bend" * ("bend" in table)]
