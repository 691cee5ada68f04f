"""Making a picture fit to keep: upright, of a modest size, and with nothing but its pixels."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps
from tarry.rules import limits
from tarry.rules.refusal import Refusal

LONGEST_SIDE = 1_600
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
_HEIC = (b"ftypheic", b"ftypheix", b"ftypmif1")


def prepared(source: bytes | Path) -> bytes:
    """A JPEG; or a PNG, for one that is partly transparent or has few colours, as a map may."""
    data = source if isinstance(source, bytes) else _read(source)
    limits.at_most(len(data), limits.PICTURE_BYTES, "bytes in a picture")
    try:
        with warnings.catch_warnings(action="ignore"):
            return _redrawn(Image.open(io.BytesIO(data), formats=_FORMATS))
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):  # AVIF's raises the last
        heic = "It is HEIC, as an iPhone saves: share it as a JPEG." * (data[4:12] in _HEIC)
        message = "That is not a whole picture in JPEG, PNG, WebP, AVIF or GIF."
        raise Refusal("not_a_picture", message, heic) from None


def _read(path: Path) -> bytes:
    if not path.is_file():
        raise Refusal("file", f"There is no file at {path}.")
    try:
        limits.at_most(path.stat().st_size, limits.PICTURE_BYTES, "bytes in a picture")
        return path.read_bytes()
    except OSError as error:
        raise Refusal("file", f"Cannot read {path}: {error.strerror}.") from None


def _too_many_pixels() -> Refusal:
    return Refusal("limit", f"That is over the limit of {limits.PIXELS:,} pixels in a picture.")


def _redrawn(picture: Image.Image) -> bytes:
    if picture.width * picture.height > limits.PIXELS:  # known from its header alone
        raise _too_many_pixels()
    picture.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
    upright, clear = ImageOps.exif_transpose(picture), picture.has_transparency_data
    if upright.mode.startswith("I"):  # 16 bits of grey, which would be clipped to white
        upright = upright.point(lambda value: value / 256)
    shown = upright.convert("RGBA" if clear else "RGB")
    drawn = picture.format in ("PNG", "GIF") and shown.getcolors(256) is not None
    clear = clear and shown.getchannel("A").getextrema() != (255, 255)
    shown.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    bare = shown.convert("RGBA" if clear else "RGB")
    bare.info = {}
    bare.save(out := io.BytesIO(), "PNG" if clear or drawn else "JPEG", quality=82)
    return out.getvalue()
