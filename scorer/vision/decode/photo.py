"""From a file's bytes to upright sRGB pixels, decoding no more than is asked for."""

import importlib
import io
import math
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageFile

from scorer.errors import ScorerError
from scorer.files import check_length, open_input
from scorer.vision.decode import jpeg
from scorer.vision.decode.colour import rgb_converter, without_deep_grey
from scorer.vision.reading import Pixels

MAX_BYTES = 100_000_000
MAX_PIXELS = 250_000_000

# No array is larger than this, which keeps a 200-megapixel photo within 400 MB.
_MAX_ARRAY_PIXELS = 26_000_000
# Above this, Pillow's full image and our copy of it would take a photo past 250 MB.
_LEAN_PIXELS = 13_000_000
_STRIP_PIXELS = 250_000
_HUGE_PIXELS = 40_000_000
_one_huge_decode = threading.Lock()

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


class Photo:
    """A picture that hands out its pixels at the size needed. Make one with `open_photo`."""

    def __init__(self, size: tuple[int, int], decode: Callable[[int], Pixels]) -> None:
        """`decode` gives the pixels, reduced by at most the factor that it is passed."""
        self.size = size
        """The full width and height, upright."""
        self._decode = decode
        self._reduced: dict[int, Pixels] = {}

    @classmethod
    def from_pixels(cls, pixels: Pixels) -> "Photo":
        whole = np.ascontiguousarray(pixels)
        return cls((whole.shape[1], whole.shape[0]), lambda factor: whole)

    def pixels(self, long_side: int) -> Pixels:
        """Upright RGB with a long side from `long_side` to about twice that. Do not write to it.

        A smaller photo is never enlarged, and a huge one is reduced to 26 megapixels or fewer.
        Raises `ScorerError` if the file turns out to be damaged.
        """
        factor = _least_factor(self.size)
        while max(self.size) >= long_side * factor * 2 and min(self.size) >= factor * 2:
            factor *= 2
        if factor not in self._reduced:
            finer = [known for known in self._reduced if known < factor]
            if not finer:
                self._reduced.clear()  # The decode is the peak of memory, and can replace these.
            pixels = self._reduced[max(finer)] if finer else self._decode(factor)
            while max(pixels.shape[:2]) * factor > max(self.size) * 1.5:
                pixels = _halved(pixels)
            self._reduced[factor] = pixels
        return self._reduced[factor]


def open_photo(source: str | os.PathLike[str] | bytes) -> Photo:
    """Open a path or a file's bytes. The content decides the format, whatever the name."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    else:
        with open_input(source, MAX_BYTES, "A photo") as file:
            data = file.read()
    check_length(len(data), MAX_BYTES, "A photo")
    image = _open_image(data)
    if image.width * image.height > MAX_PIXELS:
        raise ScorerError(
            "too_large",
            f"A photo may have {MAX_PIXELS // 1_000_000} megapixels; "
            f"this is {image.width:,} x {image.height:,}.",
        )
    if image.format == "JPEG":
        size = _upright_size(image)
        return Photo(size, lambda factor: _decode_jpeg(data, factor))
    # The other formats cannot be decoded smaller, so they are decoded once.
    with _decoding(image):
        image.load()
        size = _upright_size(image)
        pixels = _upright_rgb(image, _least_factor(size))
    return Photo(size, lambda factor: pixels)


def _open_image(data: bytes) -> ImageFile.ImageFile:
    for signature, module, name in _FORMATS:
        if re.match(signature, data, re.DOTALL):
            image_class = getattr(importlib.import_module(module), name)
            with _damage_as_error():
                image: ImageFile.ImageFile = image_class(io.BytesIO(data))
            return image
    raise ScorerError(
        "unreadable",
        "This is not a picture in JPEG, HEIC, AVIF, WebP, PNG, TIFF, BMP or GIF. "
        "A typed kingdom needs a name that ends in .txt, .csv or .tsv.",
    )


def _decode_jpeg(data: bytes, factor: int) -> Pixels:
    image = _open_image(data)
    if factor == 1 and image.mode == "RGB" and image.width * image.height > _LEAN_PIXELS:
        return _decode_jpeg_leanly(image, data)
    with _decoding(image):
        jpeg.load_reduced(image, data, factor)
        return _upright_rgb(image, 1)


def _decode_jpeg_leanly(image: ImageFile.ImageFile, data: bytes) -> Pixels:
    """Brightness at full size and colour at half, as cameras store them, to save memory."""
    with _decoding(image):
        jpeg.load_reduced(image, data, 1, grey=True)
        brightness = _drained(image, image.size[::-1], np.asarray, _orientation(image))
    pixels = cv2.resize(_decode_jpeg(data, 2), (brightness.shape[1], brightness.shape[0]))
    rows = max(_STRIP_PIXELS // pixels.shape[1], 1)
    for top in range(0, len(pixels), rows):
        strip = cv2.cvtColor(pixels[top : top + rows], cv2.COLOR_RGB2YCrCb)
        strip[..., 0] = brightness[top : top + rows]
        pixels[top : top + rows] = cv2.cvtColor(strip, cv2.COLOR_YCrCb2RGB)
    return np.asarray(pixels, np.uint8)


@contextmanager
def _damage_as_error() -> Iterator[None]:
    try:
        yield
    except (MemoryError, Image.DecompressionBombError):
        raise ScorerError("too_large", "The photo is too large to decode.") from None
    except Exception as error:  # Each decoder has its own idea of which exception to raise.
        raise ScorerError(
            "unreadable", "The picture is damaged or truncated. Copy or send it again."
        ) from error


@contextmanager
def _decoding(image: Image.Image) -> Iterator[None]:
    """Decode huge photos one at a time, lifting Pillow's own limit to ours for that long."""
    with _damage_as_error():
        if image.width * image.height < _HUGE_PIXELS:
            yield
            return
        with _one_huge_decode:
            pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS
            try:
                yield
            finally:
                Image.MAX_IMAGE_PIXELS = pillows_limit


def _least_factor(size: tuple[int, int]) -> int:
    factor = 1
    while size[0] * size[1] > _MAX_ARRAY_PIXELS * factor**2:
        factor *= 2
    return factor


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
    pixels = np.empty(shape, np.uint8)
    rows = max(_STRIP_PIXELS // image.width // factor, 1)
    for top in range(0, len(pixels), rows):
        strip = image.crop((0, top * factor, image.width, min((top + rows) * factor, image.height)))
        pixels[top : top + rows] = convert(strip)
    image.close()
    return np.asarray(_UPRIGHT[orientation](pixels), np.uint8) if orientation > 1 else pixels


def _halved(pixels: Pixels) -> Pixels:
    # For a half, linear interpolation is the mean of four pixels, and fast at odd sizes too.
    size = ((pixels.shape[1] + 1) // 2, (pixels.shape[0] + 1) // 2)
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR), np.uint8)
