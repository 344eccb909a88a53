"""Hiding the totals for players who want to count, and showing them again."""

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorer.table import counting
from webapp.games.views import to_game
from webapp.handling.context import browser_id, store
from webapp.kingdomino.sitting import COUNTING, RESULT, Query, Sitting, action, blueprint, playing


@blueprint.post("/counting")
@blueprint.post("/<game_id>/counting")
def let_me_count(game_id: str | None = None) -> ResponseReturnValue:
    """For this browser's games to come, and for the one in hand."""
    on = request.form["state"] == "on"
    with store().transaction():
        store().preferences.switch(browser_id(), COUNTING, on=on)
    if game_id is None:
        return redirect(url_for("front"), 303)
    with playing(game_id, undoable=False) as play:
        play.table = counting.count_aloud(play.table, on=on)
    return to_game(game_id, player=request.form.get("player"))


@action("reveal")
def reveal(play: Sitting) -> Query:
    play.table = counting.count_aloud(play.table, on=False)
    return RESULT


@action("players/<player_id>/counted")
def counted(play: Sitting, player_id: str) -> Query:
    play.board(player_id)
    play.table = counting.mark_counted(play.table, player_id)
    return None if "player" in request.form else RESULT
