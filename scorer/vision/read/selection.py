"""Which groups of squares are kingdoms, and which only lie near one.

Counts are of clear squares (`Reading.clear_squares`), so that print and clutter weigh little.
"""

from collections.abc import Sequence

from scorer.vision.correct.framing import may_be_cut_off
from scorer.vision.read.quality import is_convincing
from scorer.vision.reading import Reading

_ONE_DOMINO = 2
_LEAST_CLEAR_SHARE = 0.3
"""A patterned cloth gives many squares, but few that are clearly any one face."""
_SMALLEST_KINGDOM = 3
"""A castle and one domino."""
_MORE_THAN_A_DOMINO, _MORE_THAN_TWO_DOMINOES = 2.5, 4
_MORE_THAN_A_DRAFT_ROW = 8
"""Four dominoes wait in a row, and a spare castle may lie beside them."""
_MORE_THAN_TWO_DRAFT_ROWS = 18
"""So many squares together are a kingdom even if its castle is not seen."""
_MOST_OF_A_KINGDOM = 0.7
"""At the frame's edge, less than this share of a whole kingdom is a neighbour's strip."""


def select_kingdoms(readings: Sequence[Reading], castle_required: bool) -> list[Reading]:
    """Leave out loose dominoes, spare castles, and strips of a neighbour's kingdom."""
    real = [
        r
        for r in readings
        if r.clear_squares >= max(_ONE_DOMINO, _LEAST_CLEAR_SHARE * r.filled.sum())
    ]
    crowned = [r for r in real if r.has_castle and r.filled.sum() >= _SMALLEST_KINGDOM]
    if not castle_required:
        return [r for r in real if r.clear_squares > _MORE_THAN_A_DOMINO]
    if not crowned:
        return [r for r in real if r.clear_squares > _MORE_THAN_TWO_DOMINOES][:1]
    whole = [r.clear_squares for r in crowned if not may_be_cut_off(r)]
    largest = max(r.clear_squares for r in crowned)

    def counts(reading: Reading) -> bool:
        clear = reading.clear_squares
        if whole and may_be_cut_off(reading):
            is_large = reading in crowned or clear > _MORE_THAN_TWO_DRAFT_ROWS
            return is_large and clear > _MOST_OF_A_KINGDOM * max(whole)
        if reading in crowned:
            return (
                clear == largest or is_convincing(reading, True) or clear > _MORE_THAN_A_DRAFT_ROW
            )
        return clear > min(_MORE_THAN_TWO_DRAFT_ROWS, 2 * largest)

    return sorted(filter(counts, real), key=lambda r: may_be_cut_off(r) or r not in crowned)
