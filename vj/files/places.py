"""Where things are kept, and how a name becomes a file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from vj.model.problem import suggestion

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLE = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
SHADER_SUFFIXES = (".frag", ".glsl", ".fs")
SHOW_SUFFIX = ".show.toml"
DEMO_SHOW = BUNDLE / "scenes" / f"demo{SHOW_SUFFIX}"


def user_folder() -> Path:
    """Holds the user's config.toml, scenes/ and shaders/."""
    return platformdirs.user_config_path("vj", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("vj", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("vj", appauthor=False)


def relative_to(folder: Path, written: str) -> Path:
    """A path from a user's file, which may have been written on Windows."""
    return Path(os.path.abspath(folder / os.path.expanduser(written.replace("\\", "/"))))  # noqa: PTH100, PTH111


@dataclass(frozen=True)
class Kind:
    noun: str
    subfolders: tuple[str, ...]
    suffixes: tuple[str, ...]

    def find(self, name: str, beside: Path) -> Path:
        """Looks in the folder `beside`, then the user's folder, then the bundle. Raises ValueError."""
        for root in (beside, user_folder(), BUNDLE):
            for suffix in ("", *self.suffixes):
                for subfolder in ("", *self.subfolders):
                    path = relative_to(root / subfolder, name + suffix)
                    if self._admits(path) and os.path.isfile(path):  # noqa: PTH113 (it takes any name)
                        return path
        known = [path.stem for root in (beside, user_folder(), BUNDLE) for path in self.within(root)]
        raise ValueError(f"no {self.noun} '{name}'{suggestion(Path(name).stem, set(known) - {name})}")

    def within(self, root: Path) -> Iterator[Path]:
        for subfolder in ("", *self.subfolders):
            yield from sorted(path for path in (root / subfolder).glob("[!.]*") if self._admits(path))

    def _admits(self, path: Path) -> bool:
        name = path.name.lower()
        return name.endswith(self.suffixes) and not name.endswith(SHOW_SUFFIX) and name != "config.toml"


SHADER = Kind("shader", ("shaders", "shaders/generators"), SHADER_SUFFIXES)
SCENE = Kind("scene", ("scenes", *SHADER.subfolders), (".toml", *SHADER_SUFFIXES))
TRANSITION = Kind("transition", ("shaders/transitions",), SHADER_SUFFIXES)
INCLUDE = Kind("include", ("shaders", "shaders/lib"), (*SHADER_SUFFIXES, ".h", ".inc"))


def stock_scenes() -> tuple[Path, ...]:
    """The user's scenes and the bundled ones, by name. The user's hides a bundled one of the same name."""
    folder = Kind("scene", (), SCENE.suffixes)
    names = {path.stem for root in (user_folder(), BUNDLE) for path in folder.within(root / "scenes")}
    return tuple(SCENE.find(name, user_folder() / "scenes") for name in sorted(names))
