"""What vj has said, kept for the console."""

import logging
from collections import deque
from typing import NamedTuple

from vj.model.problem import log

MOST = 200


class Message(NamedTuple):
    time: float
    """On the wall clock."""
    level: int
    text: str


class Messages(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.said: deque[Message] = deque(maxlen=MOST)
        self.unread_faults = 0
        log.addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        self.said.append(Message(record.created, record.levelno, record.getMessage().removeprefix("vj: ")))
        self.unread_faults += record.levelno >= logging.WARNING
