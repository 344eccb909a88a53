"""Which groups of squares are kingdoms, which may be, and which only lie near one.

Counts are of clear squares (`Reading.clear_squares`), so that print and clutter weigh little.
"""

from collections.abc import Sequence

import numpy as np

from scorer.rules.regions import connected_regions
from scorer.vision.frames import frames_of, median, project, sizes_of
from scorer.vision.framing import may_be_cut_off, rows_in_view
from scorer.vision.read.plane import TablePlane
from scorer.vision.read.quality import is_convincing
from scorer.vision.reading import FOREIGN_KIND, LeftOut, Reading
from scorer.vision.solve.candidates import find_candidates

_ONE_DOMINO = 2
_LEAST_CLEAR_SHARE = 0.3
"""A patterned cloth gives many squares, but few that are clearly any one face."""
_SMALLEST_KINGDOM = 3
"""A castle and one domino."""
_MORE_THAN_A_DOMINO, _MORE_THAN_TWO_DOMINOES = 2.5, 4
_MORE_THAN_A_DRAFT_ROW = 8.3
"""Four dominoes wait in a row, and a spare castle may lie beside them."""
_MORE_THAN_TWO_DRAFT_ROWS = 18
"""So many squares together are a kingdom even if its castle is not seen."""
_HALF_THE_ROWS, _HALF_THE_SQUARES, _FULL_KINGDOM = 2.3, 0.45, 25
"""A little under half of five rows, or of another player's squares: a doubt goes to listing it."""
_CLEARER_THAN_PRINT, _LARGER_THAN_A_SQUARE = 0.6, 2
"""The plane misjudges a far square by half at most, so twice the size is a pattern."""
_PIECES_APART = 2.6
"""In squares between centres. Groups this near may be one kingdom with a row unseen."""


def _is_real(reading: Reading) -> bool:
    return reading.clear_squares >= max(_ONE_DOMINO, _LEAST_CLEAR_SHARE * int(reading.filled.sum()))


def _is_crowned(reading: Reading) -> bool:
    return bool(reading.has_castle and reading.filled.sum() >= _SMALLEST_KINGDOM)


def _shows_half(reading: Reading, whole: float) -> bool:
    """Of a group at the frame's edge, beside a kingdom of `whole` clear squares."""
    clear = reading.clear_squares
    if rows_in_view(reading) > _HALF_THE_ROWS:
        return clear > min(_MORE_THAN_TWO_DOMINOES, _HALF_THE_SQUARES * whole)
    return bool(reading.filled.sum() > whole * 0.75 and whole < _FULL_KINGDOM / 2 and clear > 2.5)


def _may_be_whole(reading: Reading) -> bool:
    """A castle with whole dominoes may be all of a narrow kingdom. A strip cuts some in two."""
    if not reading.has_castle or _tiles(reading) < _MORE_THAN_A_DRAFT_ROW:
        return False
    candidates = find_candidates(reading)
    return bool(candidates.buildable) and len(candidates.best.squares) == reading.filled.sum()


def select_kingdoms(readings: Sequence[Reading], castle_required: bool) -> list[Reading]:
    """Leave out loose dominoes, spare castles, and strips of a neighbour's kingdom."""
    real = list(filter(_is_real, readings))
    crowned = list(filter(_is_crowned, real))
    if not castle_required:
        return [r for r in real if r.clear_squares > _MORE_THAN_A_DOMINO]
    if not crowned:
        return [r for r in real if r.clear_squares > _MORE_THAN_TWO_DOMINOES][:1]
    largest = max(r.clear_squares for r in crowned)

    def counts(reading: Reading) -> bool:
        clear = reading.clear_squares
        if reading in crowned and clear == largest:
            return True
        if may_be_cut_off(reading):
            return _shows_half(reading, largest) or _may_be_whole(reading)
        if reading in crowned:
            return is_convincing(reading, True) or clear > _MORE_THAN_A_DRAFT_ROW
        return clear > min(_MORE_THAN_TWO_DRAFT_ROWS, 2 * largest)

    return sorted(filter(counts, real), key=lambda r: may_be_cut_off(r) or r not in crowned)


def _are_near(one: Reading, other: Reading) -> bool:
    squares = one.corners[one.filled]
    axes = np.column_stack([squares[0, 1] - squares[0, 0], squares[0, 3] - squares[0, 0]])
    apart = squares.mean(axis=1)[:, None] - other.corners[other.filled].mean(axis=1)
    return bool(np.abs(apart @ np.linalg.pinv(axes).T).max(axis=2).min() < _PIECES_APART)


def _tiles(reading: Reading) -> float:
    """About how many of this game's tiles it holds, even if no one of them can be named."""
    return float(
        (1 - reading.probabilities[reading.filled][:, FOREIGN_KIND - 1 :].sum(axis=1)).sum()
    )


def _is_print(reading: Reading, main: Reading) -> bool:
    """Whether its squares are unclear, and far too large to lie on the main kingdom's table."""
    if reading.clear_squares > _CLEARER_THAN_PRINT * reading.filled.sum():
        return False
    plane = TablePlane.under(main.corners[main.filled], np.argwhere(main.filled))
    if plane is None or main.clear_squares < _MORE_THAN_A_DRAFT_ROW:
        return False
    on_the_table = project(np.linalg.inv(plane.homography), reading.corners[reading.filled])
    return bool(median(sizes_of(frames_of(on_the_table))) > _LARGER_THAN_A_SQUARE)


def left_out(readings: Sequence[Reading], kingdoms: Sequence[Reading]) -> list[LeftOut]:
    """What looks like a player's kingdom, or like a strip of one, and is not among the kingdoms."""
    rest = [r for r in readings if r not in kingdoms and _tiles(r) > _ONE_DOMINO - 0.5]
    pieces = [r for r in rest if _tiles(r) > _MORE_THAN_A_DOMINO or may_be_cut_off(r)]
    pieces = [r for r in pieces if not _is_print(r, kingdoms[0])]
    found = []
    for group in connected_regions(pieces, lambda r: (p for p in pieces if _are_near(r, p))):
        tiles = sum(map(_tiles, group))
        outline = np.concatenate([piece.corners[piece.filled] for piece in group]).reshape(-1, 2)
        is_strip = all(may_be_cut_off(p) and rows_in_view(p) <= _HALF_THE_ROWS for p in group)
        if is_strip and tiles > _MORE_THAN_A_DOMINO:
            found.append(LeftOut.around(outline, needs_review=False))
        elif tiles > (
            _MORE_THAN_TWO_DOMINOES if any(map(_is_crowned, group)) else _MORE_THAN_A_DRAFT_ROW
        ):
            found.append(LeftOut.around(outline, needs_review=True))
    return found
