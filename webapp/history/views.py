"""A browser's own past games, with each player's record and a CSV of them."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from flask import Blueprint, Response, render_template, request, stream_with_context
from flask.typing import ResponseReturnValue

from scorer.common.spreadsheet import as_text
from scorer.table.people import People
from scorer.table.results import PlayerResult
from webapp.games.kinds import known_kinds
from webapp.games.views import shared_link
from webapp.handling.context import browser_id, store
from webapp.storage.summaries import GameSummary

blueprint = Blueprint("history", __name__, template_folder="templates")

GAMES_A_PAGE = 30
_CSV_COLUMNS = ["date", "game", "player", "rank", "total", "detail", "link", "provisional"]
_CSV_COLUMNS += ["total_low", "total_high", "variant"]
_CSV_CHUNK = 64_000


def listed_games(browser: str | None, after: tuple[str, ...] = ()) -> Iterator[GameSummary]:
    """The browser's games, newest first, without kinds that only a newer release knows.

    The computer's owner, whose `browser` is `None`, also gets the links of taught boxes.
    """
    kinds = {name for name, kind in known_kinds().items() if kind.is_played or browser is None}
    return (game for game in store().summaries.games(browser, after) if game.kind in kinds)


def player_name(people: People, kind: str, line: PlayerResult) -> str:
    is_named = line.person in people.persons
    return people[line.person].name if is_named else known_kinds()[kind].default_name(line.player)


@blueprint.get("/history")
def show() -> ResponseReturnValue:
    browser, kinds = browser_id(), known_kinds()
    after = tuple(request.args["after"].partition(" ")[::2]) if "after" in request.args else ()
    games = list(islice(listed_games(browser, after), GAMES_A_PAGE + 1))
    shown = games[:GAMES_A_PAGE]
    return render_template(
        "history/games.html",
        games=shown,
        older=f"{shown[-1].played.isoformat()} {shown[-1].id}" if games != shown else None,
        people=store().people.of(browser, (one.person for game in shown for one in game.results)),
        kinds=kinds,
        player_name=player_name,
    )


@blueprint.get("/history.csv")
def export() -> ResponseReturnValue:
    return Response(
        stream_with_context(_csv_chunks(browser_id())),
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=kingdomino.csv"},
    )


def _csv_chunks(browser: str) -> Iterator[str]:
    table = io.StringIO()
    table.write("\N{BYTE ORDER MARK}")  # Excel needs it to read accents.
    # Quoted, so that a spreadsheet that splits at semicolons still keeps a name in one cell.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_CSV_COLUMNS)
    people = store().people.of(browser)
    links = shared_link("")  # Once, since building a link is slow.
    for game in listed_games(browser):
        date, link = game.played.astimezone().isoformat(timespec="seconds"), links + game.id
        for one in game.results:
            player, detail = as_text(player_name(people, game.kind, one)), as_text(one.detail)
            provisional = "false" if one.final else "true"
            low, high = (one.total, one.total) if one.exact else (one.low, one.high)
            total = None if one.is_unread else one.total
            row = [date, game.kind, player, one.rank, total, detail, link, provisional]
            writer.writerow([*row, low, high, one.variant])
        if table.tell() > _CSV_CHUNK:
            yield table.getvalue()
            table.seek(0)
            table.truncate()
    yield table.getvalue()
