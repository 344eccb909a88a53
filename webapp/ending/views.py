"""Ending a game and dating it, and what its page needs to show the ending."""

from datetime import UTC, date, datetime, timedelta

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from webapp.ending.bg_stats import bg_stats_link
from webapp.ending.count_up import count_up
from webapp.games.kinds import game_blueprint
from webapp.games.views import to_game
from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.kingdomino import stored
from webapp.kingdomino.games import everyone_is_in
from webapp.kingdomino.standings import TableStandings
from webapp.storage.store import Game

blueprint: Blueprint = game_blueprint("ending")
blueprint.add_app_template_global(bg_stats_link)
blueprint.add_app_template_global(count_up)

_FIRST_DAY = date(2016, 1, 1)
"""Kingdomino came out in that year, so an earlier date is a slip."""


@blueprint.post("/<game_id>/everyone")
def everyone(game_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as table:
        everyone_is_in(table)
    return to_game(game_id, player=request.form.get("player"), _anchor="top")


@blueprint.post("/<game_id>/date")
def redate(game_id: str) -> ResponseReturnValue:
    """The time of day stays, so that an evening's games keep their order."""
    with store().editing(game_id, stored.KIND) as game:
        played = game.played.astimezone()
        typed = stored.merged(played.date().isoformat(), request.form["was"], request.form["date"])
        if typed != played.date().isoformat():
            moved = datetime.combine(_day(typed), played.time()).astimezone(UTC)
            stored.table_of(game)["played"] = moved.isoformat()
    return to_game(game_id, player=request.form.get("player"))


@blueprint.app_template_global()
def personal_bests(game: Game, standings: TableStandings) -> dict[str, int]:
    """For each player who beat their best in this game, by id: the total that they beat."""
    bests = {}
    for one in () if standings.provisional else store().summaries.results(game.id):
        if one.person and one.exact:
            earlier = store().records.earlier_best(
                browser_id(), one.person, one.variant, game.played
            )
            if earlier is not None and one.total > earlier:
                bests[one.player_id] = earlier
    return bests


def _day(typed: str) -> date:
    tomorrow = date.today() + timedelta(days=1)  # A phone may be in a later time zone.
    try:
        if _FIRST_DAY <= (day := date.fromisoformat(typed)) <= tomorrow:
            return day
    except ValueError:
        pass
    raise Refusal(_("Choose a day between %(year)d and today.", year=_FIRST_DAY.year))
