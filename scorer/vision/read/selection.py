"""Which groups of squares are kingdoms, which may be, and which only lie near one.

Counts are of clear squares (`Reading.clear_squares`), so that print and clutter weigh little.
"""

from collections.abc import Sequence

import numpy as np

from scorer.rules.regions import connected_regions
from scorer.vision.frames import frames_of, median, project, sizes_of
from scorer.vision.framing import may_be_cut_off, rows_in_view
from scorer.vision.read import thresholds
from scorer.vision.read.plane import TablePlane
from scorer.vision.read.quality import BoxCheck, is_convincing
from scorer.vision.reading import CASTLE_KIND, FOREIGN_KIND, LeftOut, Reading


def _is_real(reading: Reading) -> bool:
    return reading.clear_squares >= max(
        thresholds.ONE_DOMINO_SQUARES, thresholds.REAL_GROUP_SHARE * int(reading.filled.sum())
    )


def _is_made_of_tiles(reading: Reading) -> bool:
    """Whether it is surely dominoes, and not the board or the cards of another game."""
    squares, heat = reading.filled.sum(), reading.evidence.typical_heat
    sure = reading.sure_places.sum()
    if sure >= thresholds.NO_ACCIDENT_SQUARES:
        return True
    if sure >= thresholds.SURE_GROUP_SHARE * squares:
        return reading.has_castle or heat > thresholds.TILE_HEAT
    return bool(
        squares > thresholds.OVER_A_DRAFT_ROW_SQUARES and heat > thresholds.UNKNOWN_TILE_HEAT
    )


def _is_mostly_unsure(reading: Reading) -> bool:
    return bool(reading.sure_places.sum() < thresholds.PICTURE_SURE_SHARE * reading.filled.sum())


def _only_resembles_tiles(reading: Reading) -> bool:
    """Whether neither network is sure of it, as with the artwork on a box lid."""
    return _is_mostly_unsure(reading) and reading.evidence.typical_heat < thresholds.PICTURE_HEAT


def _is_castle_with_land(reading: Reading) -> bool:
    return bool(reading.has_castle and reading.filled.sum() >= thresholds.SMALLEST_KINGDOM_SQUARES)


def _shows_half(reading: Reading, whole: float) -> bool:
    """Whether a group at the frame's edge is half as large as a kingdom of `whole` squares."""
    clear = reading.clear_squares
    if rows_in_view(reading) > thresholds.HALF_A_KINGDOM_SIDES:
        return clear > min(
            thresholds.OVER_TWO_DOMINOES_SQUARES, thresholds.HALF_A_KINGDOM_SHARE * whole
        )
    return bool(reading.filled.sum() > whole * 0.75 and whole < 5 * 5 / 2 and clear > 2.5)


def _may_be_whole(reading: Reading, box: BoxCheck) -> bool:
    """Whether a group at the edge is a castle with whole dominoes, and so perhaps all there is."""
    if not reading.has_castle or _tiles(reading) < thresholds.OVER_A_DRAFT_ROW_SQUARES:
        return False
    fit = box(reading)
    return fit is not None and len(fit.squares) == reading.filled.sum()


def _may_be_narrow(reading: Reading) -> bool:
    """Whether a castle lies at the frame's edge, by squares too cut to show if the land goes on."""
    is_clear = reading.sure_places.sum() > thresholds.CLEAR_GROUP_SHARE * reading.filled.sum()
    return bool(reading.probabilities[..., CASTLE_KIND].max() > 0.5 and not is_clear)


def select_kingdoms(readings: Sequence[Reading], box: BoxCheck | None) -> list[Reading]:
    """Leave out loose dominoes, spare castles, and strips of a neighbour's kingdom."""
    real = list(filter(_is_real, readings))
    if not box:
        return [r for r in real if r.clear_squares > thresholds.OVER_A_DOMINO_SQUARES]
    if not any(map(_is_made_of_tiles, real)):
        return []
    # Beside real dominoes such a group is no player, though `left_out` may still warn of it.
    real = [r for r in real if _is_made_of_tiles(r) or not _only_resembles_tiles(r)]
    castled = list(filter(_is_castle_with_land, real))
    if not castled:
        return [r for r in real if r.clear_squares > thresholds.OVER_TWO_DOMINOES_SQUARES][:1]
    largest = max(r.clear_squares for r in castled)

    def counts(reading: Reading) -> bool:
        clear = reading.clear_squares
        if reading in castled and clear == largest:
            return True
        if may_be_cut_off(reading):
            return _shows_half(reading, largest) or _may_be_whole(reading, box)
        if reading in castled:
            return is_convincing(reading, box) or clear > thresholds.OVER_A_DRAFT_ROW_SQUARES
        return clear > min(thresholds.OVER_TWO_DRAFT_ROWS_SQUARES, 2 * largest)

    return sorted(filter(counts, real), key=lambda r: may_be_cut_off(r) or r not in castled)


