"""What `vj new` writes for a shader, a scene and a show."""

from collections.abc import Iterable
from pathlib import Path

import tomlkit

from vj.files.document import FORMAT
from vj.files.edits.cues import write_transition
from vj.files.edits.rack import as_written
from vj.files.grid import pinned_table
from vj.files.places import BUNDLE, SCENE, SHADER, written_name, written_track
from vj.files.reading import Reading
from vj.files.scene import load_scene
from vj.model.problem import failure
from vj.model.show import Show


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
        choices = "true, false" if control.kind == "switch" else choices
        default = (
            control.choices[int(control.default)] if control.choices else as_written(control, control.default)
        )
        lines.append(f"{tomlkit.dumps({key: default}).strip()}  # {choices}")
    return "\n".join(lines) + "\n"


def show_starter(show: Show, folder: Path, remarks: Iterable[str]) -> str:
    """The file for a show of scene cues that is to be saved in `folder`, with a remark on each cue."""
    document = tomlkit.document()
    document["format"] = FORMAT
    if show.track:
        document["track"] = written_track(show.track, folder)
    if show.grid:
        document["grid"] = pinned_table(show.grid)
    cues = tomlkit.aot()
    for cue, remark in zip(show.cues, remarks, strict=True):
        table = tomlkit.table()
        table["at"] = tomlkit.item(str(cue.at)).comment(remark)
        if cue.scene:
            table["scene"] = written_name(SCENE, cue.scene, folder)
        write_transition(table, cue.transition, folder)
        cues.append(table)
    document["cue"] = cues
    return tomlkit.dumps(document)
