"""A player's name, castle and seat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from webapp.games.views import to_game
from webapp.handling.names import clean_name
from webapp.kingdomino import stored
from webapp.kingdomino.settling import settle_table

blueprint = Blueprint("players", __name__, url_prefix="/<game_id>/players/<player_id>")


@blueprint.post("/name")
def rename(game_id: str, player_id: str) -> ResponseReturnValue:
    name, colour = clean_name(request.form["name"]), request.form.get("colour", "")
    if colour not in ("", *stored.COLOURS):
        abort(400)
    with stored.editing(game_id) as table:
        player = stored.find_player(table, player_id)
        player["name"] = stored.merged(player["name"], request.form["was_name"], name)
        player["colour"] = (
            stored.merged(player["colour"] or "", request.form["was_colour"], colour) or None
        )
    return to_game(game_id, player=player_id)


@blueprint.post("/swap")
def swap(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        other = stored.find_player(table, request.form["other"])
        player["board"], other["board"] = other["board"], player["board"]
    return to_game(game_id, player=other["id"])


@blueprint.post("/remove")
def remove(game_id: str, player_id: str) -> ResponseReturnValue:
    """In a Dynasty the player stays, with their points so far, until removed in turn."""
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        if table["earlier"] and player["board"]:
            player["board"] = None
        else:
            table["players"].remove(player)
        settle_table(table)
    return to_game(game_id, _anchor="top")
