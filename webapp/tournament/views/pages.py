"""What a tournament shows: the organiser's page, the big screen, the sheet to print, its files."""

from typing import Any

from flask import Response, abort, render_template
from flask.typing import ResponseReturnValue

from scorer.rules.expansions import EXPANSIONS
from scorer.rules.rulesets import RULESETS
from scorer.tournament.standings import RANKING_METHODS, explanation
from webapp.games.kinds import game_blueprint
from webapp.games.views import qr_picture, shared_address
from webapp.handling.context import browser_id, store
from webapp.handling.names import MAX_NAME_LENGTH
from webapp.kingdomino.stored import table_of
from webapp.storage.store import Game
from webapp.tournament import exports, seating, stored, wording
from webapp.tournament.progress import progress_of, revision_of
from webapp.tournament.views.settings import MAX_TITLE_LENGTH, new_event

blueprint = game_blueprint("tournament")


def _page(template: str, event: stored.StoredEvent, **values: Any) -> str:
    return render_template(
        f"tournament/{template}.html",
        event=event,
        progress=progress_of(event),
        people={player["id"]: player for player in event["players"]},
        explanation=explanation,
        stored=stored,
        wording=wording,
        EXPANSIONS=EXPANSIONS,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        MAX_TITLE_LENGTH=MAX_TITLE_LENGTH,
        MOST_AT_A_TABLE=seating.MOST_AT_A_TABLE,
        RANKING_METHODS=RANKING_METHODS,
        RULESETS=RULESETS,
        **values,
    )


@blueprint.get("")
def start() -> ResponseReturnValue:
    browser_id()  # The tournament will be listed among this browser's past games.
    return _page("start", new_event())


def show(game: Game) -> ResponseReturnValue:
    event = stored.event_of(game)

    def bare_total(table: stored.EventTable, player: stored.EventPlayer) -> int | None:
        seat = seating.find_seat(table_of(store().get(table["game"])), player)
        return seat["board"].get("total") if seat and seat["board"] else None

    return _page("organiser", event, saved=game, revision=revision_of(game), bare_total=bare_total)


@blueprint.get("/<game_id>/rounds/<round_id>/sheet")
def sheet_to_print(game_id: str, round_id: str) -> ResponseReturnValue:
    event = stored.event_of(game := store().get(game_id, stored.KIND))
    ids = [one["id"] for one in event["rounds"]]
    if round_id not in ids:
        abort(404)
    return _page("print", event, saved=game, index=ids.index(round_id))


@blueprint.get("/<game_id>/revision")
def revision(game_id: str) -> ResponseReturnValue:
    return Response(revision_of(store().get(game_id, stored.KIND)), mimetype="text/plain")


@blueprint.get("/<game_id>/standings.csv")
def standings_csv(game_id: str) -> ResponseReturnValue:
    progress = progress_of(stored.event_of(store().get(game_id, stored.KIND)))
    return _download(exports.standings_csv(progress), "text/csv", "standings.csv")


@blueprint.get("/<game_id>/report.html")
def report(game_id: str) -> ResponseReturnValue:
    progress = progress_of(stored.event_of(store().get(game_id, stored.KIND)))
    return _download(exports.report_html(progress), "text/html", "report.html")


@blueprint.get("/screen/<key>")
def screen(key: str) -> ResponseReturnValue:
    game = _shown_on(key)
    return _page("screen", stored.event_of(game), revision=revision_of(game))


@blueprint.get("/screen/<key>/revision")
def screen_revision(key: str) -> ResponseReturnValue:
    return Response(revision_of(_shown_on(key)), mimetype="text/plain")


@blueprint.get("/screen/<key>/qr.svg")
def screen_qr_code(key: str) -> ResponseReturnValue:
    _shown_on(key)
    return qr_picture(shared_address("tournament.screen", key=key))


def _shown_on(key: str) -> Game:
    return next(iter(stored.events_with_screen(key)), None) or abort(404)


def _download(text: str, mimetype: str, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename={name}"}
    return Response(text, mimetype=mimetype, headers=headers)
