"""The lines that `--json` prints."""

import json
from collections.abc import Iterable
from pathlib import Path

from vj.model.problem import Problem


def print_json(path: Path, **facts: object) -> None:
    print(json.dumps({"path": str(path), **facts}), flush=True)


def print_verdict(path: Path, problems: Iterable[Problem]) -> None:
    listed = [
        {
            "severity": each.severity,
            "file": str(each.file or path),
            "line": each.line,
            "message": each.message,
        }
        for each in problems
    ]
    print_json(path, ok=all(each["severity"] != "error" for each in listed), problems=listed)
