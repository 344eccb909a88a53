"""The two answers to "Are these the same kingdom?"."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webapp.games.stored import short_id
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict
from webapp.kingdomino import stored
from webapp.kingdomino.boards import layout_of
from webapp.kingdomino.further_views import can_join, new_views, weighing_answers
from webapp.kingdomino.seating import give, seat
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.stored import Board, Edit, StoredPlayer, StoredTable

blueprint = Blueprint("twins", __name__, url_prefix="/<game_id>/twins")


@blueprint.post("/different")
def different(game_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        for _player, board in _pair(table):
            board["edits"].append(Edit(id=short_id(), distinct=True))
    return to_game(game_id, _anchor="top")


@blueprint.post("/same")
def same(game_id: str) -> ResponseReturnValue:
    """Count the kingdom once, for the player who is surer to have it, and from both photos."""
    with stored.editing(game_id) as table:
        pair = _pair(table)
        (owner, _), (other, spare) = sorted(pair, key=lambda both: _doubt_of_owner(*both))
        kept, dropped = sorted((board for _, board in pair), key=_worth, reverse=True)
        other["board"] = None
        if not other["name"] and "seat" in spare and spare["seat"] != "guessed":
            table["players"].remove(other)  # This player was only made for the second photo.
        give(table, owner, kept)
        seat(table)
        if can_join(kept, dropped):
            kept["views"] += new_views(kept, dropped)
        with weighing_answers([kept]):
            settle_table(table)
    return to_game(game_id, player=owner["id"], _anchor="top")


def _pair(table: StoredTable) -> list[tuple[StoredPlayer, Board]]:
    """The two players whose boards the form names."""
    ids = request.form["one"], request.form["other"]
    boards = ((player, player["board"]) for player in table["players"])
    pair = [(player, board) for player, board in boards if board and board["id"] in ids]
    if len(pair) != 2:
        raise Conflict
    return pair


def _doubt_of_owner(player: StoredPlayer, board: Board) -> tuple[bool, bool]:
    return board.get("seat") == "asked", not player["name"]


def _worth(board: Board) -> tuple[bool, int]:
    """A board that a player has worked on is kept, and otherwise the fuller one."""
    return bool(board["edits"]), len(layout_of(board).squares)
