"""The JSON in the comment that opens an ISF file, as loosely as other hosts read it."""

import re
from pathlib import Path

from vj.glsl.fields import Fields, parsed, record
from vj.glsl.text import blank, uncommented
from vj.model.problem import failure

_COMMENT = re.compile(r"//[^\n]*|/\*(.*?)(?:\*/|\Z)", re.DOTALL)
_KEY = re.compile(r'"(?:ISFVSN|INPUTS|PASSES|CATEGORIES)"\s*:')
_START = re.compile(r"""\s*(?:["'}]|//|[A-Z_]+\s*:|\Z)""")
_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*)
      | (?P<string>"(?:[^"\\]|\\.)*+"?)
      | (?P<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)f?
      | (?P<word>\w+) | (?P<space>\s+) | .""",
    re.VERBOSE | re.DOTALL,
)


def find(text: str, path: Path) -> Fields | None:
    """None if the file has no header. Raises Failure if it is broken."""
    first_code = len(text) - len(uncommented(text).lstrip()) if "/*" in text else 0
    for comment in _COMMENT.finditer(text):
        before, brace, after = (comment[1] or "").partition("{")
        opens_file = comment.start() < first_code and not before.strip("* \t\n")
        if brace and ((opens_file and _START.match(after)) or _KEY.search(after)):
            line = text.count("\n", 0, comment.start(1) + len(before)) + 1
            if not comment[0].endswith("*/"):
                raise failure("the ISF header has no closing */", path, line)
            return record(parsed(_mended(brace + after), "the ISF header", path, line))
    return None


def _mended(text: str) -> str:
    """Without comments, commas too many or too few, loose numbers, or what follows the last brace."""
    pieces: list[str] = []
    depth, after_value = 0, False
    for token in _TOKEN.finditer(text):
        piece = token[0]
        if token["comment"] or token["space"] or piece == ",":
            pieces.append(blank(piece))
            continue
        if token["number"]:
            piece = repr(min(max(float(token["number"]), -1e300), 1e300))
        elif token["string"]:
            piece = re.sub(r'(\\(?:["\\/bfnrt]|u[\da-fA-F]{4}))|\\', lambda escape: escape[1] or "/", piece)
        elif piece.lower() in ("true", "false"):
            piece = piece.lower()
        pieces.append("," * (after_value and piece not in "}]:") + piece)
        after_value = piece not in "{[:"
        depth += (piece in "{[") - (piece in "}]")
        if not depth:
            break
    return "".join(pieces)
