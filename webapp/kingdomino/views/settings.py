"""The game's rules, its date, its end and its rematch."""

from datetime import UTC, date, datetime, timedelta

from flask import flash, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _
from msgspec.structs import replace

from scorer.table import dynasty, settings
from scorer.table.counting import count_aloud
from webapp.games.views import begin, to_game
from webapp.handling.context import store
from webapp.handling.forms import merged
from webapp.handling.refusals import Refusal
from webapp.kingdomino.expansions.views import to_next_question
from webapp.kingdomino.sitting import (
    KIND,
    RESULT,
    Query,
    Sitting,
    action,
    blueprint,
    likes_counting,
    playing,
)

_FIRST_DAY = date(2016, 1, 1)
"""Kingdomino came out in that year, so an earlier date is a slip."""


@action("switch")
def switch(play: Sitting) -> None:
    """Turn a rule on or off. The form never says "toggle", or two phones would cancel out."""
    play.table = settings.switch(play.table, request.form["rule"], on=request.form["state"] == "on")


@action("quests/<int(max=1):slot>")
def quest(play: Sitting, slot: int) -> None:
    chosen = settings.draw_quest(play.table, slot, request.form["quest"])
    if merged(play.table.rules.quests[slot], request.form["quest"]) == request.form["quest"]:
        play.table = chosen


@action("ruleset")
def ruleset(play: Sitting) -> Query:
    was_read = any(board.seen for board in play.table.boards)
    play.table = settings.choose_ruleset(play.table, request.form["rules"])
    if was_read and not any(board.seen for board in play.table.boards):
        flash(
            _("The camera took this for another game, so enter its squares. Undo takes this back.")
        )
    return to_next_question(play, request.form.get("player"))


@action("everyone")
def everyone(play: Sitting) -> Query:
    play.table = settings.everyone_is_in(play.table)
    return RESULT


@action("finished")
def finished(play: Sitting) -> Query:
    play.table = settings.say_finished(play.table, finished=request.form["state"] == "on")
    return RESULT


@action("date")
def redate(play: Sitting) -> None:
    """The time of day stays, so that an evening's games keep their order."""
    played = play.game.played.astimezone()
    if (typed := merged(str(played.date()), request.form["date"])) != str(played.date()):
        moved = datetime.combine(_day(typed), played.time()).astimezone(UTC)
        play.table = replace(play.table, played=moved)


@blueprint.post("/<game_id>/rematch")
def rematch(game_id: str) -> ResponseReturnValue:
    """Start the next game, or go to it if another phone has started it."""
    with playing(game_id, undoable=False) as play:
        play.table = settings.everyone_is_in(play.table)
    if not (following := play.succession.rematch):
        table = dynasty.rematch(play.table, len(play.succession.games), play.company.people)
        following = begin(KIND, count_aloud(table, on=likes_counting()))
        store().groups.add_rematch(game_id, following, begins_dynasty=not table.games_before)
    return to_game(following)


@blueprint.post("/<game_id>/again")
def play_again(game_id: str) -> ResponseReturnValue:
    """The same players and rules. Only on the same evening does that carry a Dynasty on."""
    play = Sitting.of(game_id)
    if play.game.is_recent:
        return rematch(game_id)
    table = dynasty.rematch(play.table, 0, play.company.people)
    return to_game(begin(KIND, count_aloud(table, on=likes_counting())))


def _day(typed: str) -> date:
    tomorrow = date.today() + timedelta(days=1)  # A phone may be in a later time zone.
    try:
        if _FIRST_DAY <= (day := date.fromisoformat(typed)) <= tomorrow:
            return day
    except ValueError:
        pass
    raise Refusal(_("Choose a day between %(year)d and today.", year=_FIRST_DAY.year))
