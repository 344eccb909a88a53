"""Moves an example's pieces to another table, and takes some of its dominoes away.

A traced table is mostly patterned, and its kingdoms are compact. Without these plain tables and
deep gaps, the networks take any plain patch between tiles for a hand or a sheet of paper.
"""

from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import log_uniform, pick
from models.pictures.surfaces import smooth_noise
from models.pictures.table_tops import table_top
from models.render.camera import rotation
from models.training.examples import Example
from scorer.vision.frames import corners_of, sizes_of
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, Floats, Obstacle, Pixels

_FRACTION_BITS = 4


def _taken_away(rng: Generator, example: Example) -> np.ndarray:
    """Marks the squares of a few of the first kingdom's dominoes, and its photographed gaps."""
    frames, kinds = example.frames, example.truth["kind"]
    is_gone = kinds == EMPTY_KIND
    own = np.flatnonzero((example.truth["group"] == 0) & (kinds != CASTLE_KIND))
    for _ in range(pick(rng, (0, 1, 2, 3)) if len(own) > 12 else 0):
        one = pick(rng, own)
        apart = np.hypot(*(frames[own, :, 2] - frames[one, :, 2] - frames[one, :, 0]).T)
        if apart.min() < sizes_of(frames[one]) / 3:
            is_gone[[one, own[apart.argmin()]]] = True
    return np.asarray(is_gone)


def _table(rng: Generator, example: Example, size: tuple[int, int]) -> Pixels:
    top, span = table_top(rng), log_uniform(rng, 7, 24)
    placing = np.eye(3)
    placing[:2, :2] = rotation(pick(rng, (0, np.pi / 2, rng.uniform(0, 7)))) * span / len(top)
    placing[:2, 2] = rng.normal(0, 2, 2) - placing[:2, :2].sum(axis=1) * len(top) / 2
    to_picture = example.homography @ placing
    return np.asarray(cv2.warpPerspective(top, to_picture, size, borderMode=cv2.BORDER_REFLECT))


def _sheen(rng: Generator, size: tuple[int, int]) -> Pixels:
    """A lamp's broad reflection in a satin table, which makes a gap paler than the rest."""
    places = np.moveaxis(np.indices((32, 32)), 0, 2) - rng.normal(16, 5, 2)
    spot = np.exp(-np.square(places / rng.uniform(3, 14, 2)).sum(axis=2, keepdims=True))
    tint = rng.uniform(0.7, 1, 3) * pick(rng, (0, 40, 80, 130)) * rng.random()
    return np.asarray(cv2.resize((spot * tint).astype(np.uint8), size))


def _moved(mask: Floats, shift: Floats) -> Floats:
    return np.asarray(cv2.warpAffine(mask, np.column_stack([np.eye(2), shift]), mask.shape[::-1]))


def relaid(rng: Generator, example: Example) -> Example:
    """One with glare stays as it is, since its glare would end at the tiles' edges."""
    if not len(example.frames) or example.obstacles[..., Obstacle.GLARE].any():
        return example
    is_gone, size = _taken_away(rng, example), example.pixels.shape[1::-1]
    kept = cv2.resize(example.obstacles.max(axis=2), size)
    for corners in (corners_of(example.frames[~is_gone]) - 0.5) * 2**_FRACTION_BITS:
        cv2.fillConvexPoly(kept, corners.astype(np.int32), (255,), cv2.LINE_AA, _FRACTION_BITS)
    things = kept.astype(np.float32) / 255
    side = float(np.median(sizes_of(example.frames)))
    softness = (int(side * log_uniform(rng, 0.04, 0.3)) | 1,) * 2
    shadow = cv2.blur(_moved(things, rng.normal(0, side * 0.04, 2)), softness)
    light = np.exp(smooth_noise(rng, (3, 3), (32, 32)) * rng.uniform(0, 0.3))
    light = cv2.resize(light, size) * (1 - shadow * pick(rng, (0, 0.3, 0.6, 0.8)) * rng.random())
    # The tiles' cardboard edges show on the side that faces the phone.
    light *= 1 - _moved(things, np.array([0, side * rng.uniform(0, 0.1)])) * rng.uniform(0, 0.9)
    table = cv2.add(_table(rng, example, size), _sheen(rng, size))
    table = cv2.multiply(table, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    other = replace(
        example,
        frames=example.frames[~is_gone],
        truth=example.truth[~is_gone],
        gaps=np.concatenate([example.gaps, example.frames[is_gone]]),
        is_photograph=False,
    )
    return other.showing(np.asarray(cv2.blendLinear(example.pixels, table, things, 1 - things)))
