"""Flat kingdoms with holes, in the project's own artwork, which the samples show.

Invented boxes look much like it, so the few traced tables that wear it do not teach it.
"""

from collections.abc import Callable, Iterator

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import hsv, log_uniform, pick
from models.pictures.artwork import draw_square
from models.pictures.surfaces import wood
from models.render.dressing import UNKNOWN
from models.training.tasks.task import jittered
from scorer.vision.decode.photo import Photo
from scorer.vision.reading import BASE_FACES, EMPTY_KIND, HALVES, KINDS, Floats, Pixels

DRAWN_SHARE = 0.07
"""Of the crops that a network is shown."""
_KINGDOMS, _PLACES, _SIDE = 1000, 6, 58


def any_half(rng: Generator, kind: int) -> int:
    return pick(rng, [half for half, face in enumerate(HALVES) if face == KINDS[kind]] or [UNKNOWN])


def drawn_crops(
    rng: Generator, crops_of: Callable[[Photo, Floats], Pixels]
) -> Iterator[tuple[Pixels, int]]:
    """Each with its kind."""
    squares = [
        (cv2.resize(draw_square(rng, face), (_SIDE,) * 2, None, 0, 0, cv2.INTER_AREA), face)
        for face in [*BASE_FACES] * 4 + [*HALVES] * 2
    ]
    for _ in range(_KINGDOMS):
        table = pick(rng, (wood(rng), np.full((1, 1, 3), hsv(rng.random(), 0.1, 0.85), np.uint8)))
        picture, kinds = cv2.resize(table, (_PLACES * _SIDE,) * 2), {}
        for row, col in np.ndindex(_PLACES, _PLACES):
            kinds[row, col] = EMPTY_KIND
            if rng.random() < 0.8:
                square, face = pick(rng, squares)
                place = picture[row * _SIDE :, col * _SIDE :][:_SIDE, :_SIDE]
                place[:] = np.rot90(square, int(rng.integers(4)))
                place[0] = place[:, 0] = square[0] * rng.uniform(0.3, 1)
                kinds[row, col] = KINDS.index(face)
        picture = np.asarray(cv2.multiply(picture, (*rng.uniform(0.92, 1.08, 3), 0)))
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.8, 1.3), beta=rng.normal(0, 8))
        picture = cv2.GaussianBlur(picture, (0, 0), log_uniform(rng, 0.2, 1.3))
        inner = [place for place in kinds if 0 < min(place) <= max(place) < _PLACES - 1]
        frames = np.array([[(1, 0, col + 0.5), (0, 1, row + 0.5)] for row, col in inner]) * _SIDE
        crops = crops_of(Photo.from_pixels(np.asarray(picture)), jittered(rng, frames))
        yield from zip(crops, map(kinds.__getitem__, inner), strict=True)
