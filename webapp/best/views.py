"""The parts of a page that wait for a search. Each route answers 202 until its part is ready."""

from collections.abc import Hashable, Sequence

from flask import Flask, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from scorer.game.results import KingdomResult
from scorer.table.standings import standings_of
from webapp.best.offers import best_total, look_back
from webapp.best.progress import nearness_of
from webapp.best.slices import SlicedSearches
from webapp.games.kinds import game_blueprint
from webapp.handling.context import browser_id, store
from webapp.kingdomino.sitting import KIND
from webapp.language.words import speak_of
from webapp.people.profile import Profile
from webapp.storage.records import PlayedGame

blueprint = game_blueprint("best")


def init_app(app: Flask) -> None:
    app.extensions["searches"] = SlicedSearches()


def _searches() -> SlicedSearches:
    searches: SlicedSearches = current_app.extensions["searches"]
    return searches


def _kingdom_key(result: KingdomResult) -> Hashable:
    return result.kingdom, result.options, result.total, result.needs_review, result.is_bare_total


def _games_key(games: Sequence[PlayedGame]) -> Hashable:
    return tuple((one.game_id, one.player_id, store().revision(one.game_id)) for one in games)


@blueprint.app_template_global()
def known_hindsight(result: KingdomResult) -> object:
    """Drawing a page never searches. It shows only what an earlier search has found."""
    return _searches().outcome(_kingdom_key(result))


@blueprint.app_template_global()
def known_best_total(result: KingdomResult) -> object:
    return _searches().outcome(("total", _kingdom_key(result)))


@blueprint.app_template_global()
def known_nearness(games: Sequence[PlayedGame]) -> object:
    return _searches().outcome(_games_key(games))


@blueprint.get("/<game_id>/players/<player_id>")
def kingdom(game_id: str, player_id: str) -> ResponseReturnValue:
    entry = standings_of(store().get(game_id, KIND).state).entry_of(player_id) or abort(404)
    hindsight = _searches().advance(_kingdom_key(entry.result), lambda: look_back(entry.result))
    if hindsight is None:
        return "", 202
    speak_of(entry.result.options.ruleset)
    return render_template("best/kingdom.html", hindsight=hindsight, entry=entry)


@blueprint.get("/<game_id>/players/<player_id>/total")
def total(game_id: str, player_id: str) -> ResponseReturnValue:
    entry = standings_of(store().get(game_id, KIND).state).entry_of(player_id) or abort(404)
    key = "total", _kingdom_key(entry.result)
    best = _searches().advance(key, lambda: best_total(entry.result))
    return ("", 202) if best is None else render_template("best/total.html", best=best, one=entry)


@blueprint.get("/people/<person_id>")
def person(person_id: str) -> ResponseReturnValue:
    records = store().records(browser_id())
    played = records.games(person_id) if person_id in records.people.persons else []
    games = Profile([one for one in played if one.variant == request.args.get("variant")]).recent
    nearness = _searches().advance(_games_key(games), lambda: nearness_of(games))
    return ("", 202) if nearness is None else render_template("best/person.html", nearness=nearness)
