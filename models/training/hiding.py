"""Paints a hand, a phone or paper over a domino at a kingdom's edge, in a survey's overview.

Tracing gives too few of these for the survey to learn them from the gaps that they resemble.
"""

import cv2
import numpy as np
from numpy.random import Generator

from models.chance import any_colour, hsv, pick
from models.pictures.covers import plain
from scorer.vision.read.overview import PLACE_PIXELS
from scorer.vision.reading import Floats, Pixels


def _outline(rng: Generator, own: np.ndarray, *, is_hand: bool) -> Floats | None:
    """How much of each pixel the thing covers. It comes from above, over two places in the top."""
    tops = [(int(rows.argmax()), col) for col, rows in enumerate(own.T) if rows.any()]
    row, col = pick(rng, tops)
    height, width = pick(rng, ((1, 2), (2, 1)))
    if own[row : row + height, col : col + width].sum() < 2:
        return None
    left, right, bottom = np.array([col, col + width, row + height]) + rng.normal(0, 0.07, 3)
    left -= rng.uniform(0, 1.5) * (not own[row, col - 1] and rng.random() < 0.4)
    top = row - pick(rng, (rng.uniform(0, 1), rng.uniform(1, 4), 9))
    y, x = (np.indices((len(own) * PLACE_PIXELS,) * 2) + 0.5) / PLACE_PIXELS
    depth = np.minimum.reduce([x - left, right - x, y - top, bottom - y])
    if is_hand:
        across = np.abs((x - left) / (right - left) * round(2 * (right - left)) % 1 - 0.5)
        depth = np.minimum(depth, bottom + 0.08 - y - across**2)
        return np.asarray((depth * PLACE_PIXELS + 0.5).clip(0, 1) * (1 - 0.01 * (across > 0.35)))
    return np.asarray((depth * PLACE_PIXELS + 0.5).clip(0, 1))


def with_cover(rng: Generator, picture: Pixels, own: np.ndarray) -> tuple[Pixels, Floats]:
    """The picture, and the share of each place that is now hidden. `own` marks the kingdom."""
    turns, is_hand = int(rng.integers(4)), rng.random() < 0.4
    if (outline := _outline(rng, np.rot90(own, -turns), is_hand=is_hand)) is None:
        return picture, np.zeros(own.shape)
    cover = np.rot90(outline, turns).astype(np.float32) * picture.any(axis=2)
    skin = hsv(rng.uniform(0.01, 0.09), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    grey = hsv(rng.random(), rng.uniform(0, 0.15), pick(rng, (0.2, 1)) * rng.uniform(0.5, 1))
    colour = skin if is_hand else pick(rng, (grey, grey, any_colour(rng)))
    paint = cv2.resize(plain(rng, colour), cover.shape).astype(np.float32)
    paint[cover < 1] *= rng.uniform(0.65, 1)  # Its rim, and the creases between fingers.
    shadow = np.roll(cv2.blur(cover, (5, 5)), rng.integers(-2, 3, 2), (0, 1)) * rng.uniform(0, 0.4)
    painted = picture * ((1 - shadow) * (1 - cover))[..., None] + paint * cover[..., None]
    return painted.astype(np.uint8), np.asarray(
        cv2.resize(cover, own.shape, None, 0, 0, cv2.INTER_AREA)
    )
