"""The game's rules, and its rematch."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.expansions import EXPANSIONS
from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, SWITCHES
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.dynasty import next_table
from webapp.kingdomino.games import everyone_is_in
from webapp.kingdomino.people import existing_table
from webapp.kingdomino.settling import settle_table

blueprint = Blueprint("settings", __name__, url_prefix="/<game_id>")


@blueprint.post("/switch")
def switch(game_id: str) -> ResponseReturnValue:
    """Turn a rule on or off. The form never says "toggle", or two phones would cancel out."""
    rule, on = request.form["rule"], request.form["state"] == "on"
    with stored.editing(game_id) as table:
        before = stored.options_of(table)
        if rule == "duel":
            table["rules"]["size"] = DUEL_SIZE if on else STANDARD_SIZE
        elif rule in SWITCHES:
            stored.set_switch(table, rule, on=on)
        else:
            abort(400)
        after = stored.options_of(table)
        if (after.box, after.size) != (before.box, before.size):
            settle_table(table)
    return to_game(game_id, player=request.form.get("player"))


@blueprint.post("/quests/<int(max=1):slot>")
def quest(game_id: str, slot: int) -> ResponseReturnValue:
    chosen = request.form["quest"]
    if chosen not in ("", *(one.key for expansion in EXPANSIONS for one in expansion.quests)):
        abort(400)
    with stored.editing(game_id) as table:
        quests = table["rules"]["quests"]
        if chosen and chosen == quests[1 - slot]:
            raise Refusal(_("That quest is already in play."))
        quests[slot] = stored.merged(quests[slot], request.form["was"], chosen)
    return to_game(game_id, player=request.form.get("player"))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    """Start the next game, or go to it if another phone has started it."""
    with store().editing(game_id, stored.KIND, undoable=False) as game:
        table = stored.table_of(game)
        everyone_is_in(table)
        following = table["rematch"]
        if following is None or existing_table(following) is None:
            following = store().create(stored.KIND, dict(next_table(game_id, table))).id
            table["rematch"] = following
    return to_game(following)
