"""Turns an uploaded picture into a small square one."""

from io import BytesIO
from typing import IO

from PIL import Image, ImageOps

from rules.refusal import invalid

SIDE = 256
MOST_PIXELS = 64_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
# A face is usually in the upper part of a tall picture.
CENTRE = (0.5, 0.25)
UNREADABLE = "That file is not a picture that can be read. Choose a JPEG, PNG, WebP, GIF or AVIF."
TOO_MANY_PIXELS = f"That picture has more than {MOST_PIXELS // 1_000_000} million pixels. Choose a smaller one."


def as_portrait(file: IO[bytes]) -> bytes:
    """A WebP that is drawn afresh, so it keeps nothing else of the file, such as where a photo was taken."""
    try:
        square = _square(file)
    except Image.DecompressionBombError:
        raise invalid(TOO_MANY_PIXELS, "portrait") from None
    except (OSError, ValueError, SyntaxError):
        raise invalid(UNREADABLE, "portrait") from None
    portrait = BytesIO()
    square.save(portrait, "WEBP", quality=85)
    return portrait.getvalue()


def is_a_portrait(picture: bytes) -> bool:
    """Whether `as_portrait` could have made this."""
    try:
        with Image.open(BytesIO(picture), formats=["WEBP"]) as image:
            return image.size == (SIDE, SIDE)
    except (OSError, Image.DecompressionBombError):
        return False


def _square(file: IO[bytes]) -> Image.Image:
    with Image.open(file, formats=FORMATS) as image:
        if image.width * image.height > MOST_PIXELS:
            raise invalid(TOO_MANY_PIXELS, "portrait")
        # A JPEG can be decoded at a fraction of its size, which is many times quicker.
        image.draft("RGB", (2 * SIDE, 2 * SIDE))
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    return ImageOps.fit(upright, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=CENTRE)
