"""Kingdoms of unknown artwork. The camera finds their places, and the players name the squares."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from scorer.rules.kingdom import CASTLE
from scorer.rules.options import STANDARD_SIZE
from scorer.table.boards import EditorFrame, layout_of
from scorer.table.model import Board, Edit, PlacedPhoto, Seat, SeatNotice, Table, TableChange
from scorer.table.places import Picture, PlaceInPhoto, Point, notation, parse_place, place_key
from scorer.table.readings import places_in, reading_of
from scorer.table.refusals import Malformed
from scorer.table.seating import TOO_MANY, displaced, give, most_seats, seat_boards
from scorer.table.settling import settle_table
from scorer.table.sightings import ReadPhoto
from scorer.teaching.box import ABOUT_ARTWORK
from scorer.vision.backends.pictures import fit_homography
from scorer.vision.frames import UNIT_CORNERS, project
from scorer.vision.reading import EMPTY_KIND, KINDS, SURE_CHANCE, Reading, kinds_of
from scorer.vision.review.causes import Cause

_EMPTY, _CASTLE = notation(None), notation(CASTLE)


def strange_boards(table: Table) -> list[Board]:
    """Those whose artwork the camera doubts, and that nobody has confirmed."""
    read = (board for board in table.boards if board.seen and board.total is None)
    return [board for board in read if _is_strange(layout_of(board).causes)]


def next_to_enter(table: Table) -> Seat | None:
    traced = ((one, one.board) for one in table.seats if one.board and one.board.tracing)
    open_seats = (one for one, board in traced if board.total is None and _is_open(board))
    return next(open_seats, None)


def trace_strange_boards(table: Table) -> Table:
    """The box is unknown, so drop each reading that is neither sure nor confirmed.

    Unknown artwork can pass for an ordinary doubt. The squares that a player has named stay.
    """
    if not (strange := strange_boards(table)):
        return table
    for board in (one for one in table.boards if one in strange or _is_unchecked(one)):
        traced = _traced(board)
        shown = traced.tracing.places if traced.tracing else {}
        put = {key: one for edit in board.edits for key, one in edit.put.items() if key in shown}
        table = table.with_board(traced.edited(Edit(put=put)) if put else traced)
    return settle_table(table)


def without_other_games_readings(table: Table) -> Table:
    """Where the camera took this game for another, only the places that it found are kept."""
    kinds = kinds_of(table.rules.options.ruleset.box)
    for board in table.boards:
        if board.seen and kinds != (reading_of(board.views[0]).kinds if board.views else KINDS):
            table = table.with_board(_traced(board))
    return table


def must_be_traced(table: Table, photo: ReadPhoto) -> bool:
    """Whether a new photo's faces are of no use, being another game's or of a box still unknown."""
    ruleset, readings = table.rules.options.ruleset, photo.found.readings
    if readings[0].kinds != kinds_of(ruleset.box):
        return True
    is_unknown = any(one.tracing for one in table.boards) and not all(map(_is_sure, readings))
    return not photo.box and (is_unknown or not ruleset.has_known_artwork)


def receive_photos(table: Table, photos: Sequence[ReadPhoto], sender: str | None) -> TableChange:
    """Add each kingdom that the photos show, to be entered."""
    boards = []
    for photo in photos:
        readings = photo.found.readings
        whole = [one for one in readings if Cause.CUT_OFF not in one.causes] or readings
        boards += [board_over(photo.picture, places_in(one)) for one in whole]
        missed = (one for one in photo.left_out() if one.needs_review)
        table = replace(table, left_out=(*table.left_out, *missed))
    change = receive_boards(table, boards, sender)
    is_whole_table = len(change.table.boards) - len(table.boards) > 1
    return (
        change._replace(table=replace(change.table, more_may_come=False))
        if is_whole_table
        else change
    )


def receive_boards(table: Table, boards: Sequence[Board], sender: str | None) -> TableChange:
    """A lone kingdom is the sender's. One from a photo that came before is not added again."""
    if len(boards) == 1 and (seat := table.find(sender)):
        table = seat_boards(give(table, seat.id, boards[0]), displaced(seat, boards[0]))
        return TableChange(settle_table(table), (seat.id,))
    new: list[Board] = []
    for board in boards:
        if _corners_of(board) not in map(_corners_of, (*table.boards, *new)):
            new.append(board)
    expected, table = len(table.boards) + len(new), seat_boards(table, new)
    too_many = SeatNotice(TOO_MANY.filled(most=most_seats(table)))
    return TableChange(table, (), (too_many,) if len(table.boards) < expected else ())


