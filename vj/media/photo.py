"""A picture file."""

import warnings

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vj.model.media import Photo, Pixels
from vj.model.problem import failure

LONGEST_SIDE = 4096
"""A larger picture is scaled down to this."""


def photo(media: Photo) -> Pixels:
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(media.path) as file,
        ):
            image = ImageOps.exif_transpose(file)
    except UnidentifiedImageError:
        raise failure("this is not a picture that vj can read", media.path) from None
    except Image.DecompressionBombWarning, Image.DecompressionBombError:
        raise failure(f"it has more than the limit of {Image.MAX_IMAGE_PIXELS} pixels", media.path) from None
    except (OSError, SyntaxError, ValueError) as error:
        raise failure(f"cannot read it: {getattr(error, 'strerror', None) or error}", media.path) from None
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey, and not scale it.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return pixels_of(image, media.upside_down)


def pixels_of(image: Image.Image, upside_down: bool = False) -> Pixels:
    upright = image if upside_down else image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    return Pixels(image.size, "rgba", upright.tobytes())
