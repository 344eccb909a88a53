"""Giving a player a bare total."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.games.views import to_game
from webapp.handling.refusals import Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.seating import player_for_hand_entry
from webapp.kingdomino.totals import HIGHEST_TOTAL, give_total

blueprint = Blueprint("totals", __name__)


@blueprint.post("/<game_id>/total")
def total(game_id: str) -> ResponseReturnValue:
    """For the player whom the form names, or else for the next one without a kingdom."""
    points = request.form.get("points", type=int)
    if points is None or not 0 <= points <= HIGHEST_TOTAL:
        raise Refusal(_("A total is a whole number from 0 to %(most)d.", most=HIGHEST_TOTAL))
    with stored.editing(game_id) as table:
        if "player" in request.form:
            player = stored.unchanged_player(table, request.form["player"], request.form["version"])
        else:
            player = player_for_hand_entry(table)
        give_total(table, player, points)
    return to_game(game_id, player=player["id"], _anchor="top")
