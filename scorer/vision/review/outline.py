"""Where a kingdom ends: squares that stick out of a 5 x 5 or a 7 x 7, or that lack a partner."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scorer.rules.kingdom import sides
from scorer.vision.framing import share_in_view
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FOREIGN_KIND, KINDS, Floats, Reading

_NEARLY_FULL = {5: 21, 7: 43}
_ONE_DOMINO, _MOST_STRAYS, _FEWEST_KEPT = 2, 4, 9
_STRAY_BY_FULL, _STRAY_BY_DOUBT = 0.4, 0.15
_SLIVER = 0.55
"""With less of it in view, a printed picture is hard to tell from a square."""
_STRAY_SLIVER, _CLEAR = 0.999, 0.9
_LIKELY_FACE = 0.5


def _outsides(filled: np.ndarray, weights: Floats, size: int) -> list[np.ndarray]:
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
    slivers = share_in_view(reading) < _SLIVER
    for size, nearly_full in _NEARLY_FULL.items():
        for outside in _outsides(filled, np.where(slivers, 0.1, 1), size):
            kept, strays = filled & ~outside, outside & ~slivers
            if kept.sum() < _FEWEST_KEPT or strays.sum() > _MOST_STRAYS or not outside.any():
                continue
            if kept.sum() >= nearly_full:
                return np.where(slivers, _STRAY_SLIVER, _STRAY_BY_FULL) * outside
            if strays.sum() <= _ONE_DOMINO or not _matches_beside(outside, kept, kinds):
                chances[outside] = _STRAY_BY_DOUBT
    return chances


def may_hold_a_discard(filled: np.ndarray, game_size: int | None) -> bool:
    """Whether one domino alone makes the kingdom too large. No photo tells if it was played."""
    return any(
        0 < outside.sum() <= _ONE_DOMINO and (filled & ~outside).sum() >= _FEWEST_KEPT
        for size in ([game_size] if game_size else _NEARLY_FULL)
        for outside in _outsides(filled, np.ones(filled.shape), size)
    )


def may_go_on_past_the_frame(reading: Reading, kept: np.ndarray) -> bool:
    """Whether slivers that were taken for print look enough like squares to ask a person."""
    dropped = reading.filled & ~kept & (share_in_view(reading) < _SLIVER)
    clear = reading.probabilities[dropped][:, :EMPTY_KIND].max(axis=1, initial=0) > _CLEAR
    return bool(clear.any() or dropped.sum() > _ONE_DOMINO)


def leaves_out_half_a_domino(reading: Reading, kept: np.ndarray) -> bool:
    """Whether one square was seen and dropped for want of a partner, which may be covered."""
    dropped = reading.filled & ~kept
    if dropped.sum() != 1 or (kept & ~reading.filled).any():
        return False
    is_face = reading.probabilities[dropped][0, :CASTLE_KIND].max() > _LIKELY_FACE
    return bool(is_face and share_in_view(reading)[dropped][0] >= _SLIVER)
