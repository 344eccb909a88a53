"""Paints a castle's wall over a square's crop, or over a square beside it.

A traced castle seldom hides all of a square. Without these, the classifier takes such a square
for a second castle, and tells a half only by the border that a wall would cover. The wall lies on
any side alike, so that it gives no hint of the other half.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.assets import Assets, resized
from models.pictures.invented_castles import invented_castle
from models.render.camera import rotation
from scorer.rules.kingdom import sides
from scorer.vision.read.crops import CROP_SIDE, SQUARE_SIDE
from scorer.vision.reading import Pixels

_WALL_SIDE, _INVENTED_WALLS = 44, 16
_MARGIN = (CROP_SIDE - SQUARE_SIDE) // 2


def wall_pictures(rng: Generator, assets: Assets) -> list[Pixels]:
    printed = [wall for edition in assets.scans for wall in edition.walls.values()]
    invented = [invented_castle(rng)[1] for _ in range(_INVENTED_WALLS)]
    return [resized(wall, _WALL_SIDE, _WALL_SIDE) for wall in printed + invented]


def with_wall(
    rng: Generator, crop: Pixels, wall: Pixels, *, over_the_square: bool
) -> tuple[Pixels, float]:
    """The crop, and the share of its square that the wall hides."""
    place = (0, 0) if over_the_square else pick(rng, [*sides((0, 0))] * 2 + [(1, 1)])
    middle = (np.add(place, rng.normal(0, 0.05, 2)) * SQUARE_SIDE) + CROP_SIDE / 2
    turn = rotation(int(rng.integers(4)) * np.pi / 2 + rng.normal(0, 0.06))
    axes = turn * rng.uniform(1, 1.45, 2) * SQUARE_SIDE / _WALL_SIDE
    warp = np.column_stack([axes, middle - axes.sum(axis=1) * _WALL_SIDE / 2])
    light = crop.mean() / wall.mean() * log_uniform(rng, 0.8, 2.5) * rng.uniform(0.85, 1.15, 3)
    lit = cv2.multiply(wall, (*np.minimum(light, 1.1), 0))
    lit = cv2.GaussianBlur(lit, (0, 0), log_uniform(rng, 0.3, 1.3))
    size = CROP_SIDE, CROP_SIDE
    painted = cv2.warpAffine(lit, warp, size, borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(np.ones(wall.shape[:2], np.float32), warp, size)
    hidden = float(cover[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].mean())
    return np.asarray(cv2.blendLinear(painted, crop, cover, 1 - cover)), hidden
