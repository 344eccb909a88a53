"""A player's name, castle, extra points and seat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.games.views import to_game
from webapp.handling.names import typed_name
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.people import remember, rename_elsewhere
from webapp.kingdomino.seating import add_player, give, is_open, seat
from webapp.kingdomino.settling import settle_table

blueprint = Blueprint("players", __name__, url_prefix="/<game_id>/players/<player_id>")

MOST_EXTRA_POINTS = 999


@blueprint.post("/name")
def rename(game_id: str, player_id: str) -> ResponseReturnValue:
    name = typed_name(request.form.get("known") or request.form["name"])
    colour = request.form.get("colour", "")
    if colour not in ("", *stored.COLOURS):
        abort(400)
    with stored.editing(game_id) as table:
        player = stored.find_player(table, player_id)
        old_name, old_colour = player["name"], player["colour"]
        player["name"] = stored.merged(old_name, request.form["was_name"], name)
        player["colour"] = (
            stored.merged(old_colour or "", request.form["was_colour"], colour) or None
        )
        if player["name"] != old_name:
            rename_elsewhere(table, player, old_name)
        if player["colour"] != old_colour:
            if player["board"]:
                give(table, player, player["board"])
            seat(table)
    return to_game(game_id, player=player_id)


@blueprint.post("/extra")
def extra(game_id: str, player_id: str) -> ResponseReturnValue:
    points = _extra_points(request.form["points"])
    with stored.editing(game_id) as table:
        player = stored.find_player(table, player_id)
        current = player.get("extra", 0)
        if (
            points := int(stored.merged(str(current), request.form["was"], str(points)))
        ) != current:
            player["extra"] = points
    return to_game(game_id, player=player_id)


@blueprint.post("/swap")
def swap(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        other = stored.find_player(table, request.form["other"])
        player["board"], other["board"] = other["board"], player["board"]
        for owner in (player, other):
            if owner["board"]:
                give(table, owner, owner["board"])
        seat(table)
    return to_game(game_id, player=other["id"])


@blueprint.post("/owner")
def owner(game_id: str, player_id: str) -> ResponseReturnValue:
    """The answer to "Whose kingdom is this?". No owner means someone new."""
    with stored.editing(game_id) as table:
        board = stored.find_player(table, player_id)["board"]
        if board is None or board["id"] != request.form["board"]:
            raise Conflict
        if request.form["owner"]:
            chosen = stored.find_player(table, request.form["owner"])
        else:
            chosen = add_player(table, board["seen"].get("colour") if board["seen"] else None)
        if chosen["board"] is not board and not is_open(chosen):
            raise Conflict
        seat(table, give(table, chosen, board))
    return to_game(game_id, player=chosen["id"])


@blueprint.post("/remove")
def remove(game_id: str, player_id: str) -> ResponseReturnValue:
    """Remove a player. In a Dynasty, remove their kingdom first, so that they keep their sum."""
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        if table["earlier"] and player["board"]:
            player["board"] = None
        else:
            table["players"].remove(player)
            remember(table, player)
        seat(table)
        settle_table(table)
    return to_game(game_id, _anchor="top")


def _extra_points(typed: str) -> int:
    try:
        points = int(typed.strip().replace("−", "-") or 0)
    except ValueError:
        points = MOST_EXTRA_POINTS + 1
    if abs(points) > MOST_EXTRA_POINTS:
        most = MOST_EXTRA_POINTS
        raise Refusal(_("Extra points are a whole number from −%(most)d to %(most)d.", most=most))
    return points
