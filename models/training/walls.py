"""Paints a castle's wall over a square's crop, or over a square beside it.

A traced castle seldom hides all of a square. Without these, the classifier takes such a square
for a second castle, and tells a half only by the border that a wall would cover. The wall lies on
any side alike, so that it gives no hint of the other half.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform
from models.pictures.assets import Assets, resized
from models.pictures.invented_castles import invented_castle
from models.render.camera import rotation
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE
from scorer.vision.reading import Floats, Pixels

_WALL_SIDE, _INVENTED_WALLS = 44, 16


def wall_pictures(rng: Generator, assets: Assets) -> list[Pixels]:
    printed = [wall for edition in assets.scans for wall in edition.walls.values()]
    invented = [invented_castle(rng)[1] for _ in range(_INVENTED_WALLS)]
    small = (resized(wall, _WALL_SIDE, _WALL_SIDE) for wall in printed + invented)
    return [np.asarray(cv2.cvtColor(wall, cv2.COLOR_RGB2RGBA)) for wall in small]


def painted(
    rng: Generator,
    crop: Pixels,
    thing: Pixels,
    place: Floats,
    angle: float,
    size: Floats,
    side: int = SQUARE_SIDE,
) -> tuple[Pixels, float]:
    """The crop with an RGBA picture on it in its light, and the share of its square that is hidden.

    `place` and `size` are in squares, across and down. `side` is a square's, in pixels.
    """
    axes, colours = rotation(angle) * size * side / len(thing), thing[..., :3]
    warp = np.column_stack([axes, place * side + (CROP_SIDE - axes.sum(axis=1) * len(thing)) / 2])
    light = crop.mean() / (colours.mean() + 1) * log_uniform(rng, 0.8, 2.5)
    lit = cv2.multiply(colours, (*np.minimum(light * rng.uniform(0.85, 1.15, 3), 1.1), 0))
    lit = cv2.GaussianBlur(lit, (0, 0), log_uniform(rng, 0.3, 1.3))
    laid = cv2.warpAffine(lit, warp, crop.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(thing[..., 3] / np.float32(255), warp, crop.shape[:2])
    margin = (CROP_SIDE - side) // 2
    hidden = float(cover[margin:-margin, margin:-margin].mean())
    return np.asarray(cv2.blendLinear(laid, crop, cover, 1 - cover)), hidden


def with_wall(
    rng: Generator, crop: Pixels, wall: Pixels, place: tuple[int, int], side: int = SQUARE_SIDE
) -> tuple[Pixels, float]:
    """As `painted`, for a wall that hides all of the square at `place`."""
    angle = int(rng.integers(4)) * np.pi / 2 + rng.normal(0, 0.06)
    return painted(rng, crop, wall, rng.normal(place, 0.05), angle, rng.uniform(1, 1.45, 2), side)
