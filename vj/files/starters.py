"""What `vj new` writes for a shader and for a scene."""

from pathlib import Path

import tomlkit

from vj.files.document import FORMAT
from vj.files.places import BUNDLE, SHADER
from vj.files.reading import Reading
from vj.files.scene import load_scene
from vj.files.show import written_name
from vj.model.problem import failure


def shader_starter() -> str:
    return Reading().read(BUNDLE / "shaders" / "starter.frag")


def scene_starter(path: Path, shader: str | None) -> str:
    """For the shader that is named, or else the one with the scene's own name, or else the quasicrystal."""
    folder = path.absolute().parent
    try:
        found = SHADER.find(shader, Path.cwd()) if shader else SHADER.find(path.stem, folder)
    except ValueError as error:
        if shader:
            raise failure(str(error)) from None
        found = SHADER.find("quasicrystal", folder)
    scene = load_scene(found, Reading())
    head = {
        "format": FORMAT,
        "shader": written_name(SHADER, found, folder),
        "knobs": list(scene.knobs),
        "tags": [],
    }
    lines = [
        tomlkit.dumps(head) + "energy = 0.5  # the autopilot puts 0 in breakdowns, and 1 on drops",
        "\n[params]",
        '# To move one with the music: name = { value = 3, by = "bass", amount = 2 }',
    ]
    for key, control in scene.controls.items():
        choices = ", ".join(control.choices) or f"{control.low:g} to {control.high:g}"
        default = (
            control.choices[int(control.default)] if control.choices else float(f"{control.default:.4g}")
        )
        lines.append(f"{tomlkit.dumps({key: default}).strip()}  # {choices}")
    return "\n".join(lines) + "\n"
