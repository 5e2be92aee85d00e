"""Which device the user asked for, and what happens when it is not there."""

import contextlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from vj.model.problem import Problem, failure

LOOK_AGAIN_S = 0.5


@dataclass(frozen=True)
class Choice:
    name: str = ""
    """Part of a device's name. Empty is the system's default."""
    required: bool = False
    """A name on the command line is. One saved in a config may be that of a device left at home."""
    was_there: bool = False
    """A device that was lost is waited for: the default may be the laptop's own microphone or speakers."""
    refusal: str = ""
    """Why no device is to be tried at all."""

    @property
    def _names(self) -> list[str]:
        """What may be opened, in order."""
        return list(dict.fromkeys([self.name, self.name if self.was_there else ""]))

    def wait_for_device(self, direction: Literal["input", "output"]) -> None:
        """Returns once a device opens: one that is listed may still be busy."""
        while True:
            time.sleep(LOOK_AGAIN_S)
            for name in () if self.refusal else self._names:
                with contextlib.suppress(LookupError, OSError):
                    from vj.audio.devices import find_device, look_again, open_stream

                    look_again()
                    open_stream(find_device(name, direction), direction, channels=1).close()
                    return

    def open[Stream](
        self, opener: Callable[[str], Stream], tell: Callable[[Problem], None], otherwise: str
    ) -> Stream | None:
        """`opener` raises LookupError for a device that is missing or busy, and OSError without PortAudio."""
        reasons = []
        for name in self._names:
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
