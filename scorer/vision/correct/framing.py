"""Whether the photo's edge may have cut a kingdom off."""

import numpy as np

from scorer.vision.reading import Reading

_ENOUGH_TO_READ, _ENOUGH_TO_NOTICE = 0.45, 0.2
"""The share of a square that shows its crowns, and the share that shows it is there."""
_NEARLY_FULL = 19
_STEPS = ((0, -1), (0, 1), (1, -1), (1, 1))


def share_in_view(reading: Reading) -> np.ndarray:
    """Roughly how much of each place the photo shows, from 0 to 1."""
    low, high = reading.corners.min(axis=2), reading.corners.max(axis=2)
    shown = (high.clip(0, 1) - low.clip(0, 1)) / np.maximum(high - low, 1e-9)
    return np.asarray(shown.prod(axis=2))


def may_be_cut_off(reading: Reading, filled: np.ndarray | None = None) -> bool:
    """True when a square is mostly out of sight, or a place where the rules allow one more.

    A kingdom that spans the full 5 or 7 cannot go on in that direction, so a tight crop is fine.
    """
    if filled is None:
        filled = reading.filled
    spots = np.argwhere(filled)
    first, last = spots.min(axis=0), spots.max(axis=0)
    spans = last - first + 1
    size = 5 if spans.max() <= 5 else 7
    shown = share_in_view(reading)
    if (shown[filled] < _ENOUGH_TO_READ).any():
        return True
    unseen = shown < _ENOUGH_TO_NOTICE
    open_sides = 0
    for axis, step in _STEPS:
        beside = np.argwhere(np.roll(filled, step, axis) & ~filled & unseen)
        beyond = (beside[:, axis] < first[axis]) | (beside[:, axis] > last[axis])
        if (~beyond).any() or (beyond.any() and spans[axis] != size):
            return True
        open_sides += bool(beyond.any())
    # A ragged 5 x 5 against the edge may as well be part of an unfinished 7 x 7.
    return bool(open_sides and (spans.max() > 7 or (size == 5 and filled.sum() < _NEARLY_FULL)))
