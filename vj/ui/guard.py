"""Lets the show go on past a fault."""

import traceback
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec

from vj.model.problem import Failure, log, part_of

Arguments = ParamSpec("Arguments")


class Guard:
    def __init__(self, set_aside: Callable[[Path], None]) -> None:
        self._set_aside = set_aside
        self._told: set[str] = set()

    def __call__(
        self, step: Callable[Arguments, object], *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> bool:
        """Whether the step went well. Each fault is told once."""
        try:
            step(*arguments, **named)
        except Exception as error:
            fault = (
                str(error)
                if isinstance(error, Failure)
                else "".join(traceback.format_tb(error.__traceback__))
            )
            if fault not in self._told:
                self._told.add(fault)
                if isinstance(error, Failure):
                    error.report()
                else:
                    log.exception("vj: error: a bug in vj; the show goes on")
            if part := part_of(error):
                self._set_aside(part)
            return False
        return True
