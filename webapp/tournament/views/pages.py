"""What a tournament shows: the organiser's page, the big screen, the sheet to print, its files."""

from typing import Any

from flask import Response, abort, g, render_template, url_for
from flask.typing import ResponseReturnValue

from scorer.rules.expansions import EXPANSIONS
from scorer.rules.rulesets import EVERY_RULESET
from scorer.table.people import MAX_NAME_LENGTH
from scorer.tournament.event import MAX_TITLE_LENGTH, MOST_AT_A_TABLE, Event
from scorer.tournament.standings import RANKING_METHODS, explanation
from webapp.games.views import qr_picture, revision, shared_address
from webapp.handling.context import browser_id, store
from webapp.storage.store import Game, NoSuchGame
from webapp.tournament import exports, wording
from webapp.tournament.running import KIND, blueprint, progress


def _page(template: str, game: Game, **values: Any) -> str:
    return render_template(
        f"tournament/{template}.html",
        event=game.state,
        progress=progress(game),
        screen=store().groups.screen_of(game.id),
        explanation=explanation,
        wording=wording,
        EXPANSIONS=EXPANSIONS,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        MAX_TITLE_LENGTH=MAX_TITLE_LENGTH,
        MOST_AT_A_TABLE=MOST_AT_A_TABLE,
        RANKING_METHODS=RANKING_METHODS,
        RULESETS=EVERY_RULESET,
        **values,
    )


@blueprint.get("")
def start() -> ResponseReturnValue:
    browser_id()  # The tournament will be listed among this browser's past games.
    return _page("start", Game(KIND, Event((), ())))


def show(game: Game) -> ResponseReturnValue:
    tables = store().groups.tables(game.id)
    return _page("organiser", game, saved=game, tables=tables, game_of=store().get)


@blueprint.get("/<game_id>/rounds/<round_id>/sheet")
def sheet_to_print(game_id: str, round_id: str) -> ResponseReturnValue:
    game = store().get(game_id, KIND)
    ids = [one.id for one in game.state.rounds]
    index = ids.index(round_id) if round_id in ids else abort(404)
    return _page("print", game, saved=game, tables=store().groups.tables(game_id), index=index)


@blueprint.get("/<game_id>/standings.csv")
def standings_csv(game_id: str) -> ResponseReturnValue:
    text = exports.standings_csv(progress(store().get(game_id, KIND)))
    return _download(text, "text/csv", "standings.csv")


@blueprint.get("/<game_id>/report.html")
def report(game_id: str) -> ResponseReturnValue:
    text = exports.report_html(progress(store().get(game_id, KIND)), store().groups.tables(game_id))
    return _download(text, "text/html", "report.html")


@blueprint.get("/screen/<key>")
def screen(key: str) -> ResponseReturnValue:
    game = store().get(_shown_on(key))
    return _page("screen", game, revision=game.revision)


@blueprint.get("/screen/<key>/revision")
def screen_revision(key: str) -> ResponseReturnValue:
    return revision(_shown_on(key))


@blueprint.get("/screen/<key>/qr.svg")
def screen_qr_code(key: str) -> ResponseReturnValue:
    _shown_on(key)
    return qr_picture(shared_address("tournament.screen", key=key))


@blueprint.app_template_global()
def table_banner(game: Game) -> dict[str, Any]:
    """Only a browser that has opened the organiser's page is led back to it."""
    placing = store().groups.placing(game.id)
    event: Event = store().get(placing.event).state
    is_organiser = browser_id() in store().summaries.visitors(placing.event)
    link = url_for("tournament.screen", key=store().groups.screen_of(placing.event))
    return {
        "title": wording.slot_name(event, placing.slot),
        "event": wording.event_name(event),
        "link": url_for("games.show", game_id=placing.event) if is_organiser else link,
        "is_organiser": is_organiser,
    }


@blueprint.app_template_global()
def table_caption(game_id: str) -> str:
    """The tournament, round and table of a game, if it has them."""
    if not (placing := store().groups.placing(game_id)).event:
        return ""
    events: dict[str, Event] = g.setdefault("events", {})  # Past games lists many tables of one.
    if placing.event not in events:
        events[placing.event] = store().get(placing.event).state
    event = events[placing.event]
    return f"{wording.event_name(event)} · {wording.slot_name(event, placing.slot)}"


def _shown_on(key: str) -> str:
    if event_id := store().groups.event_on(key):
        return event_id
    raise NoSuchGame(key)


def _download(text: str, mimetype: str, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, mimetype=mimetype, headers=headers)
