"""Signs that a kingdom may not end where it was read to end."""

import numpy as np

from scorer.rules.kingdom import Position, Square
from scorer.vision.framing import share_in_view
from scorer.vision.reading import CASTLE_KIND, EMPTY_KIND, FACES, Reading
from scorer.vision.review import thresholds
from scorer.vision.solve.strays import outside_windows
from scorer.vision.solve.thresholds import FEWEST_KEPT_SQUARES, NEARLY_FULL_SQUARES, SLIVER_SHARE


def may_hold_a_discard(filled: np.ndarray, game_size: int | None) -> bool:
    """Whether one domino alone makes the kingdom too large. No photo tells if it was played.

    One that lies half inside was played, unless the kingdom had hardly any other room for it.
    """
    return any(
        0 < outside.sum() <= 2
        and (filled & ~outside).sum()
        >= (FEWEST_KEPT_SQUARES if outside.sum() == 2 or game_size else NEARLY_FULL_SQUARES[size])
        for size in ([game_size] if game_size else (5, 7))
        for outside in outside_windows(filled, np.ones(filled.shape), size)
    )


def may_go_on_past_the_frame(reading: Reading, kept: np.ndarray, looks_whole: bool) -> bool:
    """Whether slivers that were taken for print look enough like squares to ask a person."""
    dropped = reading.filled & ~kept & (share_in_view(reading) < SLIVER_SHARE)
    clear = (
        reading.probabilities[dropped][:, :EMPTY_KIND].max(axis=1, initial=0)
        > thresholds.DROPPED_SLIVER_CHANCE
    )
    return bool(clear.any() or (dropped.sum() > 2 and not looks_whole))


def lone_half(reading: Reading, kept: np.ndarray) -> tuple[Position, Square] | None:
    """The one square that was seen and dropped for want of a partner, which may be covered."""
    dropped = reading.filled & ~kept
    if dropped.sum() != 1 or (kept & ~reading.filled).any():
        return None
    ((row, col),) = np.argwhere(dropped).tolist()
    chances = reading.probabilities[row, col, :CASTLE_KIND]
    is_face = chances.max() > thresholds.DROPPED_FACE_CHANCE
    is_whole = share_in_view(reading)[row, col] >= SLIVER_SHARE
    return ((row, col), FACES[chances.argmax()]) if is_face and is_whole else None
