"""Answering Queendomino's questions. Each answer leads to the next question."""

from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.rulesets.queendomino import BUILDINGS, COINS, QUEEN, QUEENDOMINO, SUPPLY
from webapp.games.stored import place_key
from webapp.games.views import to_game
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.board_forms import named_board
from webapp.kingdomino.boards import layout_of
from webapp.kingdomino.expansions.marks import marks_edit
from webapp.kingdomino.expansions.queendomino import questions
from webapp.kingdomino.expansions.queendomino.score_pad import score_pad
from webapp.kingdomino.expansions.views.forms import sent_places, unchanged_square

blueprint = Blueprint(
    "queendomino",
    "webapp.kingdomino.expansions.queendomino",
    template_folder="templates",
    static_folder="static",
    static_url_path="/queendomino/static",
)
_FOR_TEMPLATES = {
    "queendomino": questions,
    "score_pad": score_pad,
    "QUEENDOMINO_BUILDINGS": BUILDINGS,
    "QUEENDOMINO_SUPPLY": SUPPLY,
}
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(_FOR_TEMPLATES))

_ROUTE = "/<game_id>/players/<player_id>/queendomino"
_MOST_COINS = 999


@blueprint.post(f"{_ROUTE}/build")
def build(game_id: str, player_id: str) -> ResponseReturnValue:
    """Put a building on a town, or none. The towns sent as `empty` have none either."""
    name = request.form.get("building", "")
    built = [mark for mark in BUILDINGS if mark.name == name]
    with stored.editing(game_id) as table:
        board = named_board(table, player_id)
        layout = layout_of(board)
        place, _square = unchanged_square(layout)
        if (name and not built) or place_key(place) not in questions.towns_of(layout):
            abort(400)
        edit = marks_edit(layout, BUILDINGS, {place: built})
        towns = map(place_key, [place, *sent_places("empty")])
        edit["pieces"] = questions.having_answered(layout, towns)
        board["edits"].append(edit)
    return to_next_question(game_id, table, player_id)


@blueprint.post(f"{_ROUTE}/count")
def count(game_id: str, player_id: str) -> ResponseReturnValue:
    """Say how many coins, knights or towers a player has."""
    name = request.form["ask"]
    kind = questions.COUNTS.get(name) or abort(400)
    number, most = request.form.get("count", -1, type=int), SUPPLY.get(kind, _MOST_COINS)
    if not 0 <= number <= most:
        raise Refusal(_("Give a number from 0 to %(most)d.", most=most))
    with stored.editing(game_id) as table:
        board = named_board(table, player_id)
        layout = layout_of(board)
        castle, before = questions.castle_of(layout), questions.count_of(layout, kind) or 0
        if castle is None or (str(before) != request.form["was"] and before != number):
            raise Conflict
        held = [replace(COINS, amount=number)] if kind == COINS else [kind] * number
        holders = [castle, *(place for place, one in layout.squares.items() if one.marks)]
        edit = marks_edit(layout, [kind], {one: held * (one == castle) for one in holders})
        # Once her host is known, nobody else is asked about the queen.
        queen = [questions.WHO_HAS_THE_QUEEN] if questions.queens_host(table) else []
        edit["pieces"] = questions.having_answered(layout, [name, *queen])
        board["edits"].append(edit)
    return to_next_question(game_id, table, player_id)


@blueprint.post(f"{_ROUTE}/queen")
def queen(game_id: str, player_id: str) -> ResponseReturnValue:
    """Give the queen to the `host`, or to nobody here. That answers for every player."""
    with stored.editing(game_id) as table:
        layouts = questions.layouts_of(table)
        host = stored.merged(
            questions.queens_host(table), request.form["was"], request.form["host"]
        )
        if host and host not in layouts:
            raise Conflict
        for player in table["players"]:
            layout, board = layouts.get(player["id"]), player["board"]
            if layout and board and (castle := questions.castle_of(layout)):
                edit = marks_edit(layout, [QUEEN], {castle: [QUEEN] * (player["id"] == host)})
                edit["pieces"] = questions.having_answered(layout, [questions.WHO_HAS_THE_QUEEN])
                board["edits"].append(edit)
    return to_next_question(game_id, table, player_id)


def to_next_question(
    game_id: str, table: stored.StoredTable, player_id: str | None
) -> ResponseReturnValue:
    if following := questions.next_question(table, player_id):
        return to_game(game_id, player=following[0], piece=QUEENDOMINO.name, ask=following[1])
    return to_game(game_id, player=player_id)