def board_over(picture: Picture, places: Mapping[str, PlaceInPhoto]) -> Board:
    """An empty grid around the places that hold a tile.

    A missed row is easy to overlook, so doubtful places count too while a kingdom has room.
    """
    empty = {parse_place(key): one.chances.get(_EMPTY, 0) for key, one in places.items()}
    frame = EditorFrame.around([place for place in empty if empty[place] < 1 / 2] or empty)
    for place in sorted((one for one in empty if empty[one] < SURE_CHANCE), key=empty.__getitem__):
        wider = frame.including([place])
        if len(wider.rows) <= max(len(frame.rows), STANDARD_SIZE) and len(wider.cols) <= max(
            len(frame.cols), STANDARD_SIZE
        ):
            frame = wider
    inside = {key: places[key] for key in map(place_key, frame.places) if key in places}
    tracing = PlacedPhoto(picture, inside)
    return Board(frame, photo=picture, tracing=tracing, guesses=plain_places(tracing))


def board_between(picture: Picture, marks: Sequence[Point], rows: int, cols: int) -> Board:
    """An even grid between four corners, in any order."""
    around = np.array(marks) - np.mean(marks, axis=0)
    outline = np.array(marks)[np.argsort(np.arctan2(around[:, 1], around[:, 0]))]
    outline = np.roll(outline, -int(outline.sum(axis=1).argmin()), axis=0)
    homography = fit_homography((UNIT_CORNERS + 0.5) * (cols, rows) - 0.5, outline)
    if homography is None:
        raise Malformed
    places = {}
    for row, col in np.ndindex(rows, cols):
        corners = project(homography, UNIT_CORNERS + np.array([col, row])).round(4).tolist()
        places[place_key((row, col))] = PlaceInPhoto(corners, {})
    return board_over(picture, places)


def plain_places(tracing: PlacedPhoto) -> dict[str, str]:
    """The gaps and the castle, which the camera often knows whatever the artwork."""
    chances = {key: place.chances for key, place in tracing.places.items()}
    plain = {key: _EMPTY for key, own in chances.items() if own.get(_EMPTY, 0) > SURE_CHANCE}
    castles = [key for key, own in chances.items() if own.get(_CASTLE, 0) > SURE_CHANCE]
    return plain | dict.fromkeys(castles if len(castles) == 1 else (), _CASTLE)


def _traced(board: Board) -> Board:
    assert board.seen
    traced = board_over(board.seen.picture, board.seen.places)
    return replace(traced, id=board.id, total=board.total, castle=board.colour)


def _is_sure(reading: Reading) -> bool:
    """Its gaps count too, since a plain half of unknown artwork can pass for the table."""
    is_bare = reading.probabilities[..., EMPTY_KIND] > SURE_CHANCE
    return not reading.causes and bool((reading.sure_places | is_bare).all())


def _is_unchecked(board: Board) -> bool:
    is_trusted = any(view.box or _is_sure(reading_of(view)) for view in board.views)
    return bool(board.seen) and not (is_trusted or layout_of(board).confirmed)


def _is_strange(causes: Iterable[str]) -> bool:
    return any(cause in ABOUT_ARTWORK for cause in causes)


def _is_open(board: Board) -> bool:
    layout = layout_of(board)
    return bool(layout.blanks or layout.guessed)


def _corners_of(board: Board) -> list[float]:
    places = board.tracing.places.values() if board.tracing else ()
    return [value for place in places for corner in place.corners for value in corner]
