"""Who is in the tournament: late arrivals, corrected names, leaving and coming back."""

from flask import request

from scorer.table.people import typed_name
from scorer.tournament import organising
from scorer.tournament.entrants import listed_names
from webapp.handling.forms import merged
from webapp.storage.store import Game
from webapp.tournament.running import action


@action("players")
def add_players(game: Game) -> None:
    game.state = organising.add_entrants(game.state, listed_names(request.form["names"]))


@action("players/<player_id>/name")
def rename(game: Game, player_id: str) -> None:
    typed = typed_name(request.form["name"]) or request.form["was"]
    name = merged(game.state.entrant(player_id).name, typed)
    game.state = organising.rename_entrant(game.state, player_id, name)


@action("players/<player_id>/presence")
def presence(game: Game, player_id: str) -> None:
    """It holds from the next draw on. A seat that is already drawn stays until it is moved."""
    game.state = game.state.with_entrant(player_id, playing=request.form["state"] == "playing")


@action("players/<player_id>/remove")
def remove(game: Game, player_id: str) -> None:
    game.state = organising.remove_entrant(game.state, player_id)
