"""How good a reading is, and whether two readings are of the same dominoes."""

import numpy as np

from scorer.vision.reading import CASTLE_KIND, Floats, Reading
from scorer.vision.solve.candidates import find_candidates

_BEST_DEPTH = 35
"""The size of square, in pixels, that the detector is best at."""
_FEWEST_CONVINCING, _CONVINCING_SHARE = 2.3, 0.7
"""A castle and a domino, nearly clear; and of a larger group, most of its squares."""
_BEYOND_CHANCE = 12
"""So many clear squares around a castle are no accident, even if one is misread."""
_WITHOUT_A_CASTLE, _SOLITAIRE_WITHOUT_A_CASTLE = 20, 8
"""More than the dominoes that may wait beside a kingdom, or beside the solitaire."""
_SAME_PLACE = 0.4
"""Two centres within this share of a square are the same square."""


def quality_of(reading: Reading, castle_required: bool) -> float:
    """Which of two readings of the same dominoes to keep: about its count of sure squares."""
    castles = np.argwhere(reading.probabilities[..., CASTLE_KIND] > 0.5)
    # Castles far apart mean two kingdoms run together. Side by side, one hides a square.
    merged = len(castles) > 1 and np.ptp(castles, axis=0).max() > 2
    quality = reading.clear_squares / (len(castles) ** 1.5 if merged else 1)
    if castle_required:
        worth_a_search = reading.has_castle and quality > 0.6 * reading.filled.sum()
        candidates = find_candidates(reading) if worth_a_search else None
        if candidates and candidates.buildable:
            quality -= candidates.best.cost / 4
        else:
            quality = 0.92 * quality - 1.5
    misfit = abs(np.log(reading.evidence.detector_pixels / _BEST_DEPTH))
    return float(
        quality * (1 - 0.4 * max(0, misfit - 0.55) - reading.evidence.residual / 3) - misfit / 2
    )


def is_convincing(reading: Reading, castle_required: bool) -> bool:
    clear = reading.clear_squares
    if clear < max(_FEWEST_CONVINCING, _CONVINCING_SHARE * reading.filled.sum()):
        return False
    if castle_required and reading.has_castle:
        return clear > _BEYOND_CHANCE or bool(find_candidates(reading).buildable)
    return clear > (_WITHOUT_A_CASTLE if castle_required else _SOLITAIRE_WITHOUT_A_CASTLE)


def shared_squares(reading: Reading, centres: Floats) -> np.ndarray:
    """For each of the reading's squares, which of these points of the photo lie in its middle."""
    squares = reading.corners[reading.filled]
    reach = np.ptp(squares, axis=1)[:, None] * _SAME_PLACE
    return np.asarray((np.abs(squares.mean(axis=1)[:, None] - centres) < reach).all(axis=2))


def overlap(one: Reading, other: Reading) -> float:
    """The share of the smaller one's squares that are also in the other."""
    shared = shared_squares(one, other.corners[other.filled].mean(axis=1))
    return float(max(shared.any(axis=0).mean(), shared.any(axis=1).mean()))
