"""A player's name, castle, extra points and seat."""

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.games.views import to_game
from webapp.handling.names import typed_name
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.identities import games_of, replace_person
from webapp.kingdomino.people import number_namesakes, remember
from webapp.kingdomino.renaming import change_name, question_about
from webapp.kingdomino.seating import add_player, give, is_open, seat
from webapp.kingdomino.settling import settle_table
from webapp.kingdomino.stored import StoredPlayer, StoredTable

blueprint = Blueprint("players", __name__, url_prefix="/<game_id>/players/<player_id>")

MOST_EXTRA_POINTS = 999


@blueprint.post("/name")
def rename(game_id: str, player_id: str) -> ResponseReturnValue:
    """Set a seat's castle, and its person: a regular who was tapped, or the name that was typed."""
    typed, colour = typed_name(request.form["name"]), request.form.get("colour", "")
    if colour not in ("", *stored.COLOURS):
        abort(400)
    with stored.editing(game_id) as table:
        player = stored.find_player(table, player_id)
        colour = stored.merged(player["colour"] or "", request.form["was_colour"], colour)
        _change_castle(table, player, colour or None)
        tapped = typed_name(request.form.get("known", ""))
        name = stored.merged(player["name"], request.form["was_name"], tapped or typed)
        meaning = "other" if tapped and player["name"] else request.form.get("meaning")
        if name == player["name"]:
            return to_game(game_id, player=player_id)
        if not meaning and question_about(table, player, name):
            return to_game(game_id, player=player_id, sheet="who", name=name)
        merging = change_name(game_id, table, player, name, meaning or "same")
    if merging:  # Outside this game's step, since Undo cannot part two people again.
        old, new = merging
        replace_person(old, new, games_of(old, table) | {game_id})
    return to_game(game_id, player=player_id)


def _change_castle(table: StoredTable, player: StoredPlayer, colour: str | None) -> None:
    """Taking the castle of a player who has no kingdom yet gives them this player's."""
    if colour == player["colour"]:
        return
    for other in table["players"]:
        if colour and other["colour"] == colour and other["board"] is None:
            other["colour"] = player["colour"]
    player["colour"] = colour
    if player["board"]:
        give(table, player, player["board"])
    seat(table)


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
    """Remove a player. In a Dynasty or a tournament, remove their kingdom first, and keep them."""
    with stored.editing(game_id) as table:
        player = stored.unchanged_player(table, player_id, request.form["version"])
        number_namesakes(table)
        if (table["earlier"] or "event" in table) and player["board"]:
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
