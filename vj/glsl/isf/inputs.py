"""ISF's inputs that are numbers, as controls."""

from dataclasses import dataclass

from vj.glsl.fields import Fields, is_set, numbers, string
from vj.glsl.isf.sizes import Variable
from vj.glsl.names import safe
from vj.glsl.params import keys, span
from vj.model.control import Control
from vj.model.values import USUAL_PICTURE

_LARGEST_INT = 2**31 - 1


@dataclass(frozen=True)
class Knob:
    name: str
    uniform: str
    declaration: str
    controls: dict[str, Control]
    values: tuple[int, ...] = ()

    @property
    def variable(self) -> Variable:
        return Variable(self.name, self.uniform, next(iter(self.controls.values())).default, self.values)


def knob(name: str, kind: str, fields: Fields) -> Knob | None:
    """None for a type that is no number."""
    about = string(fields.get("label"))
    match kind:
        case "event":
            return _uniform(name, "bool", [Control("trigger", about=about)])
        case "bool":
            return _uniform(
                name, "bool", [Control("switch", 0, 1, float(is_set(fields.get("default"))), about=about)]
            )
        case "long" | "int" if values := numbers(fields.get("values")):
            return _menu(name, tuple(map(_whole, values)), fields)
        case "long" | "int":
            low, high, default = map(_whole, _ranges(fields, [0])[0])
            return _uniform(name, "int", [Control("whole", low, max(high, low + 1), default, about=about)])
        case "float":
            return _uniform(name, "float", _sliders(fields, [0]))
        case "color":
            return _uniform(name, "vec4", _sliders(fields, [0, 0, 0, 1] if "default" in fields else [1] * 4))
        case "point2d":
            return _point(name, fields)
    return None


def _uniform(name: str, kind: str, controls: list[Control]) -> Knob:
    return Knob(
        name,
        safe(name),
        f"uniform {kind} {name};",
        dict(zip(keys(name, len(controls)), controls, strict=True)),
    )


def _whole(number: float) -> int:
    return round(min(max(number, -_LARGEST_INT), _LARGEST_INT))


def _menu(name: str, values: tuple[int, ...], fields: Fields) -> Knob:
    written = fields.get("labels")
    labels = [string(each) for each in written] if isinstance(written, list) else []
    choices: dict[str, None] = {}
    for index, value in enumerate(values):
        label = "".join(labels[index : index + 1]) or str(value)
        while label in choices:
            label += f" {index + 1}"
        choices[label] = None
    default = (numbers(fields.get("default")) or values)[0]
    index = min(range(len(values)), key=lambda each: abs(values[each] - default))
    last, uniform = len(values) - 1, f"{name}_vj_index"
    if not last:
        # A control needs two ends.
        values, last, choices = values * 2, 1, {}
    control = Control(
        "whole", 0, last, index, choices=tuple(choices), about=string(fields.get("label")), values=values
    )
    declaration = f"uniform int {uniform}; int {name} = int[]({', '.join(map(str, values))})[{uniform}];"
    return Knob(name, uniform, declaration, {name: control}, values)


def _point(name: str, fields: Fields) -> Knob:
    """With no range it is in pixels, and its knob a share of the picture unless the default is pixels."""
    default = numbers(fields.get("default"))
    if numbers(fields.get("max")):
        middle = [(low + high) / 2 for low, high, _ in _ranges(fields, [0, 0])]
        return _uniform(name, "vec2", _sliders(fields, middle))
    if any(abs(each) > 1 for each in default):
        return _uniform(name, "vec2", _sliders({**fields, "max": list(USUAL_PICTURE)}, [0, 0]))
    controls = dict(zip(keys(name, 2), _sliders(fields, [0.5, 0.5]), strict=True))
    uniform = f"{name}_vj_share"
    return Knob(
        name, uniform, f"uniform vec2 {uniform}; vec2 {name} = {uniform} * vj_picture_size;", controls
    )


def _sliders(fields: Fields, fallback: list[float]) -> list[Control]:
    return [Control("number", *each, about=string(fields.get("label"))) for each in _ranges(fields, fallback)]


def _ranges(fields: Fields, fallback: list[float]) -> list[tuple[float, float, float]]:
    """Low, high and default for each component. A range grows to hold the default that the author saw."""

    def component(key: str, index: int) -> list[float]:
        written = numbers(fields.get(key))
        return written if len(written) == 1 else written[index : index + 1]

    ranges = []
    for index, otherwise in enumerate(fallback):
        least, most, default = (component(key, index) for key in ("min", "max", "default"))
        usual = span([], least + most + default)
        ends = [*(least or usual[:1]), *(most or usual[1:]), *default]
        low, high = min(ends), max(ends)
        high = high if high > low else low + max(abs(low), 1)
        ranges.append((low, high, default[0] if default else min(max(otherwise, low), high)))
    return ranges
