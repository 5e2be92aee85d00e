"""Scene files, and the shaders, pictures and clips that stand in for them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from vj.files.document import Document, ShaderName, Table
from vj.files.places import BUNDLE, MEDIA_SUFFIXES
from vj.files.reading import Reading
from vj.files.settings import unknown_param
from vj.files.stages import MOST_EFFECTS, EffectTable, Rack
from vj.model.address import KNOBS
from vj.model.media import Card
from vj.model.problem import failure
from vj.model.scene import MANUAL_TAG, Scene
from vj.model.shader import ShaderSpec

MEDIA_SHADER = BUNDLE / "shaders" / "media.frag"
FLAG_EFFECTS = Path("--effect")
"""Stands for the file that those effects do not have."""


class SceneFile(Table):
    shader: ShaderName | None = None
    media: Any = None
    effects: list[EffectTable] = Field([], max_length=MOST_EFFECTS)
    knobs: list[str] | None = Field(None, max_length=KNOBS)
    tags: list[str] = []
    energy: float = Field(0.5, ge=0, le=1)
    memory: float | None = Field(None, ge=0, le=3600)
    alpha: bool | None = None
    params: dict[str, Any] = {}

    @model_validator(mode="after")
    def _one_picture(self) -> Self:
        if (self.shader is None) == (self.media is None):
            raise ValueError("a scene needs either a shader or media")
        return self


class MasterFile(Table):
    effects: list[EffectTable] = Field([], max_length=MOST_EFFECTS)
    memory: float | None = Field(None, ge=0, le=3600)


def load_scene(path: Path, reading: Reading) -> Scene:
    if path.suffix.lower() == ".toml" or reading.draft is not None:
        document = Document.read(path, reading)
        file = document.check(SceneFile)
    else:
        document = Document(path, "", {})
        is_media = path.suffix.lower() in MEDIA_SUFFIXES
        file = SceneFile.model_construct(**{"media": str(path.absolute())} if is_media else {"shader": path})
    rack = Rack(document, reading)
    if file.shader:
        rack.add(file.shader, file.params)
    else:
        rack.add(MEDIA_SHADER, {**file.params, "media": file.media})
    rack.add_effects(file.effects)
    for index, knob in enumerate(file.knobs or ()):
        if knob not in rack.controls:
            hint = f"a knob turns one component, such as '{knob}/x'" if f"{knob}/x" in rack.controls else None
            raise document.fault(("knobs", index), hint or str(unknown_param(knob, rack.controls)))
    knobs = _first_knobs(rack) if file.knobs is None else tuple(file.knobs)
    # The autopilot must not put a test card on the wall.
    on_a_card = any(
        name in ("source", "incoming") and isinstance(media, Card)
        for name, media in rack.stages[0].images.items()
    )
    tags = (*file.tags, *[MANUAL_TAG] * on_a_card)
    alpha = True if file.alpha is None and not file.shader else file.alpha
    return Scene(
        path,
        tuple(rack.stages),
        rack.controls,
        rack.modulations,
        knobs,
        tags,
        file.energy,
        file.memory,
        alpha,
    )


def master_of(document: Document, file: MasterFile, reading: Reading) -> Scene:
    rack = Rack(document, reading)
    rack.add_effects(file.effects)
    return Scene(document.path, tuple(rack.stages), rack.controls, rack.modulations, memory=file.memory)


def load_flag_effects(names: Sequence[str], reading: Reading) -> Scene:
    """What `--effect` names."""
    document = Document(FLAG_EFFECTS, "", {"effects": list(dict.fromkeys(names))})
    return master_of(document, document.check(MasterFile), reading)


def load_transition(path: Path, reading: Reading) -> ShaderSpec:
    shader = reading.shader(path)
    if not shader.is_transition:
        raise failure("this is no transition: it does not read an incoming picture", path)
    return shader


def _first_knobs(rack: Rack) -> tuple[str, ...]:
    """The shader's numbers in the order of its text, then each effect's mix, then vectors' components."""
    keys = [
        key for key, control in rack.controls.items() if control.kind != "trigger" and "/param/" not in key
    ]
    return tuple(sorted(keys, key=lambda key: ("/" in key, not key.endswith("/mix")))[:KNOBS])
