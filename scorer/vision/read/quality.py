"""How good a reading is, and whether two readings are of the same dominoes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from scorer.rules.kingdom import Position, Square
from scorer.vision.read import thresholds
from scorer.vision.reading import CASTLE_KIND, Floats, Reading


class BoxFit(NamedTuple):
    """The likeliest kingdom that the box can build from a reading."""

    cost: float
    """How much less likely it is than what the camera saw, in nats."""
    squares: Mapping[Position, Square]


BoxCheck = Callable[[Reading], BoxFit | None]
"""Fits a reading to the box, if it can. The solitaire has no castle, and so no such check."""


def quality_of(reading: Reading, box: BoxCheck | None) -> float:
    """Ranks readings of the same dominoes. It is roughly the count of sure squares."""
    castles = np.argwhere(reading.probabilities[..., CASTLE_KIND] > 0.5)
    # Castles far apart mean two kingdoms run together. Side by side, one hides a square.
    merged = len(castles) > 1 and np.ptp(castles, axis=0).max() > 2
    quality = reading.clear_squares / (len(castles) ** 1.5 if merged else 1)
    if box:
        worth_a_search = reading.has_castle and quality > 0.6 * reading.filled.sum()
        if worth_a_search and (fit := box(reading)):
            quality -= fit.cost / 4
        else:
            quality = 0.92 * quality - 1.5
    misfit = abs(np.log(reading.evidence.detector_pixels / thresholds.BEST_SQUARE_PIXELS))
    return float(
        quality * (1 - 0.4 * max(0, misfit - 0.55) - reading.evidence.residual / 3) - misfit / 2
    )


def is_convincing(reading: Reading, box: BoxCheck | None) -> bool:
    clear = reading.clear_squares
    if clear < max(
        thresholds.CONVINCING_SQUARES, thresholds.CONVINCING_SHARE * reading.filled.sum()
    ):
        return False
    if box and reading.has_castle:
        return clear > thresholds.NO_ACCIDENT_SQUARES or box(reading) is not None
    return clear > (thresholds.NO_CASTLE_SQUARES if box else thresholds.SOLITAIRE_SQUARES)


def shared_squares(reading: Reading, centres: Floats) -> np.ndarray:
    """For each of the reading's squares, which of these points of the photo lie in its middle."""
    squares = reading.corners[reading.filled]
    reach = np.ptp(squares, axis=1)[:, None] * thresholds.SAME_SQUARE_SIDES
    return np.asarray((np.abs(squares.mean(axis=1)[:, None] - centres) < reach).all(axis=2))


def overlap(one: Reading, other: Reading) -> float:
    """The share of the smaller one's squares that are also in the other."""
    shared = shared_squares(one, other.corners[other.filled].mean(axis=1))
    return float(max(shared.any(axis=0).mean(), shared.any(axis=1).mean()))
