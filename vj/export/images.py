"""Saving a picture."""

from pathlib import Path

from PIL import Image

from vj.files.saving import refuse_to_overwrite, replacing
from vj.model.problem import failure

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def check_destination(path: Path, force: bool) -> None:
    """Before the work, so that none is wasted."""
    if path.suffix.lower() not in FORMATS:
        raise failure(f"a picture's name ends in {', '.join(FORMATS)}", path)
    refuse_to_overwrite(path, force)


def save_image(image: Image.Image, path: Path) -> None:
    with replacing(path) as file:
        image.save(file, FORMATS[path.suffix.lower()], compress_level=2, quality=92)
