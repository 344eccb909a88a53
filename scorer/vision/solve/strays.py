"""Squares that stick out of a 5 x 5 or a 7 x 7, and so may be no part of the kingdom."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.rules.kingdom import sides
from scorer.vision.framing import share_in_view
from scorer.vision.reading import FOREIGN_KIND, KINDS, Floats, Reading
from scorer.vision.solve import thresholds


def outside_windows(filled: np.ndarray, weights: Floats, size: int) -> list[np.ndarray]:
    """What lies outside each window of this size that holds the most."""
    window = min(size, filled.shape[0]), min(size, filled.shape[1])
    inside = sliding_window_view(weights * filled, window).sum(axis=(2, 3))
    outsides = []
    for row, col in np.argwhere(inside > inside.max() - 1e-6):
        outsides.append(filled.copy())
        outsides[-1][row : row + size, col : col + size] = False
    return outsides


def _matches_beside(these: np.ndarray, those: np.ndarray, kinds: np.ndarray) -> bool:
    """Whether the side-to-side rule joins any of these squares to those."""
    terrains = {
        (row, col): square.terrain
        for row, col in np.argwhere(those).tolist()
        if (square := KINDS[kinds[row, col]])
    }
    return any(
        side in terrains and terrains[side] in (None, square.terrain)
        for row, col in np.argwhere(these).tolist()
        if (square := KINDS[kinds[row, col]])
        for side in sides((row, col))
    )


def chance_of_stray(reading: Reading) -> Floats:
    """For each place, the chance that its square is a discard, or print at the photo's edge.

    A discard is likely if the rest is nearly full. It is possible if it is a single domino, or
    matches nothing beside it.
    """
    filled, chances = reading.filled, np.zeros(reading.filled.shape)
    kinds = reading.probabilities[..., :FOREIGN_KIND].argmax(axis=2)
    slivers = share_in_view(reading) < thresholds.SLIVER_SHARE
    for size, nearly_full in thresholds.NEARLY_FULL_SQUARES.items():
        for outside in outside_windows(filled, np.where(slivers, 0.1, 1), size):
            kept, strays = filled & ~outside, outside & ~slivers
            if (
                kept.sum() < thresholds.FEWEST_KEPT_SQUARES
                or strays.sum() > thresholds.MOST_STRAY_SQUARES
                or not outside.any()
            ):
                continue
            if kept.sum() >= nearly_full:
                return (
                    np.where(
                        slivers, thresholds.STRAY_SLIVER_CHANCE, thresholds.STRAY_BESIDE_FULL_CHANCE
                    )
                    * outside
                )
            if strays.sum() <= 2 or not _matches_beside(outside, kept, kinds):
                chances[outside] = thresholds.STRAY_CHANCE
    return chances