def _are_near(one: Reading, other: Reading) -> bool:
    squares = one.corners[one.filled]
    axes = np.column_stack([squares[0, 1] - squares[0, 0], squares[0, 3] - squares[0, 0]])
    apart = squares.mean(axis=1)[:, None] - other.corners[other.filled].mean(axis=1)
    return bool(
        np.abs(apart @ np.linalg.pinv(axes).T).max(axis=2).min() < thresholds.PIECES_APART_SIDES
    )


def _tiles(reading: Reading) -> float:
    """About how many of this game's tiles it holds, even if no one of them can be named."""
    return float(
        (1 - reading.probabilities[reading.filled][:, FOREIGN_KIND - 1 :].sum(axis=1)).sum()
    )


def _has_sure_beginning(reading: Reading) -> bool:
    """Whether it surely holds a castle and a domino, whatever pattern was read around them."""
    is_castle = reading.probabilities[..., CASTLE_KIND] > 0.5
    sure = reading.sure_places
    return bool((sure & is_castle).any() and sure.sum() >= thresholds.SMALLEST_KINGDOM_SQUARES)


def _is_print(reading: Reading, main: Reading) -> bool:
    """Whether its squares are unclear, and far too large to lie on the main kingdom's table."""
    if reading.clear_squares > thresholds.PRINT_CLEAR_SHARE * reading.filled.sum():
        return False
    plane = TablePlane.under(main.corners[main.filled], np.argwhere(main.filled))
    if plane is None or main.clear_squares < thresholds.OVER_A_DRAFT_ROW_SQUARES:
        return False
    on_the_table = project(np.linalg.inv(plane.homography), reading.corners[reading.filled])
    return bool(median(sizes_of(frames_of(on_the_table))) > thresholds.PRINT_SIZE_FACTOR)


def _is_a_picture(group: Sequence[Reading], main: Reading) -> bool:
    """Whether it is print, such as a box lid: seen well, yet unclear, and small for a kingdom."""
    tiles = sum(map(_tiles, group))
    return tiles < thresholds.HALF_A_KINGDOM_SHARE * main.clear_squares and all(
        _is_mostly_unsure(piece)
        and piece.evidence.square_pixels > thresholds.PICTURE_SQUARE_PIXELS
        and piece.evidence.frame_distance > 1
        and not _has_sure_beginning(piece)
        for piece in group
    )


def left_out(readings: Sequence[Reading], kingdoms: Sequence[Reading]) -> list[LeftOut]:
    """What looks like a player's kingdom, or like a strip of one, and is not among the kingdoms."""
    rest = [
        r for r in readings if r not in kingdoms and _tiles(r) > thresholds.ONE_DOMINO_SQUARES - 0.5
    ]
    pieces = [r for r in rest if _tiles(r) > thresholds.OVER_A_DOMINO_SQUARES or may_be_cut_off(r)]
    pieces = [r for r in pieces if _has_sure_beginning(r) or not _is_print(r, kingdoms[0])]
    found = []
    for group in connected_regions(pieces, lambda r: (p for p in pieces if _are_near(r, p))):
        tiles = sum(map(_tiles, group))
        outline = np.concatenate([piece.corners[piece.filled] for piece in group]).reshape(-1, 2)
        is_strip = all(
            may_be_cut_off(p) and rows_in_view(p) <= thresholds.HALF_A_KINGDOM_SIDES for p in group
        )
        if (
            is_strip
            and not any(map(_may_be_narrow, group))
            and tiles > thresholds.OVER_A_DOMINO_SQUARES
        ):
            found.append(LeftOut.around(outline, needs_review=False))
        elif not _is_a_picture(group, kingdoms[0]) and tiles > (
            thresholds.OVER_TWO_DOMINOES_SQUARES
            if any(map(_is_castle_with_land, group))
            else thresholds.OVER_A_DRAFT_ROW_SQUARES
        ):
            found.append(LeftOut.around(outline, needs_review=True))
    return found
