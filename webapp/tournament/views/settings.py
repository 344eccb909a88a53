"""Starting a tournament, its rules, and ending it."""

from typing import Any, cast

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext as _

from scorer.game.names import clean_name
from scorer.rules.options import SWITCHES, OptionError
from scorer.tournament.draw import TABLE_SIZES
from scorer.tournament.standings import RANKING_METHODS
from webapp.games.views import to_game
from webapp.handling.context import store
from webapp.handling.refusals import Conflict, Refusal
from webapp.kingdomino.stored import StoredRules, new_table, options_of
from webapp.language.messages import translated
from webapp.storage.store import new_id
from webapp.tournament import stored
from webapp.tournament.stored import StoredEvent
from webapp.tournament.views.players import add_players

blueprint = Blueprint("settings", __name__)

MAX_TITLE_LENGTH = 60


def new_event() -> StoredEvent:
    return StoredEvent(
        name="",
        screen=new_id(),
        rank_by="points",
        table_size=TABLE_SIZES[0],
        rules=new_table()["rules"],
        players=[],
        rounds=[],
        ended=False,
    )


@blueprint.post("/new")
def create() -> ResponseReturnValue:
    event = new_event()
    _apply_form(event)
    add_players(event, request.form["names"])
    return to_game(store().create(stored.KIND, dict(event)).id)


@blueprint.post("/<game_id>/settings")
def change(game_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        _apply_form(event)
    return to_game(game_id)


@blueprint.post("/<game_id>/ended")
def end(game_id: str) -> ResponseReturnValue:
    with stored.editing(game_id) as event:
        event["ended"] = request.form["state"] == "ended" and bool(event["rounds"])
    return to_game(game_id, _anchor="top")


def _apply_form(event: StoredEvent) -> None:
    """The game's own rules are fixed by the first draw, since every table has a copy of them."""
    form = request.form
    rank_by = next((one for one in RANKING_METHODS if one == form["rank_by"]), None)
    table_size = form.get("table_size", 0, type=int)
    if rank_by is None or table_size not in TABLE_SIZES:
        abort(400)
    name = clean_name(form["title"])
    if len(name) > MAX_TITLE_LENGTH:
        raise Refusal(_("A name may have %(most)d characters.", most=MAX_TITLE_LENGTH))
    event.update({"name": name, "rank_by": rank_by, "table_size": table_size})
    if "rules" in form:
        if event["rounds"]:
            raise Conflict
        event["rules"] = _chosen_rules()


def _chosen_rules() -> StoredRules:
    form, table = request.form, new_table()
    quests = list(dict.fromkeys(filter(None, form.getlist("quest"))))
    rules = cast(dict[str, Any], table["rules"])
    rules |= {name: name in form.getlist("switch") for name in SWITCHES}
    rules |= {"rules": form["rules"], "quests": [*quests, "", ""][:2]}
    try:
        options_of(table)
    except OptionError as error:
        raise Refusal(translated(error.message)) from None
    return table["rules"]
