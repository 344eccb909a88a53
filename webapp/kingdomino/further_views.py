"""Adding another photo of a kingdom that the game already has."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from scorer.game.settling import are_one_kingdom
from scorer.rules.kingdom import Position, Square
from webapp.games.stored import place_key, short_id
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.settling import reading_of
from webapp.kingdomino.stored import Board, Edit, StoredView

MOST_VIEWS = 6
"""How many photos of one kingdom are kept. More would only cost time and space."""


def can_join(board: Board, further: Board) -> bool:
    """Whether the views of `further` fit the board's, once a player says that they are one."""
    own, new = board.get("views", []), further.get("views", [])
    in_one_photo = any(one["picture"] == other["picture"] for one in own for other in new)
    return bool(own and new) and not in_one_photo and are_one_kingdom([*map(reading_of, own + new)])


def new_views(board: Board, further: Board) -> list[StoredView]:
    """The views of `further` that the board lacks and has room for."""
    views = list(board["views"])
    for view in further["views"]:
        if not any(
            view["reading"] == own["reading"] or view["picture"] == own["picture"] for own in views
        ):
            views.append(view)
    return views[len(board["views"]) : MOST_VIEWS]


@contextmanager
def weighing_answers(boards: Sequence[Board]) -> Iterator[None]:
    """Wraps the settling of boards that got a new view, which may show that an answer was wrong.

    A kingdom that was confirmed as a whole follows the new reading, and stays confirmed if that is
    the same. A square that a player chose stays, but is asked about again if the photos allowed it
    before and no longer do.
    """
    before = [(board["edits"], layout_of(board), _unedited(board)) for board in boards]
    for board in boards:
        board["edits"] = [
            one | {"checked": False} if "checked" in one else one for one in board["edits"]
        ]
    yield
    for board, (edits, was, was_read) in zip(boards, before, strict=True):
        now, read = layout_of(board), _unedited(board)
        if now.faces == was.faces:
            board["edits"] = edits
        disputed = [
            place_key(place)
            for place in now.frame.places
            if _allows(was_read, place, now.faces.get(place))
            and not _allows(read, place, now.faces.get(place))
        ]
        if disputed:
            board["edits"] = [*board["edits"], Edit(id=short_id(), disputed=disputed)]


def _unedited(board: Board) -> MendedBoard:
    return layout_of(board | {"edits": []})


def _allows(read: MendedBoard, place: Position, face: Square | None) -> bool:
    """Whether the photos show this face at the place, or leave the place in doubt."""
    return place in read.doubts or read.faces.get(place) == face
