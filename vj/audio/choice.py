"""Which device the user asked for, and what happens when it is not there."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from vj.model.problem import Problem, failure

Stream = TypeVar("Stream")


@dataclass(frozen=True)
class Choice:
    name: str = ""
    """Part of a device's name. Empty is the system's default."""
    required: bool = False
    """A name on the command line is. One saved in a config may be that of a device left at home."""
    refusal: str = ""
    """Why no device is to be tried at all."""

    def open(
        self, opener: Callable[[str], Stream], tell: Callable[[Problem], None], otherwise: str
    ) -> Stream | None:
        """`opener` raises LookupError for a device that is missing or busy, and OSError without PortAudio."""
        reasons = []
        for name in dict.fromkeys([self.name, ""]):
            try:
                if self.refusal:
                    raise LookupError(self.refusal)
                stream = opener(name)
            except (LookupError, OSError) as error:
                if self.required:
                    raise failure(str(error)) from None
                reasons.append(str(error))
            else:
                if reasons:
                    tell(Problem(f"{reasons[0]}; using the default", severity="warning"))
                return stream
        tell(Problem(f"{reasons[0]}; {otherwise}", severity="warning"))
        return None
