"""Changes to the game around the kingdoms: players, rules and the rematch."""

from contextlib import suppress

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.rules.ranking import DYNASTY_GAMES
from scorer.rules.scoring import DUEL_SIZE, STANDARD_SIZE
from webapp.context import store
from webapp.games import to_game
from webapp.kingdomino import stored
from webapp.kingdomino.page import QUEST_CHOICES
from webapp.kingdomino.stored import Player
from webapp.names import clean_name
from webapp.refusals import Conflict, Refusal
from webapp.store import NoSuchGame

blueprint = Blueprint("managing", __name__, url_prefix="/kingdomino/<game_id>")


@blueprint.post("/players/<player_id>/name")
def rename(game_id: str, player_id: str) -> ResponseReturnValue:
    name, colour = clean_name(request.form["name"]), request.form.get("colour", "")
    if colour not in ("", *stored.COLOURS):
        abort(400)
    with stored.editing(game_id) as table:
        player = stored.find_player(table, player_id)
        player["name"] = _merged(player["name"], request.form["was_name"], name)
        player["colour"] = (
            _merged(player["colour"] or "", request.form["was_colour"], colour) or None
        )
    return to_game(game_id, player=player_id)


@blueprint.post("/players/<player_id>/swap")
def swap(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        other = stored.find_player(table, request.form["other"])
        player["board"], other["board"] = other["board"], player["board"]
    return to_game(game_id, player=other["id"])


@blueprint.post("/players/<player_id>/remove")
def remove(game_id: str, player_id: str) -> ResponseReturnValue:
    """In a Dynasty the player stays, with their points so far, until removed in turn."""
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        if table["earlier"] and player["board"]:
            player["board"] = None
        else:
            table["players"].remove(player)
    return to_game(game_id, _anchor="top")


@blueprint.post("/switch")
def switch(game_id: str) -> ResponseReturnValue:
    """The form says on or off, never "toggle", so two phones that agree do not cancel out."""
    rule, on = request.form["rule"], request.form["state"] == "on"
    with stored.editing(game_id) as table:
        match rule:
            case "middle_kingdom":
                table["rules"]["middle_kingdom"] = on
            case "harmony":
                table["rules"]["harmony"] = on
            case "giants":
                table["rules"]["giants"] = on
            case "duel":
                table["rules"]["size"] = DUEL_SIZE if on else STANDARD_SIZE
            case _:
                abort(400)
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
        quests[slot] = _merged(quests[slot], request.form["was"], chosen)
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
            Player(id=one["id"], name=one["name"], colour=one["colour"], board=None)
            for one in table["players"]
        ]
        table["rematch"] = rematch_id = store().create(stored.KIND, dict(following)).id
    return to_game(rematch_id)


def _merged(current: str, seen: str, sent: str) -> str:
    """A field left alone keeps another phone's change. Two different changes conflict."""
    if sent == seen:
        return current
    if current not in (seen, sent):
        raise Conflict
    return sent
