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
lazy from vj.control.learning import Learner
lazy from vj.files import learned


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
        say_table([learned.described(table)], "Learned: ")
    else:
        say(str(learned.learned_path()))
        say_table(
            [learned.described(table) for table in learned.learned_tables()] or [["nothing learned"]], "  "
        )


def _number_or_name(text: str) -> float | str:
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    return text


def _listen(table: dict[str, Any]) -> dict[str, Any]:
    learner = Learner()
    with contextlib.closing(midi_events()) as polls:
        while not (gesture := learner.gesture(time.perf_counter())):
            for event in next(polls):
                learner.hear(event.port, event.data, time.perf_counter())
    return gesture.map_to(table)
