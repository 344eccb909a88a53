"""What a table's own page knows of its tournament, and what its link may not do."""

from dataclasses import dataclass

from flask import Blueprint, request, url_for
from flask_babel import gettext as _

from webapp.handling.context import browser_id, store
from webapp.handling.refusals import Refusal
from webapp.storage.store import Game
from webapp.tournament import stored, wording

blueprint = Blueprint("at_table", __name__)

_RULE_SETTERS = ("kingdomino.settings", "kingdomino.expansions.ruleset")


@dataclass(frozen=True)
class TableBanner:
    title: str
    event_name: str
    link: str
    """The organiser's page for a browser that has opened it, and otherwise the standings."""
    is_organiser: bool


@blueprint.app_template_global()
def table_banner(game: Game) -> TableBanner | None:
    if (saved := stored.event_holding(game)) is None:
        return None
    event, label = stored.event_of(saved), game.state["event"]
    played = wording.round_name(event["rounds"][label["round"] - 1], label["round"])
    is_organiser = store().summaries.has_visited(browser_id(), saved.id)
    if is_organiser:
        link = url_for("games.show", game_id=saved.id)
    else:
        link = url_for("tournament.screen", key=event["screen"])
    title = f"{played} · {wording.table_name(label['table'])}"
    return TableBanner(title, wording.event_name(event), link, is_organiser)


@blueprint.before_app_request
def leave_it_to_the_organiser() -> None:
    """A table that was deleted, or scored by other rules, would spoil everybody's standings."""
    is_reserved = request.endpoint == "games.delete" or request.blueprint in _RULE_SETTERS
    if request.method == "POST" and is_reserved:
        game_id = (request.view_args or {}).get("game_id", "")
        if store().has(game_id) and stored.event_holding(store().get(game_id)):
            message = _("This table is part of a tournament, so only its organiser can do that.")
            raise Refusal(message, 403)
