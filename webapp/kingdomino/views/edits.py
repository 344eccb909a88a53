"""A player's edits to one kingdom."""

from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.errors import ScorerError
from scorer.rules.kingdom import Position, Square
from scorer.rules.notation import numbered_lines, parse_grid, parse_square
from webapp.games.stored import notation, parse_place, place_key, short_id
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.boards import MAX_SIDE, SIDES, EditorFrame, MendedBoard, layout_of
from webapp.kingdomino.stored import Board, Edit, StoredTable

blueprint = Blueprint("edits", __name__, url_prefix="/<game_id>/players/<player_id>")


@blueprint.post("/square")
def square(game_id: str, player_id: str) -> ResponseReturnValue:
    """Only this square must be as the phone saw it, so two phones can mend one kingdom."""
    try:
        place = parse_place(request.form["place"])
        chosen = parse_square(request.form["square"])
    except ValueError:
        abort(400)
    if chosen and (chosen.layer != 1 or chosen.crowns + sum(m.crowns for m in chosen.marks) < 0):
        abort(400)
    with stored.editing(game_id) as table:
        board = stored.find_player(table, player_id)["board"]
        if board is None or board["id"] != request.form["board"]:
            raise Conflict
        layout = layout_of(board)
        current = notation(layout.squares.get(place))
        as_seen_or_agreed = current in (request.form["was"], notation(chosen))
        if place not in layout.frame.places or not as_seen_or_agreed:
            raise Conflict
        entering = board["seen"] is None and place not in layout.mended
        if entering or current != notation(chosen) or place in layout.doubts:
            board["edits"].append(Edit(id=short_id(), put={place_key(place): notation(chosen)}))
    return to_game(
        game_id, player=player_id, square=_next_blank(layout, place) if entering else None
    )


@blueprint.post("/resize")
def resize(game_id: str, player_id: str) -> ResponseReturnValue:
    action, _separator, side = request.form["change"].partition("-")
    if action not in ("add", "remove") or side not in SIDES:
        abort(400)
    with stored.editing(game_id) as table:
        board = _unchanged_board(table, player_id)
        frame = layout_of(board).frame.moved(side, 1 if action == "add" else -1)
        length = len(frame.rows if side in ("top", "bottom") else frame.cols)
        if length < 1 or (action == "add" and length > MAX_SIDE):
            raise _out_of_size()
        board["edits"].append(Edit(id=short_id(), frame=list(frame)))
    return to_game(game_id, player=player_id)


@blueprint.post("/typed")
def typed(game_id: str, player_id: str) -> ResponseReturnValue:
    try:
        kingdom = parse_grid(numbered_lines(request.form["grid"]))
    except ScorerError as error:
        if error.code == "too_large":
            raise _out_of_size() from error
        raise
    if max(kingdom.height, kingdom.width) > MAX_SIDE:
        raise _out_of_size()
    with stored.editing(game_id) as table:
        board = _unchanged_board(table, player_id)
        top, left = layout_of(board).frame[:2]  # So that the outlines stay on their squares.
        frame = EditorFrame(top, left, top + kingdom.height, left + kingdom.width)
        put = {
            place_key((row, col)): notation(_flat(kingdom.at((row - top, col - left))))
            for row, col in frame.places
        }
        for expansion in stored.options_of(table).for_game([kingdom]).expansions:
            stored.set_switch(table, expansion.name, on=True)
        board["edits"].append(Edit(id=short_id(), put=put, frame=list(frame), checked=True))
    return to_game(game_id, player=player_id)


@blueprint.post("/confirm")
def confirm(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        board = _unchanged_board(table, player_id)
        board["edits"].append(Edit(id=short_id(), checked=True))
    return to_game(game_id, player=player_id)


@blueprint.post("/undo")
def undo(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        board = _unchanged_board(table, player_id)
        del board["edits"][-1:]
    return to_game(game_id, player=player_id)


def _unchanged_board(table: StoredTable, player_id: str) -> Board:
    board = stored.unchanged_player(table, player_id, request.form["version"])["board"]
    if board is None:
        raise Conflict
    return board


def _next_blank(layout: MendedBoard, after: Position) -> str | None:
    """Entering a kingdom moves on by itself, so that each square takes one tap."""
    places = layout.frame.places
    start = places.index(after)
    onward = places[start + 1 :] + places[:start]
    return next((place_key(place) for place in onward if place not in layout.mended), None)


def _flat(square: Square | None) -> Square | None:
    return square and replace(square, layer=1)


def _out_of_size() -> Refusal:
    return Refusal(_("A kingdom here has 1 to %(most)d rows and columns.", most=MAX_SIDE))
