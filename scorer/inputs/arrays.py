"""Photos that are already pixels: NumPy arrays and PIL images."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image, ImageOps

from scorer.common.errors import ScorerError
from scorer.common.messages import Message
from scorer.game.found import Found
from scorer.game.results import Notice
from scorer.inputs.found import found_in
from scorer.vision.decode.colour import in_srgb
from scorer.vision.decode.limits import check_size
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import Pixels

if TYPE_CHECKING:
    from scorer.teaching.box import TaughtBox

_CHANNEL_HINT = Message("Pass RGB, or bgr=True for OpenCV's arrays.")
_CLEARLY_BETTER = 0.25
"""In squares read with confidence. The wrong order costs a whole kingdom several of them."""


def pixels_of_image(image: Image.Image) -> Pixels:
    """Upright sRGB, as its file would be read. The image is left as it is."""
    _check_size(*image.size)
    try:
        return np.asarray(in_srgb(ImageOps.exif_transpose(image)))
    except (OSError, ValueError) as error:
        message = Message("The image cannot be decoded: {reason}.", reason=str(error))
        raise ScorerError("unreadable", message) from error


def pixels_of_array(array: Any) -> Pixels:
    """From height x width, with 1, 3 or 4 channels, in bytes, 16 bits or floats."""
    pixels = np.asarray(array)
    pixels = pixels[..., None] if pixels.ndim == 2 else pixels
    if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4):
        raise ValueError(f"A photo's array is height x width x 3; got {np.shape(array)}.")
    _check_size(pixels.shape[1], pixels.shape[0])
    pixels = _as_bytes(pixels)
    if pixels.shape[2] != 3:
        pixels = pixels_of_image(
            Image.fromarray(pixels if pixels.shape[2] == 4 else pixels[..., 0])
        )
    return pixels


def found_in_pixels(pixels: Pixels, source: str, box: "TaughtBox | None" = None) -> Found:
    """Read the pixels as RGB and as BGR, since an array does not say which it is."""
    as_given = _attempt(pixels, source, box)
    swapped = _attempt(pixels[..., ::-1], source, box)
    gain = _clear_squares(swapped) - _clear_squares(as_given)
    if gain > _CLEARLY_BETTER:
        notice = Notice(
            Message("Red and blue seem swapped, and were swapped back. {hint}", hint=_CHANNEL_HINT),
            True,
        )
        as_given, pixels = replace(swapped, notices=(notice,)), pixels[..., ::-1]
    elif gain > -_CLEARLY_BETTER and _faces(swapped) != _faces(as_given):
        notice = Notice(
            Message("It reads as well with red and blue swapped. {hint}", hint=_CHANNEL_HINT), True
        )
        as_given = replace(as_given, notices=(notice,))
    if as_given.error:
        raise as_given.error
    return replace(as_given, photo=Photo.from_pixels(pixels).reduced_copy().jpeg)


def _attempt(pixels: Pixels, source: str, box: "TaughtBox | None") -> Found:
    try:
        return found_in(Photo.from_pixels(pixels), source, box=box)
    except ScorerError as error:
        return Found(source, error=error)


def _clear_squares(found: Found) -> float:
    return sum(reading.clear_squares for reading in found.readings)


def _faces(found: Found) -> list[int]:
    kinds = (one.probabilities.argmax(axis=2)[one.filled] for one in found.readings)
    return sorted(kind for own in kinds for kind in own.tolist())


def _check_size(width: int, height: int) -> None:
    if not width * height:
        raise ScorerError("unreadable", Message("The picture has no pixels."))
    check_size(width, height)


def _as_bytes(pixels: Any) -> Pixels:
    if pixels.dtype == np.uint8:
        return pixels
    if pixels.dtype.kind not in "uif":
        raise TypeError(f"A photo's array holds numbers; got {pixels.dtype}.")
    low, high = pixels.min(), pixels.max()
    # Resampling takes floats a little past their range.
    white = 1 if pixels.dtype.kind == "f" and high < 2 else 255
    white = 65535 if pixels.dtype == np.uint16 and high > 255 else white
    if not -0.25 * white <= low <= high <= 1.25 * white:
        raise ValueError(f"A photo's values are 0 to 255, or 0.0 to 1.0; got {low} to {high}.")
    return np.rint((pixels * np.float32(255 / white)).clip(0, 255)).astype(np.uint8)
