"""Finds the kingdom that a form is about, and refuses the form if that kingdom is gone."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from webapp.handling.refusals import Conflict
from webapp.kingdomino import stored
from webapp.kingdomino.boards import MendedBoard, layout_of
from webapp.kingdomino.stored import Board, StoredTable


@contextmanager
def editing_board(game_id: str, player_id: str) -> Iterator[tuple[Board, MendedBoard]]:
    """The board that the form's `board` field names, to append an `Edit` to, and how it stands."""
    with stored.editing(game_id) as table:
        board = named_board(table, player_id)
        yield board, layout_of(board)


def named_board(table: StoredTable, player_id: str) -> Board:
    board = stored.find_player(table, player_id)["board"]
    if board is None or board["id"] != request.form["board"]:
        raise Conflict
    return board
