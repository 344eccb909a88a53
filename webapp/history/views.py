"""A browser's own past games, with each player's record and a CSV of them."""

import csv
import io
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from flask import Blueprint, Response, render_template
from flask.typing import ResponseReturnValue

from scorer.spreadsheet import as_text
from webapp.games.kinds import GameKind, PlayerResult, known_kinds
from webapp.games.views import shared_link
from webapp.handling.context import own_games
from webapp.storage.store import Game

blueprint = Blueprint("history", __name__, template_folder="templates")


@dataclass(frozen=True)
class PastGame:
    game: Game
    kind: GameKind
    results: list[PlayerResult]


@dataclass(frozen=True)
class PlayerRecord:
    player: str
    games: int
    wins: int
    average: float


def summaries(games: list[Game]) -> list[PastGame]:
    kinds = known_kinds()
    return [
        PastGame(game, kinds[game.kind], list(kinds[game.kind].results(game)))
        for game in games
        if game.kind in kinds
    ]


def records(games: list[PastGame]) -> dict[GameKind, list[PlayerRecord]]:
    """Kinds are kept apart, since their points do not compare. A shared win counts for each."""
    lines: dict[GameKind, dict[str, list[PlayerResult]]] = defaultdict(lambda: defaultdict(list))
    for past in games:
        for result in past.results:
            lines[past.kind][result.player.casefold()].append(result)
    return {
        kind: sorted(map(_record, players.values()), key=lambda r: (-r.wins, -r.average))
        for kind, players in lines.items()
    }


def _record(results: list[PlayerResult]) -> PlayerRecord:
    wins = sum(result.rank == 1 for result in results)
    return PlayerRecord(results[0].player, len(results), wins, fmean(r.total for r in results))


@blueprint.get("/history")
def show() -> ResponseReturnValue:
    games = summaries(own_games())
    return render_template("history/games.html", games=games, records=records(games))


@blueprint.get("/history.csv")
def export() -> ResponseReturnValue:
    table = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons still keeps a name in one cell.
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["date", "game", "player", "rank", "total", "detail", "link"])
    for past in summaries(own_games()):
        date = past.game.created.isoformat(timespec="seconds")
        link = shared_link(past.game.id)
        for result in past.results:
            player, detail = as_text(result.player), as_text(result.detail)
            writer.writerow([date, past.kind.name, player, result.rank, result.total, detail, link])
    return Response(
        table.getvalue().encode("utf-8-sig"),  # Excel needs the mark to read accents.
        mimetype="text/csv",
        headers={"Content-Disposition": "attachment; filename=kingdomino.csv"},
    )
