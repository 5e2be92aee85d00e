"""Where things are kept, and how a name becomes a file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import platformdirs

from vj.model.problem import suggestion
from vj.model.show import DEMO_TRACK

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLE = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
SHADER_SUFFIXES = (".frag", ".glsl", ".fs", ".fsh", ".json")
PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".tga", ".avif")
MEDIA_SUFFIXES = (*PHOTO_SUFFIXES, ".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".gif")
SHOW_SUFFIX = ".show.toml"
_CONFIGS = ("config.toml", "venue.toml")
DEMO_SHOW = BUNDLE / "scenes" / f"demo{SHOW_SUFFIX}"


def files_under(folder: Path) -> Iterator[Path]:
    """Without the hidden ones, such as macOS leaves beside each file on a stick."""
    for path in folder.rglob("[!.]*"):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts) and path.is_file():
            yield path


def user_folder() -> Path:
    """Holds the user's config.toml, scenes/ and shaders/."""
    return platformdirs.user_config_path("vj", appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path("vj", appauthor=False)


def data_folder() -> Path:
    return platformdirs.user_data_path("vj", appauthor=False)


def log_path() -> Path:
    return platformdirs.user_log_path("vj", appauthor=False) / "vj.log"


def unsaved_folder() -> Path:
    """Holds a copy of each scene and show that was changed in the console and not saved."""
    return data_folder() / "unsaved"


def relative_to(folder: Path, written: str) -> Path:
    """A path from a user's file, which may have been written on Windows."""
    return Path(_joined(str(folder), written))


def _joined(folder: str, written: str) -> str:
    return os.path.abspath(os.path.join(folder, os.path.expanduser(written.replace("\\", "/"))))  # noqa: PTH100, PTH111, PTH118


def written_path(path: Path, folder: Path) -> str:
    """What `relative_to` reads back."""
    same_drive = path.absolute().drive == folder.absolute().drive
    return Path(os.path.relpath(path, folder) if same_drive else path).as_posix()


def track_named(folder: Path, written: str) -> Path:
    return DEMO_TRACK if written == str(DEMO_TRACK) else relative_to(folder, written)


def written_track(track: Path, folder: Path) -> str:
    """What `track_named` reads back."""
    return str(track) if track == DEMO_TRACK else written_path(track, folder)


@dataclass(frozen=True)
class Kind:
    noun: str
    subfolders: tuple[str, ...]
    suffixes: tuple[str, ...]

    def find(self, name: str, beside: Path) -> Path:
        """Looks in the folder `beside`, then the user's folder, then the bundle. Raises ValueError."""
        # A stray thumper.png is no reason to lose the scene thumper.
        unspoken = (name + suffix for suffix in self.suffixes if suffix not in MEDIA_SUFFIXES)
        files = [name] if name.lower().endswith(self.suffixes) else list(unspoken)
        for root in (beside, user_folder(), BUNDLE):
            for file, subfolder in product(files, ("", *self.subfolders)):
                # Most are not there, and strings find that out in a fraction of the time that paths take.
                if os.path.isfile(found := _joined(f"{root}/{subfolder}", file)) and self.admits(Path(found)):  # noqa: PTH113
                    return Path(found)
        if self is SCENE and (own := [path for path in stock_scenes() if path.stem == name]):
            return own[0]
        known = [path for root in (beside, user_folder(), BUNDLE) for path in self.within(root)]
        for path in known:
            # Such as NAME.FRAG, on a disk that tells the cases apart.
            if path.stem + path.suffix.lower() in files and path.is_file():
                return relative_to(path.parent, path.name)
        others = {path.stem for path in known} - {name}
        raise ValueError(f"no {self.noun} '{name}'{suggestion(Path(name).stem, others)}")

    def within(self, root: Path) -> Iterator[Path]:
        for subfolder in ("", *self.subfolders):
            yield from sorted(path for path in (root / subfolder).glob("[!.]*") if self.admits(path))

    def admits(self, path: Path) -> bool:
        name = path.name.lower()
        return name.endswith(self.suffixes) and not name.endswith(SHOW_SUFFIX) and name not in _CONFIGS


SHADER = Kind("shader", ("shaders", "shaders/generators"), SHADER_SUFFIXES)
SCENE = Kind("scene", ("scenes", *SHADER.subfolders), (".toml", *SHADER_SUFFIXES, *MEDIA_SUFFIXES))
EFFECT = Kind("effect", ("shaders/effects", "shaders"), SHADER_SUFFIXES)
MEDIA = Kind("picture or clip", ("media",), MEDIA_SUFFIXES)
TRANSITION = Kind("transition", ("shaders/transitions", "shaders"), SHADER_SUFFIXES)
INCLUDE = Kind("include", ("shaders", "shaders/lib"), (*SHADER_SUFFIXES, ".h", ".inc"))


def written_name(kind: Kind, path: Path, folder: Path) -> str:
    """The bare name, where that leads to the same file."""
    try:
        return path.stem if kind.find(path.stem, folder) == path else written_path(path, folder)
    except ValueError:
        return written_path(path, folder)


def scenes_in(folder: Path) -> list[Path]:
    """A shader or a picture with a scene file of the same name beside it belongs to that scene."""
    found = sorted(Kind("scene", (), SCENE.suffixes).within(folder), key=lambda path: -_rank(path))
    return sorted({path.stem: path for path in found}.values())


def stock_scenes() -> tuple[Path, ...]:
    """The bundled scenes by name, then the user's. The user's replaces a bundled one of the same name."""
    return tuple(
        {path.stem: path for root in (BUNDLE, user_folder()) for path in scenes_in(root / "scenes")}.values()
    )


def stock_effects() -> list[Path]:
    return _stock("shaders/effects")


def stock_transitions() -> list[Path]:
    return _stock("shaders/transitions")


def _stock(subfolder: str) -> list[Path]:
    """The bundled shaders there and the user's, by name."""
    kind = Kind("shader", (), SHADER_SUFFIXES)
    found = {path.stem: path for root in (BUNDLE, user_folder()) for path in kind.within(root / subfolder)}
    return [found[name] for name in sorted(found)]


def _rank(path: Path) -> int:
    return SCENE.suffixes.index(path.suffix.lower())
