"""Decodes each format of picture with Pillow, upright and no larger than is asked for."""

import importlib
import io
import math
import re
from collections.abc import Callable

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile

from scorer.common.errors import ScorerError
from scorer.common.files import refuse_documents
from scorer.common.messages import Message
from scorer.vision.decode import jpeg
from scorer.vision.decode.colour import rgb_converter, without_deep_grey
from scorer.vision.decode.guards import decoding
from scorer.vision.decode.limits import check_size, least_factor
from scorer.vision.reading import Pixels

# Above this, Pillow's full image and our copy of it would take a photo past 250 MB.
_LEAN_PIXELS = 13_000_000
_STRIP_PIXELS = 1_200_000
# What a decoder may hold for each pixel: a progressive JPEG's coefficients, or two RGBA canvases.
_WORKING_BYTES = 8

# Opening a format's own class loads only that decoder, and leaves the size limit to us.
_FORMATS = (
    (rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile"),
    (rb"\x89PNG", "PIL.PngImagePlugin", "PngImageFile"),
    (rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    (rb"....ftyp(....){0,10}avi[fs]", "PIL.AvifImagePlugin", "AvifImageFile"),
    (rb"....ftyp(hei|hev|mif|msf)", "pillow_heif", "HeifImageFile"),
    (rb"II[*+]\0|MM\0[*+]", "PIL.TiffImagePlugin", "TiffImageFile"),
    (rb"BM....\0\0\0\0", "PIL.BmpImagePlugin", "BmpImageFile"),
    (rb"GIF8[79]a", "PIL.GifImagePlugin", "GifImageFile"),
)

_UPRIGHT: dict[int, Callable[[Pixels], cv2.typing.MatLike]] = {
    2: lambda pixels: cv2.flip(pixels, 1),
    3: lambda pixels: cv2.flip(pixels, -1),
    4: lambda pixels: cv2.flip(pixels, 0),
    5: cv2.transpose,
    6: lambda pixels: cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE),
    7: lambda pixels: cv2.flip(cv2.transpose(pixels), -1),
    8: lambda pixels: cv2.rotate(pixels, cv2.ROTATE_90_COUNTERCLOCKWISE),
}


def decode(data: bytes) -> tuple[tuple[int, int], Callable[[int], Pixels]]:
    """The upright size, and a function that gives the pixels reduced by at most some factor."""
    image = _open_image(data)
    check_size(*image.size)
    if image.format == "JPEG":
        with decoding(image.size, _jpeg_working_bytes(image)):
            whole = jpeg.with_end_marker(image, data)
        return _upright_size(image), lambda factor: _decode_jpeg(whole, factor)
    # The other formats cannot be decoded smaller, so they are decoded once.
    with decoding(image.size, _WORKING_BYTES):
        image.load()
        size = _upright_size(image)
        pixels = _upright_rgb(image, least_factor(size))
    return size, lambda factor: pixels


def _open_image(data: bytes) -> ImageFile.ImageFile:
    for signature, module, name in _FORMATS:
        if re.match(signature, data, re.DOTALL):
            image_class = getattr(importlib.import_module(module), name)
            size = _size_set_aside_on_opening(data)
            check_size(*size)
            with decoding(size, _WORKING_BYTES):
                image: ImageFile.ImageFile = image_class(io.BytesIO(data))
            return image
    refuse_documents(data)
    raise ScorerError(
        "unreadable",
        Message(
            "This is not a picture in JPEG, HEIC, AVIF, WebP, PNG, TIFF, BMP or GIF. "
            "A typed kingdom needs a name that ends in .txt, .csv or .tsv."
        ),
    )


def _size_set_aside_on_opening(data: bytes) -> tuple[int, int]:
    """Only WebP's decoder makes its canvas before it tells the size, which its header has."""

    def bits(start: int, count: int) -> int:
        return int.from_bytes(data[20:30], "little") >> start & (1 << count) - 1

    return {
        b"WEBPVP8 ": (bits(48, 14), bits(64, 14)),
        b"WEBPVP8L": (bits(8, 14) + 1, bits(22, 14) + 1),
        b"WEBPVP8X": (bits(32, 24) + 1, bits(56, 24) + 1),
    }.get(data[8:16], (0, 0))


def _jpeg_working_bytes(image: ImageFile.ImageFile) -> int:
    return _WORKING_BYTES if image.info.get("progressive") else 1


def _decode_jpeg(data: bytes, factor: int) -> Pixels:
    image = _open_image(data)
    if factor == 1 and image.mode == "RGB" and image.width * image.height > _LEAN_PIXELS:
        return _decode_jpeg_leanly(image, data)
    with decoding(image.size, _jpeg_working_bytes(image)):
        jpeg.load_reduced(image, data, factor)
        return _upright_rgb(image, 1)


def _decode_jpeg_leanly(image: ImageFile.ImageFile, data: bytes) -> Pixels:
    """Brightness at full size and colour at half, as cameras store them, to save memory."""
    with decoding(image.size, _jpeg_working_bytes(image)):
        jpeg.load_reduced(image, data, 1, grey=True)
        brightness = _drained(image, image.size[::-1], np.asarray, _orientation(image))
    colour = _decode_jpeg(data, 2)
    with decoding(image.size, 3):
        pixels = cv2.resize(colour, (brightness.shape[1], brightness.shape[0]))
    del colour
    rows = max(_STRIP_PIXELS // pixels.shape[1], 1)
    for top in range(0, len(pixels), rows):
        strip = cv2.cvtColor(pixels[top : top + rows], cv2.COLOR_RGB2YCrCb)
        strip[..., 0] = brightness[top : top + rows]
        pixels[top : top + rows] = cv2.cvtColor(strip, cv2.COLOR_YCrCb2RGB)
    return np.asarray(pixels, np.uint8)


def _orientation(image: Image.Image) -> int:
    """The EXIF orientation still to apply. Invalid values and broken EXIF count as upright."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
        return orientation if orientation in _UPRIGHT else 1
    except Exception:
        return 1


def _upright_size(image: Image.Image) -> tuple[int, int]:
    return (image.height, image.width) if _orientation(image) >= 5 else image.size


def _upright_rgb(image: Image.Image, factor: int) -> Pixels:
    orientation = _orientation(image)
    image = without_deep_grey(image)
    to_rgb = rgb_converter(image)
    shape = math.ceil(image.height / factor), math.ceil(image.width / factor), 3
    return _drained(image, shape, lambda strip: to_rgb(strip, factor), orientation, factor)


def _drained(
    image: Image.Image,
    shape: tuple[int, ...],
    convert: Callable[[Image.Image], Pixels],
    orientation: int,
    factor: int = 1,
) -> Pixels:
    """Copy a loaded image upright and close it. Strips spare Pillow's two further full copies."""
    rows = max(_STRIP_PIXELS // image.width // factor, 1)
    if rows >= shape[0]:
        pixels = convert(image)
    else:
        pixels = np.empty(shape, np.uint8)
        for top in range(0, len(pixels), rows):
            bottom = min((top + rows) * factor, image.height)
            pixels[top : top + rows] = convert(image.crop((0, top * factor, image.width, bottom)))
    image.close()
    return np.asarray(_UPRIGHT[orientation](pixels), np.uint8) if orientation > 1 else pixels
