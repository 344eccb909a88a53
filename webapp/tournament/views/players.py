"""Who is in the tournament: late arrivals, corrected names, leaving and coming back."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.common.errors import ScorerError
from scorer.game.names import name_key
from scorer.tournament.draw import MOST_PLAYERS
from scorer.tournament.entrants import listed_names
from webapp.games.stored import short_id
from webapp.games.views import to_game
from webapp.handling.names import MAX_NAME_LENGTH, typed_name
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino.stored import merged
from webapp.language.messages import translated
from webapp.tournament import seating, stored
from webapp.tournament.stored import EventPlayer, StoredEvent

blueprint = Blueprint("players", __name__, url_prefix="/<game_id>/players")


def add_players(event: StoredEvent, text: str) -> None:
    """Add the name on each line."""
    try:
        names = listed_names(text)
    except ScorerError as error:
        raise Refusal(translated(error.message)) from None
    if len(event["players"]) + len(names) > MOST_PLAYERS:
        raise Refusal(_("A tournament may have %(most)d players.", most=MOST_PLAYERS))
    _refuse_taken(event, names)
    for name in names:
        if len(name) > MAX_NAME_LENGTH:
            message = _(
                "“%(name)s…” is longer than %(most)d characters. Put one name on each line.",
                name=name[:MAX_NAME_LENGTH],
                most=MAX_NAME_LENGTH,
            )
            raise Refusal(message)
        event["players"].append(EventPlayer(id=short_id(), name=name, playing=True))


@blueprint.post("")
def add(game_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        add_players(event, request.form["names"])
    return to_game(game_id)


@blueprint.post("/<player_id>/name")
def rename(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        player = stored.find_player(event, player_id)
        typed = typed_name(request.form["name"]) or request.form["was"]
        name = merged(player["name"], request.form["was"], typed)
        if name_key(name) != name_key(player["name"]):
            _refuse_taken(event, [name])
        seating.rename(event, player, name)
    return to_game(game_id)


@blueprint.post("/<player_id>/presence")
def presence(game_id: str, player_id: str) -> ResponseReturnValue:
    """It holds from the next draw on. A seat that is already drawn stays until it is moved."""
    with stored.editing(game_id) as event:
        stored.find_player(event, player_id)["playing"] = request.form["state"] == "playing"
    return to_game(game_id)


@blueprint.post("/<player_id>/remove")
def remove(game_id: str, player_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        if stored.has_played(event, player_id):
            raise Conflict
        event["players"].remove(stored.find_player(event, player_id))
    return to_game(game_id)


def _refuse_taken(event: StoredEvent, names: list[str]) -> None:
    taken = {name_key(player["name"]) for player in event["players"]}
    for name in names:
        if name_key(name) in taken:
            message = _(
                "%(name)s is already in the tournament. Add an initial if this is someone else.",
                name=name,
            )
            raise Refusal(message)
