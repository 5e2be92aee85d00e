"""What the command line asks to have loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from vj.files.places import SCENE, scenes_in
from vj.model.problem import failure


@dataclass(frozen=True)
class Request:
    entries: Sequence[Path] = ()
    """Tracks and shows."""
    scenes: Sequence[str] = ()
    settings: Sequence[str] = ()
    effects: Sequence[str] = ()
    take: Path | None = None

    def chosen(self) -> dict[Path, bool]:
        """The pool that `--scene` gives. True for a scene that is named, and False for one in a folder."""
        chosen: dict[Path, bool] = {}
        for name in self.scenes:
            try:
                chosen[SCENE.find(name, Path.cwd())] = True
            except ValueError as error:
                if not (within := scenes_in(Path(name).absolute()) if name and Path(name).is_dir() else []):
                    hint = "" if str(error).endswith("?") else "; `vj scenes` lists them"
                    raise failure(f"{error}{hint}") from None
                chosen |= {path: chosen.get(path, False) for path in within}
        return chosen
