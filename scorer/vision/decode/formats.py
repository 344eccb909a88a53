"""Decodes a picture file with Pillow, upright and no larger than is asked for."""

import io
import re
from contextlib import suppress

import numpy as np
from PIL import ExifTags, Image, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from scorer.common.errors import ScorerError
from scorer.common.files import RAW_ADVICE, refuse_documents
from scorer.common.messages import Message
from scorer.vision.backends.types import DecodedFile
from scorer.vision.decode import jpeg
from scorer.vision.decode.colour import in_srgb
from scorer.vision.decode.guards import decoding, our_size_limit
from scorer.vision.decode.limits import WORKING_BYTES_A_PIXEL, check_size, least_factor
from scorer.vision.reading import Pixels

# Pillow knows many more, but some of those start other programs.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "AVIF")
_RAW_START = re.compile(rb"II\*\0....CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|....ftypcrx ", re.DOTALL)
"""Canon's, Olympus's, Panasonic's and Fujifilm's. The others pass for a TIFF."""
_SIDEWAYS = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""


def decode(data: bytes) -> DecodedFile:
    """Open a picture. A JPEG is decoded later, at each size asked for, and the others now."""
    image = _open(data)
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        with decoding(image.size, WORKING_BYTES_A_PIXEL):
            image.load()
            _turn_upright(image)
            pixels = np.asarray(in_srgb(image, least_factor(image.size)))
        return DecodedFile(image.size, lambda factor: pixels)

    working_bytes = WORKING_BYTES_A_PIXEL if image.info.get("progressive") else 1
    with decoding(image.size, working_bytes):
        whole = jpeg.with_end_marker(data)

    def reduced(factor: int) -> Pixels:
        with decoding(image.size, working_bytes):
            return np.asarray(in_srgb(_turn_upright(jpeg.load_reduced(whole, factor))))

    return DecodedFile(_upright_size(image), reduced)


def _open(data: bytes) -> ImageFile.ImageFile:
    """Read the header, and refuse a file that is too large or is no picture."""
    canvas = _webp_canvas(data)
    check_size(*canvas)
    with decoding(canvas, WORKING_BYTES_A_PIXEL), our_size_limit():
        image = _identified(data)
    if _is_raw(data, image):
        raise ScorerError("unreadable", RAW_ADVICE)
    if image is None:
        refuse_documents(data)
        raise ScorerError(
            "unreadable",
            Message(
                "This is not a picture in JPEG, HEIC, AVIF, WebP, PNG, TIFF, BMP or GIF. "
                "A typed kingdom needs a name that ends in .txt, .csv or .tsv."
            ),
        )
    check_size(*image.size)
    return image


def _is_raw(data: bytes, image: Image.Image | None) -> bool:
    """Pillow would read only the thumbnail that such a file has as its first page."""
    tags = getattr(image, "tag_v2", {})
    is_thumbnail = tags.get(ExifTags.Base.NewSubfileType) == 1
    return is_thumbnail or ExifTags.Base.DNGVersion in tags or bool(_RAW_START.match(data))


def _identified(data: bytes) -> ImageFile.ImageFile | None:
    try:
        return Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        import pillow_heif  # Slow to import, so it waits until a file needs it.

        return (
            pillow_heif.HeifImageFile(io.BytesIO(data)) if pillow_heif.is_supported(data) else None
        )


def _webp_canvas(data: bytes) -> tuple[int, int]:
    """A WebP's size from its header, as its decoder takes the memory before it tells the size."""

    def bits(start: int, count: int) -> int:
        return int.from_bytes(data[20:30], "little") >> start & (1 << count) - 1

    return {
        b"WEBPVP8 ": (bits(48, 14), bits(64, 14)),
        b"WEBPVP8L": (bits(8, 14) + 1, bits(22, 14) + 1),
        b"WEBPVP8X": (bits(32, 24) + 1, bits(56, 24) + 1),
    }.get(data[8:16], (0, 0))


def _turn_upright(image: Image.Image) -> Image.Image:
    """Turn a loaded image in place, as its EXIF says. Broken EXIF leaves it as it is."""
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except MemoryError:
        raise
    except Exception:  # A camera's odd tag can fail in any way, mostly after the turn was made.
        pass
    return image


def _upright_size(image: Image.Image) -> tuple[int, int]:
    with suppress(Exception):
        if image.getexif().get(ExifTags.Base.Orientation) in _SIDEWAYS:
            return image.height, image.width
    return image.size
