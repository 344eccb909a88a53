"""Adding another photo of a kingdom that the game already has."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorer.game.settling import are_one_kingdom
from scorer.rules.kingdom import Position, Square
from scorer.table.boards import MendedBoard, layout_of
from scorer.table.model import Board, Edit, Table
from scorer.table.places import place_key
from scorer.table.readings import reading_of
from scorer.table.settling import settle_table

MOST_VIEWS = 6
"""How many photos of one kingdom are kept. More would only cost time and space."""


def can_join(board: Board, further: Board) -> bool:
    """Whether the views of `further` fit the board's, once a player says that they are one."""
    own, new = board.views, further.views
    in_one_photo = any(one.picture == other.picture for one in own for other in new)
    return bool(own and new) and not in_one_photo and are_one_kingdom([*map(reading_of, own + new)])


def with_views_of(board: Board, further: Board) -> Board:
    """Add the views of `further` that the board lacks and has room for."""
    views = list(board.views)
    for view in further.views:
        if not any(view.reading == own.reading or view.picture == own.picture for own in views):
            views.append(view)
    return replace(board, views=tuple(views[: max(MOST_VIEWS, len(board.views))]))


def weigh_new_views(table: Table, boards: Sequence[Board]) -> Table:
    """Settle a table in which these boards got a new view, which may show an answer to be wrong.

    A kingdom that was confirmed as a whole follows the new reading, and stays confirmed if that is
    the same. A square that a player chose stays, but is asked about again if the photos allowed it
    before and no longer do.
    """

    def present(board: Board) -> Board:
        return table.board(table.holder(board.id).id)

    for board in boards:
        edits = (replace(one, checked=False) if one.checked else one for one in board.edits)
        table = table.with_board(replace(present(board), edits=tuple(edits)))
    table = settle_table(table)
    for was, board in [(one, present(one)) for one in boards]:
        now, read, was_read = layout_of(board), _unedited(board), _unedited(was)
        if now.faces == layout_of(was).faces:
            pairs = zip(board.edits, was.edits, strict=True)
            board = replace(board, edits=tuple(old if old.checked else new for new, old in pairs))
        disputed = tuple(
            place_key(place)
            for place in now.frame.places
            if _allows(was_read, place, now.faces.get(place))
            and not _allows(read, place, now.faces.get(place))
        )
        table = table.with_board(board.edited(Edit(disputed=disputed)) if disputed else board)
    return table


def _unedited(board: Board) -> MendedBoard:
    return layout_of(replace(board, edits=()))


def _allows(read: MendedBoard, place: Position, face: Square | None) -> bool:
    """Whether the photos show this face at the place, or leave the place in doubt."""
    return place in read.doubts or read.faces.get(place) == face
