"""A player's edits to one kingdom."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.common.errors import ScorerError
from scorer.notation.grids import parse_grid, parse_square
from scorer.notation.typed_lines import numbered_lines
from scorer.rules.kingdom import Kingdom, Position
from webapp.games.stored import notation, parse_place, place_key, short_id
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.board_forms import editing_board, named_board
from webapp.kingdomino.boards import MAX_SIDE, SIDES, is_overloaded, layout_of, with_marks_of
from webapp.kingdomino.retyping import retype
from webapp.kingdomino.settling import heeding_corrections
from webapp.kingdomino.standings import standings_of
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
    if chosen and (chosen.layer != 1 or is_overloaded(chosen)):
        abort(400)
    with stored.editing(game_id) as table:
        board = named_board(table, player_id)
        layout = layout_of(board)
        current = layout.squares.get(place)
        chosen = with_marks_of(current, chosen)
        as_seen_or_agreed = notation(current) in (request.form["was"], notation(chosen))
        if place not in {*layout.frame.places, *layout.doubts} or not as_seen_or_agreed:
            raise Conflict
        was_asked = place in layout.doubts and any(
            (one.entry.board, one.place) == (board, place) for one in standings_of(table).questions
        )
        if place in layout.blanks or place in layout.doubts or current != chosen:
            edit = Edit(id=short_id(), put={place_key(place): notation(chosen)})
            if chosen and place not in layout.frame.places:
                edit["frame"] = list(layout.frame.including([place]))
            _edit(table, board, edit)
        if place in layout.blanks:
            return _to_square(game_id, player_id, _after(place, layout.blanks))
        if was_asked and "in_card" not in request.form:
            return _to_next_question(game_id, table, player_id)
    return to_game(game_id, player=player_id)


@blueprint.post("/back")
def step_back(game_id: str, player_id: str) -> ResponseReturnValue:
    """While entering a kingdom: take back the last square, and ask for it again."""
    with editing_board(game_id, player_id) as (board, layout):
        if len(board["edits"][-1].get("put", ()) if board["edits"] else ()) == 1:
            (key,) = board["edits"].pop()["put"]
            return _to_square(game_id, player_id, parse_place(key))
    return _to_square(game_id, player_id, min(layout.blanks, default=None))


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
        _edit(table, board, Edit(id=short_id(), frame=list(frame)))
    return to_game(game_id, player=player_id)


@blueprint.post("/typed")
def typed(game_id: str, player_id: str) -> ResponseReturnValue:
    kingdom = _typed_kingdom()
    with stored.editing(game_id) as table:
        board, options = _unchanged_board(table, player_id), stored.options_of(table)
        with heeding_corrections(table):
            retype(board, kingdom, options)
        for expansion in options.for_game([kingdom]).expansions:
            stored.set_switch(table, expansion.name, on=True)
    return to_game(game_id, player=player_id)


@blueprint.post("/confirm")
def confirm(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        board = _unchanged_board(table, player_id)
        board["edits"].append(Edit(id=short_id(), checked=True))
    return to_game(game_id, player=player_id)


def _edit(table: StoredTable, board: Board, edit: Edit) -> None:
    with heeding_corrections(table):
        board["edits"].append(edit)


def _unchanged_board(table: StoredTable, player_id: str) -> Board:
    board = stored.unchanged_player(table, player_id, request.form["version"])["board"]
    if board is None:
        raise Conflict
    return board


def _after(place: Position, others: set[Position]) -> Position | None:
    """The next in reading order, going round, so that each square takes one tap."""
    return min(others - {place}, key=lambda other: (other < place, other), default=None)


def _to_next_question(game_id: str, table: StoredTable, player_id: str) -> ResponseReturnValue:
    for question in standings_of(table).questions:
        if question.place:
            return _to_square(game_id, question.entry.player["id"], question.place)
    return to_game(game_id, player=player_id)


def _to_square(game_id: str, player_id: str, place: Position | None) -> ResponseReturnValue:
    return to_game(game_id, player=player_id, square=place and place_key(place))


def _typed_kingdom() -> Kingdom:
    text = request.form["grid"]
    rows = [line.split() for line in text.splitlines() if line.strip()]
    # A kingdom that is still to be entered is all dots, which no typed file may be.
    if rows and all(row == ["."] * len(rows[0]) for row in rows):
        kingdom = Kingdom(((None,) * len(rows[0]),) * len(rows))
    else:
        try:
            kingdom = parse_grid(numbered_lines(text))
        except ScorerError as error:
            if error.code == "too_large":
                raise _out_of_size() from error
            raise
    if max(kingdom.height, kingdom.width) > MAX_SIDE:
        raise _out_of_size()
    return kingdom


def _out_of_size() -> Refusal:
    return Refusal(_("A kingdom here has 1 to %(most)d rows and columns.", most=MAX_SIDE))
