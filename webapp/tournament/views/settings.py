"""Starting a tournament, its rules, and ending it."""

from flask import abort, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorer.table.model import TableRules
from scorer.table.people import typed_name
from scorer.tournament import organising
from scorer.tournament.draw import TABLE_SIZES
from scorer.tournament.entrants import listed_names
from scorer.tournament.event import MAX_TITLE_LENGTH, Event
from scorer.tournament.standings import RANKING_METHODS
from webapp.games.views import begin, to_game
from webapp.handling.context import store
from webapp.kingdomino.sitting import Query
from webapp.storage.store import Game
from webapp.tournament.running import KIND, action, blueprint, complete


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    event = organising.add_entrants(_as_set(Event((), ())), listed_names(request.form["names"]))
    complete(store(), event_id := begin(KIND, event))
    return to_game(event_id)


@action("settings")
def change(game: Game) -> None:
    game.state = _as_set(game.state)


@action("ended")
def end(game: Game) -> Query:
    game.state = organising.end(game.state, ended=request.form["state"] == "ended")
    return {"_anchor": "top"}


def _as_set(event: Event) -> Event:
    form = request.form
    rank_by, table_size = form["rank_by"], form.get("table_size", type=int)
    if rank_by not in RANKING_METHODS or table_size not in TABLE_SIZES:
        abort(400)
    name = typed_name(form["title"], MAX_TITLE_LENGTH)
    event = replace(event, name=name, rank_by=rank_by, table_size=table_size)
    if "rules" not in form:
        return event
    first, second, *_ = *dict.fromkeys(filter(None, form.getlist("quest"))), "", ""
    rules = TableRules(form["rules"], quests=(first, second)).switched(*form.getlist("switch"))
    return organising.set_rules(event, rules)
