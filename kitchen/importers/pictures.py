"""Photos, opened within a limit and made as small as a model needs."""

import io
import warnings
from typing import TYPE_CHECKING

from kitchen.importers.limits import MOST_PIXELS, MOST_PIXELS_UNSCALED, check_size
from kitchen.value import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_MARKS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF8")
# By area and not by side, so that a long receipt stays legible.
_ENOUGH_PIXELS = 5_000_000
_LONGEST_JPEG_SIDE = 65_000


def is_picture(content: bytes) -> bool:
    return content.startswith(_MARKS) or (content.startswith(b"RIFF") and content[8:12] == b"WEBP")


def open_picture(content: bytes) -> "Image":
    """Upright, in RGB, and of about five megapixels at most."""
    from PIL import Image, ImageOps

    check_size(len(content))
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(content), formats=_FORMATS)
        width, height = opened.size
        # Only a JPEG can be scaled down while it is decoded.
        most = MOST_PIXELS if opened.format in ("JPEG", "MPO") else MOST_PIXELS_UNSCALED
        if width * height > most:
            raise Refusal("file.too_many_pixels", most=most // 10**6)
        scale = min(1, (_ENOUGH_PIXELS / (width * height)) ** 0.5, _LONGEST_JPEG_SIDE / max(width, height))
        opened.thumbnail((max(1, width * scale), max(1, height * scale)), reducing_gap=1)
        picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal("file.too_many_pixels", most=MOST_PIXELS // 10**6) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("file.bad_picture") from None
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def as_jpeg(picture: "Image") -> bytes:
    """Without the original's metadata, which tells where the home is."""
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=85, exif=b"")
    return saved.getvalue()
