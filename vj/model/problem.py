"""What is wrong with a user's input, and how they are told."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

log = logging.getLogger("vj")


@dataclass(frozen=True)
class Problem:
    message: str
    file: Path | None = None
    line: int | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place or 'vj'}: {self.severity}: {self.message}"

    def report(self) -> None:
        log.log(logging.ERROR if self.severity == "error" else logging.WARNING, "%s", self)


class Failure(Exception):
    """Input that cannot be used. Unlike any other exception, it is no bug in vj."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    def report(self) -> None:
        for problem in self.problems:
            problem.report()


def failure(message: str, file: Path | None = None, line: int | None = None) -> Failure:
    return Failure(Problem(message, file, line))


@contextmanager
def reporting() -> Iterator[None]:
    """A Failure from within is reported, and goes no further."""
    try:
        yield
    except Failure as error:
        error.report()


class blaming:
    """An exception from within gets this scene, effect or transition as its `part`, unless it has one."""

    def __init__(self, part: Path | None) -> None:
        self._part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Exception):
            vars(error)["part"] = part_of(error) or self._part


def part_of(error: Exception) -> Path | None:
    return vars(error).get("part")


def warn(message: str, file: Path | None = None) -> None:
    Problem(message, file, severity="warning").report()


def suggestion(typed: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, if any is near."""
    nearest = difflib.get_close_matches(typed.lower(), list(known), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
