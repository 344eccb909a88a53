"""The computer's back end for `pictures`: OpenCV, with Pillow to write JPEGs."""

import io

import cv2
import numpy as np
from PIL import Image

from scorer.vision.backends.types import ReducedCopy, Size
from scorer.vision.reading import Floats, Pixels

_INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def encode(pixels: Pixels, long_side: int) -> ReducedCopy:
    picture = Image.fromarray(pixels)
    picture.thumbnail((long_side, long_side), Image.Resampling.BILINEAR)
    encoded = io.BytesIO()
    picture.save(encoded, "JPEG", quality=80)
    return ReducedCopy(encoded.getvalue(), picture.size)


def resize(pixels: Pixels, size: Size) -> Pixels:
    return np.asarray(cv2.resize(pixels, size), np.uint8)


def affine_crops(pixels: Pixels, warps: Floats, side: int) -> Pixels:
    crops = np.empty((len(warps), side, side, 3), np.uint8)
    for crop, warp in zip(crops, warps, strict=True):
        cv2.warpAffine(pixels, warp, (side, side), crop, _INVERSE)
    return crops


def warp_perspective(pixels: Pixels, homography: Floats, size: Size) -> Pixels:
    return np.asarray(cv2.warpPerspective(pixels, homography, size, flags=_INVERSE), np.uint8)


def grey(pixels: Pixels) -> Pixels:
    if not pixels.size:
        return np.empty(pixels.shape[:-1], np.uint8)
    flat = cv2.cvtColor(pixels.reshape(1, -1, 3), cv2.COLOR_RGB2GRAY)
    return np.asarray(flat, np.uint8).reshape(pixels.shape[:-1])


def fit_homography(source: Floats, target: Floats) -> Floats | None:
    fitted = cv2.findHomography(source, target)[0]
    return None if fitted is None else np.asarray(fitted, float)
