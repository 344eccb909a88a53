"""Whether the photo's edge may have cut a kingdom off."""

import numpy as np

from scorer.rules.kingdom import Position, longest_span, sides
from scorer.vision.frames import median
from scorer.vision.reading import SURE_CHANCE, Reading

_ENOUGH_TO_READ, _ENOUGH_TO_NOTICE = 0.45, 0.2
"""The share of a square that shows its crowns, and the share that shows it is there."""
_NEARLY_FULL = 19
_ROOM_TO_SPARE = 0.6
"""Whoever crops a photo to the kingdom leaves less of a square than this on every side."""
_STEPS = ((0, -1), (0, 1), (1, -1), (1, 1))


def share_in_view(reading: Reading) -> np.ndarray:
    """Roughly how much of each place the photo shows, from 0 to 1."""
    if reading.in_view is not None:
        return reading.in_view
    low, high = reading.corners.min(axis=2), reading.corners.max(axis=2)
    shown = (high.clip(0, 1) - low.clip(0, 1)) / np.maximum(high - low, 1e-9)
    return np.asarray(shown.prod(axis=2))


def may_be_cut_off(
    reading: Reading, filled: np.ndarray | None = None, size: int | None = None
) -> bool:
    """True when a square is mostly out of sight, or a place where the rules allow one more.

    A kingdom that spans the full 5 or 7 cannot go on in that direction, so a tight crop is fine.
    """
    if filled is None:
        filled = reading.filled
    spots = np.argwhere(filled)
    first, last = spots.min(axis=0), spots.max(axis=0)
    spans = last - first + 1
    size = 5 if spans.max() <= 5 and size != 7 else 7
    shown = share_in_view(reading)
    if (shown[filled] < _ENOUGH_TO_READ).any():
        return True
    unseen = shown < _ENOUGH_TO_NOTICE
    if not unseen.any():
        return False
    open_sides = 0
    for axis, step in _STEPS:
        beside = np.argwhere(np.roll(filled, step, axis) & ~filled & unseen)
        beyond = (beside[:, axis] < first[axis]) | (beside[:, axis] > last[axis])
        if (~beyond).any() or (beyond.any() and spans[axis] != size):
            return True
        open_sides += bool(beyond.any())
    # A ragged 5 x 5 against the edge may as well be part of an unfinished 7 x 7.
    return bool(open_sides and (spans.max() > 7 or (size == 5 and filled.sum() < _NEARLY_FULL)))


def _shown_beyond(reading: Reading, filled: np.ndarray) -> np.ndarray:
    """For each axis and each of its two ends, how much of the next row the photo shows."""
    shown, beyond = share_in_view(reading), np.ones((2, 2))
    for axis, (shares, own) in enumerate(((shown, filled), (shown.T, filled.T))):
        lines, across = np.flatnonzero(own.any(axis=1)), own.any(axis=0)
        for end, line in enumerate((lines[0] - 1, lines[-1] + 1)):
            if 0 <= line < len(shares):
                beyond[axis, end] = median(shares[line, across])
    return beyond


def may_be_part_of_a_duel(reading: Reading, filled: np.ndarray, misplaced: bool) -> bool:
    """Whether a 5 x 5 that the frame bounds both ways is a piece of a 7 x 7, and no tight crop.

    Such a piece has table on its other sides, or dominoes that do not lead back to the castle.
    """
    if np.ptp(np.argwhere(filled), axis=0).max() >= 5:
        return False
    beyond = _shown_beyond(reading, filled)
    bounded = beyond.min(axis=1).max() < _ENOUGH_TO_NOTICE
    return bool(bounded and (misplaced or beyond.max(axis=1).min() > _ROOM_TO_SPARE))


def has_halves_outside(reading: Reading) -> bool:
    """Whether seams show that the photo's edge cuts two dominoes. One would leave a lone half."""
    if reading.sides is None:
        return False
    unseen = np.pad(share_in_view(reading) < _ENOUGH_TO_READ, 1, constant_values=True)
    beside = np.stack(
        [unseen[:-2, 1:-1], unseen[1:-1, 2:], unseen[2:, 1:-1], unseen[1:-1, :-2]], -1
    )
    return bool(((reading.sides * beside).sum(axis=2)[reading.sure_places] > SURE_CHANCE).sum() > 1)


def room_for_a_domino(filled: np.ndarray) -> list[tuple[Position, Position]]:
    """The pairs of empty places where one more domino would touch the kingdom and fit its size."""
    squares = {(row, col) for row, col in np.argwhere(filled).tolist()}
    rows, cols = zip(*squares, strict=True)
    size = 5 if longest_span(squares) <= 5 else 7
    free = {
        (row, col)
        for row in range(max(max(rows) - size + 1, 0), min(min(rows) + size, filled.shape[0]))
        for col in range(max(max(cols) - size + 1, 0), min(min(cols) + size, filled.shape[1]))
    } - squares
    beside = free.intersection(side for place in squares for side in sides(place))
    return [(one, other) for one in sorted(beside) for other in sides(one) if other in free]
