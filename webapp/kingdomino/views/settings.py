"""The game's rules, and its rematch."""

from contextlib import suppress

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.options import DUEL_SIZE, STANDARD_SIZE, SWITCHES
from scorer.rules.ranking import DYNASTY_GAMES
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.stored import StoredPlayer
from webapp.kingdomino.views.page import QUEST_CHOICES
from webapp.storage.store import NoSuchGame

blueprint = Blueprint("settings", __name__, url_prefix="/<game_id>")


@blueprint.post("/switch")
def switch(game_id: str) -> ResponseReturnValue:
    """The form says on or off, never "toggle", so two phones that agree do not cancel out."""
    rule, on = request.form["rule"], request.form["state"] == "on"
    with stored.editing(game_id) as table:
        box = stored.options_of(table).box
        if rule == "duel":
            table["rules"]["size"] = DUEL_SIZE if on else STANDARD_SIZE
        elif rule in SWITCHES:
            stored.set_switch(table, rule, on=on)
        else:
            abort(400)
        if stored.options_of(table).box != box:
            settle_table(table)
    return to_game(game_id, player=request.form.get("player"))


@blueprint.post("/quests/<int(max=1):slot>")
def quest(game_id: str, slot: int) -> ResponseReturnValue:
    chosen = request.form["quest"]
    if chosen not in ("", *QUEST_CHOICES):
        abort(400)
    with stored.editing(game_id) as table:
        quests = table["rules"]["quests"]
        if chosen and chosen == quests[1 - slot]:
            raise Refusal(_("That quest is already in play."))
        quests[slot] = stored.merged(quests[slot], request.form["was"], chosen)
    return to_game(game_id, player=request.form.get("player"))


@blueprint.post("/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    """Everyone who presses it lands in the same new game."""
    with stored.editing(game_id) as table:
        with suppress(NoSuchGame):
            return to_game(store().get(table["rematch"] or "").id)
        played = [*table["earlier"], game_id]
        following = stored.new_table()
        following["rules"] = table["rules"]
        following["earlier"] = played if len(played) < DYNASTY_GAMES else []
        following["players"] = [
            StoredPlayer(id=one["id"], name=one["name"], colour=one["colour"], board=None)
            for one in table["players"]
        ]
        table["rematch"] = rematch_id = store().create(stored.KIND, dict(following)).id
    return to_game(rematch_id)
