"""A TOML file checked against a schema, with each fault traced to its line."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from vj.files.lines import Keys as Keys
from vj.files.lines import line_of
from vj.files.places import EFFECT, SCENE, SHADER, TRANSITION, Kind
from vj.files.reading import Reading
from vj.model.problem import Failure, failure, suggestion
from vj.model.show import Transition

FORMAT = 1


class Table(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        for key in data if isinstance(data, dict) else ():
            if key not in cls.model_fields:
                hint = suggestion(key, cls.model_fields) or f"; the keys are {', '.join(cls.model_fields)}"
                raise PydanticCustomError("unknown_key", "unknown key{hint}", {"key": key, "hint": hint})
        return data


def _finder(kind: Kind) -> Callable[[object, ValidationInfo], Path]:
    def find(name: object, info: ValidationInfo) -> Path:
        if not isinstance(name, str):
            raise ValueError(f"expected the name of a {kind.noun}, in quotes")
        return kind.find(name, folder_of(info))

    return find


def folder_of(info: ValidationInfo) -> Path:
    assert isinstance(info.context, Path)
    return info.context


SceneName = Annotated[Path, PlainValidator(_finder(SCENE))]
ShaderName = Annotated[Path, PlainValidator(_finder(SHADER))]
EffectName = Annotated[Path, PlainValidator(_finder(EFFECT))]
TransitionName = Annotated[Path, PlainValidator(_finder(TRANSITION))]


class TransitionTable(Table):
    """Written as a table, or as a name alone, which lasts a second. The name "cut" is none."""

    name: TransitionName | None = None
    beats: float | None = None
    seconds: float | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, data: object) -> object:
        data = {"name": data} if isinstance(data, str) else data
        if isinstance(data, dict):
            return {**data, "name": None} if data.get("name") == "cut" else {"name": "fade", **data}
        return data

    @model_validator(mode="after")
    def _one_length(self) -> Self:
        if self.beats is not None and self.seconds is not None:
            raise ValueError("give beats or seconds, not both")
        if (self.beats or self.seconds or 0) < 0:
            raise ValueError("a transition's length cannot be negative")
        return self

    def transition(self) -> Transition | None:
        length = next(length for length in (self.beats, self.seconds, 1.0) if length is not None)
        return Transition(self.name, length, self.beats is not None) if self.name and length else None


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: dict[str, Any]

    @classmethod
    def read(cls, path: Path, reading: Reading) -> Self:
        text = reading.read(path, "strict") if reading.draft is None else reading.draft
        try:
            document = cls(path, text, tomllib.loads(text))
        except (ValueError, RecursionError) as error:
            raise _not_toml(str(error), path, text) from None
        try:
            check_format(document.data.pop("format", FORMAT))
        except ValueError as error:
            raise document.fault(("format",), str(error)) from None
        return document

    def check[Schema: Table](self, schema: type[Schema], part: object = None, keys: Keys = ()) -> Schema:
        """The whole document, or the part that lies under these keys."""
        try:
            return schema.model_validate(part if keys else self.data, context=self.path.parent)
        except ValidationError as error:
            within, message = _explain(error.errors()[0])
            raise self.fault((*keys, *within), message) from None

    def fault(self, keys: Keys, message: str) -> Failure:
        name = ".".join(key for key in keys if isinstance(key, str))
        return failure(f"{name}: {message}" if name else message, self.path, line_of(self.text, keys))


def check_format(version: object) -> None:
    """Raises ValueError."""
    if version != FORMAT:
        hint = "write it as a number, with no quotes" if isinstance(version, str) else "update vj"
        raise ValueError(f"this vj reads format {FORMAT}, not {version!r}; {hint}")


def _not_toml(message: str, path: Path, text: str) -> Failure:
    place = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message)
    if not place:
        return failure(f"not valid TOML: {message}", path, text.rstrip().count("\n") + 1)
    line = text.split("\n")[int(place[2]) - 1]
    hint = ""
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        hint = "; use straight quotes"
    elif "\xa0" in line:
        hint = "; use plain spaces, not no-break ones"
    elif "\\" in line:
        hint = "; write a path with / or in 'single quotes'"
    return failure(
        f"not valid TOML: {place[1]} at column {place[3]} of `{line.strip()[:80]}`{hint}", path, int(place[2])
    )


def _explain(error: ErrorDetails) -> tuple[Keys, str]:
    keys, context = error["loc"], error.get("ctx", {})
    match error["type"]:
        case "unknown_key":
            return (*keys, context["key"]), error["msg"]
        case "value_error":
            return keys, str(context["error"])
        case "missing":
            return keys, "this key is missing"
        case "too_long" if context["max_length"] > 4:
            return keys, f"there are more than the limit of {context['max_length']}"
        case "model_type" | "dict_type":
            return keys, "expected a table"
        case "list_type" if isinstance(error["input"], dict):
            return keys, f"expected a list: write [[{'.'.join(map(str, keys))}]] with double brackets"
    return keys, f"{error['msg'].replace('Input should be', 'expected')}, not {error['input']!r:.60}"
