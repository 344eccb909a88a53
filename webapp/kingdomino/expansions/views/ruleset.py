"""Choosing which game was played."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from scorer.rules.rulesets import RULESETS
from webapp.games.views import to_game
from webapp.kingdomino import stored
from webapp.kingdomino.expansions.views.queendomino import to_next_question
from webapp.kingdomino.settling import settle_table

blueprint = Blueprint("ruleset", __name__)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(RULESETS=RULESETS))


@blueprint.post("/<game_id>/ruleset")
def choose(game_id: str) -> ResponseReturnValue:
    """Read the photos again with this game's box, and start on what they cannot give."""
    ruleset = RULESETS.get(request.form["rules"]) or abort(400)
    with stored.editing(game_id) as table:
        table["rules"]["rules"] = ruleset.name
        settle_table(table)
    if ruleset.not_in_photos:
        return to_next_question(game_id, table, request.form.get("player"))
    return to_game(game_id, player=request.form.get("player"))
