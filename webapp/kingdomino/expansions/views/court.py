"""Laying The Court's tiles and tokens."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorer.rules.expansions.court import BUILDINGS, CHARACTERS, COURT, TOKEN, takes_token
from scorer.rules.kingdom import Mark, Square
from webapp.games.stored import notation, place_key
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict
from webapp.kingdomino.board_forms import editing_board
from webapp.kingdomino.expansions import court
from webapp.kingdomino.expansions.marks import marks_edit
from webapp.kingdomino.expansions.views.forms import sent_places, unchanged_square

blueprint = Blueprint("court", __name__)
for helper in (court.token_places, court.unasked_tokens, court.laid_tokens, court.likely_tokens):
    blueprint.add_app_template_global(helper)


@blueprint.app_template_global()
def court_marks() -> tuple[Mark, ...]:
    return COURT.marks


@blueprint.app_template_global()
def court_pieces(square: Square) -> list[Mark]:
    """Those that the box has for this terrain."""
    buildings = [mark for mark, terrain in BUILDINGS if terrain == square.terrain]
    return [*CHARACTERS, *buildings, *[TOKEN] * takes_token(Square(square.terrain))]


@blueprint.post("/lay")
def lay(game_id: str, player_id: str) -> ResponseReturnValue:
    """One piece on a square, in place of any other. No name clears the square."""
    name = request.form["piece"]
    with editing_board(game_id, player_id) as (board, layout):
        place, square = unchanged_square(layout)
        laid = [mark for mark in court_pieces(square) if mark.name == name]
        if name and (not laid or square.is_castle):
            abort(400)
        edit = marks_edit(layout, COURT.marks, {place: laid})
        # Pieces lie only on crownless squares, so the camera took this one for a crown.
        if laid and square.crowns:
            edit["put"] = {place_key(place): notation(Square(square.terrain))}
        edit["pieces"] = court.having_asked(layout, [place])
        board["edits"].append(edit)
    return to_game(game_id, player=player_id)


@blueprint.post("/tokens")
def tokens(game_id: str, player_id: str) -> ResponseReturnValue:
    """Of the places that were `offered`, those sent as `token` have one, and the others none."""
    offered, chosen = sent_places("offered"), sent_places("token")
    with editing_board(game_id, player_id) as (board, layout):
        laid = [place for place in court.laid_tokens(layout) if place in offered]
        as_seen_or_agreed = set(laid) in (set(sent_places("was")), set(chosen))
        if not as_seen_or_agreed or not set(offered) <= set(court.token_places(layout)):
            raise Conflict
        edit = marks_edit(layout, [TOKEN], {one: [TOKEN] * (one in chosen) for one in offered})
        edit["pieces"] = court.having_asked(layout, offered)
        board["edits"].append(edit)
    return to_game(game_id, player=player_id)
