"""Paints a king on a square's crop, or a printed tile or token, as an expansion lays them.

Few traced squares carry one. Without these, the classifier misreads many such squares.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import any_colour, hsv, pick
from models.pictures import covers
from models.pictures.assets import Assets, resized
from models.training.walls import painted
from scorer.vision.reading import Pixels

_PIECES, _SIDE = 1500, 32


def _badge(rng: Generator, assets: Assets) -> Pixels:
    """A few bold shapes with outlines, on pale card or on a colour."""
    pale = hsv(rng.random(), rng.uniform(0, 0.25), rng.uniform(0.8, 1))
    face, ink = covers.plain(rng, pick(rng, (pale, pale, any_colour(rng)))), any_colour(rng)
    ink, side = pick(rng, ((20, 20, 20), (20, 20, 20), pale, ink)), len(face)
    for _ in range(int(rng.integers(1, 7))):
        points = rng.normal(rng.normal(side / 2, 9, 2), rng.uniform(3, 10), (rng.integers(3, 9), 2))
        shape = [cv2.convexHull(points.astype(np.int32))]
        cv2.fillPoly(face, shape, pick(rng, (pale, any_colour(rng), any_colour(rng))), cv2.LINE_AA)
        cv2.polylines(face, shape, True, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
    return face


def _piece(rng: Generator, assets: Assets) -> Pixels:
    """With a fourth channel for its outline, from a square to a disc."""
    look = pick(rng, (_badge, _badge, _badge, covers.small_tile, covers.coin, covers.token))
    face, radius = resized(look(rng, assets), _SIDE, _SIDE).copy(), pick(rng, (1, 4, 6, _SIDE / 2))
    beyond = np.abs(np.indices((_SIDE, _SIDE)) + 1 / 2 - _SIDE / 2) - (_SIDE / 2 - radius)
    depth = radius - np.hypot(*beyond.clip(0)) - beyond.max(axis=0).clip(None, 0)
    face[depth < pick(rng, (0, 1, 2, 3))] = pick(rng, ((25,) * 3, (240,) * 3, any_colour(rng)))
    return np.dstack([face, (255 * (depth + 1 / 2).clip(0, 1)).astype(np.uint8)])


def _king(rng: Generator, _: Assets) -> Pixels:
    """One plain colour, in an outline that widens towards its foot."""
    widths = (np.linspace(0.25, 0.7, 7) + rng.normal(0, 0.12, 7)).clip(0.1, 1) * _SIDE / 2
    heights = np.linspace(0, _SIDE - 1, len(widths))
    right, left = (np.column_stack([_SIDE / 2 + way * widths, heights]) for way in (1, -1))
    king = np.full((_SIDE, _SIDE, 4), (*any_colour(rng), 0), np.uint8)
    outline = [np.vstack([right, left[::-1]]).astype(np.int32)]
    king[..., 3] = cv2.fillPoly(king[..., 3].copy(), outline, (255,), cv2.LINE_AA)
    return king


def piece_pictures(rng: Generator, assets: Assets) -> list[Pixels]:
    return [pick(rng, (_piece, _piece, _king))(rng, assets) for _ in range(_PIECES)]


def with_piece(rng: Generator, crop: Pixels, piece: Pixels) -> tuple[Pixels, float]:
    """The crop, and the share of its square that the piece hides."""
    angle = pick(rng, (rng.normal(0, 0.1), rng.uniform(0, np.pi))) + rng.integers(4) * np.pi / 2
    size = np.full(2, rng.uniform(0.4, 0.82))
    return painted(rng, crop, piece, rng.normal(0, 0.06, 2), angle, size)
