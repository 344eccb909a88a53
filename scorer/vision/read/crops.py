"""Cuts flattened pieces out of a photo, for training and for reading alike.

Positions are in the full photo's pixels. Each piece is cut from the smallest copy that is sharp
enough for it, which is both faster and free of artefacts.
"""

import numpy as np

from scorer.vision.backends import pictures
from scorer.vision.backends.types import Size
from scorer.vision.decode.photo import Photo
from scorer.vision.frames import UNIT_CORNERS, frames_of, project, sizes_of
from scorer.vision.read import thresholds
from scorer.vision.reading import Floats, Pixels

SQUARE_SIDE, CROP_SIDE, CASTLE_CROP_SIDE = 32, 48, 88
"""The networks' inputs: a square with a margin around it, and a castle."""
CLOSE_SQUARE_SIDE = 42
"""In a close crop, which has the size of a square's."""


def _halvings(pixel_sizes: Floats) -> np.ndarray:
    """How often to halve a photo, for pieces whose pixels span so many of the photo's."""
    excess = np.maximum(pixel_sizes / thresholds.COARSEST_SAMPLING_FACTOR, 1)
    return np.asarray(np.ceil(np.log2(excess)), int)


def _reduced(photo: Photo, halvings: int) -> tuple[Pixels, Floats]:
    """A copy, and the homography to its pixels, whose centres are at whole numbers."""
    pixels = photo.pixels(min(max(photo.size) >> halvings, thresholds.LONGEST_DECODE_PIXELS))
    across, down = np.divide(pixels.shape[1::-1], photo.size)
    return pixels, np.array([[across, 0, -0.5], [0, down, -0.5], [0, 0, 1]])


def _crops(photo: Photo, frames: Floats, side: int, halvings: np.ndarray) -> Pixels:
    crops = np.empty((len(frames), side, side, 3), np.uint8)
    step, start = 1 / SQUARE_SIDE, (1 - side) / 2 / SQUARE_SIDE
    warps = frames @ np.array([[step, 0, start], [0, step, start], [0, 0, 1]])
    for level in sorted(set(halvings.tolist())):
        (pixels, into), own = _reduced(photo, level), halvings == level
        scaled = into[:2, :2] @ warps[own] + into[:2] * (0, 0, 1)
        crops[own] = pictures.affine_crops(pixels, scaled, side)
    return crops


def square_crops(photo: Photo, frames: Floats) -> Pixels:
    """One crop a frame. What lies outside the photo is black."""
    return _crops(photo, frames, CROP_SIDE, _halvings(sizes_of(frames) / SQUARE_SIDE))


def close_crops(photo: Photo, frames: Floats) -> Pixels:
    """With hardly any margin, so that they show a square's small details."""
    scale = SQUARE_SIDE / CLOSE_SQUARE_SIDE
    return square_crops(photo, frames * (scale, scale, 1))


def castle_crops(photo: Photo, frames: Floats) -> Pixels:
    """Crops that are not flattened, and wider in a slanted view to take in a castle's roofs."""
    widths, depths = np.linalg.svd(frames[:, :, :2], compute_uv=False).T
    leaning = np.sqrt(1 - (depths / widths) ** 2)
    sides = widths * thresholds.CASTLE_SCALE_SIDES * (1 + leaning)
    upright = np.concatenate([sides[:, None, None] * np.eye(2), frames[:, :, 2:]], axis=2)
    # A finer copy than the squares' names no more castles, and would mean decoding the photo again.
    return _crops(photo, upright, CASTLE_CROP_SIDE, _halvings(sizes_of(frames) / SQUARE_SIDE))


def flattened(photo: Photo, to_photo: Floats, size: Size, band: int) -> Pixels:
    """A part of the table from above, made `band` rows at a time, since far rows need more detail.

    `to_photo` leads from the new picture to the photo.
    """
    (width, height), flat = size, np.empty((*size[::-1], 3), np.uint8)
    tops = np.arange(0, height, band)
    middles = np.column_stack([np.full(len(tops), width / 2), np.minimum(tops + band / 2, height)])
    halvings = _halvings(sizes_of(frames_of(project(to_photo, middles[:, None] + UNIT_CORNERS))))
    # The finest comes first, so that the photo is decoded only once more.
    for level, top in sorted(zip(halvings.tolist(), tops.tolist(), strict=True)):
        (pixels, into), rows = _reduced(photo, level), min(band, height - top)
        within = np.array([[1, 0, 0.5], [0, 1, top + 0.5], [0, 0, 1]])
        warp = into @ to_photo @ within
        flat[top : top + rows] = pictures.warp_perspective(pixels, warp, (width, rows))
    return flat
