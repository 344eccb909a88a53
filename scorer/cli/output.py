"""Printing results in the chosen format, each as soon as it is known."""

import io
import json
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from scorer.cli.messages import tell
from scorer.cli.options import Format
from scorer.game.results import GameResult, KingdomResult, ScoreResult
from scorer.present.spreadsheet import csv_line

if TYPE_CHECKING:
    from scorer.tournament.results import TournamentResult

_FIRST_COLUMNS = (
    *("source", "kingdom", "castle_colour", "total", "largest_territory", "crowns", "bonuses"),
    *("needs_review", "warnings", "error", "grid"),
)
_KINGDOM_COLUMNS = (*_FIRST_COLUMNS, "total_low", "total_high")
_GAME_COLUMNS = (
    *("game", "rank", *_FIRST_COLUMNS, "decided_by", "provisional", "player", "mended"),
    *("total_low", "total_high", "winner_certain", "finished"),
)


def print_json(answer: Mapping[str, Any]) -> None:
    _write_line(json.dumps(answer))


def print_header(format: Format, *, of_games: bool, excel: bool) -> None:
    if format == "csv":
        _start_csv(_GAME_COLUMNS if of_games else _KINGDOM_COLUMNS, excel)


def print_score(format: Format, scored: ScoreResult) -> None:
    if format == "json":
        print_json(scored.to_dict())
    elif format == "csv":
        # The photo has no row of its own, so its doubt goes on each of its kingdoms.
        in_doubt = any(notice.needs_review for notice in scored.own_notices)
        rows = [
            _kingdom_row(scored.source, number, result, scored.warnings)
            | {"needs_review": result.needs_review or in_doubt}
            for number, result in enumerate(scored.kingdoms, start=1)
        ]
        for row in rows or [_error_row(scored)]:
            _print_cells(row.get(column) for column in _KINGDOM_COLUMNS)
    else:
        from scorer.cli import text

        text.print_score(text.plain_console(), scored)


def print_game(format: Format, game: GameResult, *, with_kingdoms: bool) -> None:
    if format == "json":
        print_json(game.to_dict())
    elif format == "csv":
        shared = {"game": game.name, "decided_by": game.decided_by}
        rows = [
            _kingdom_row(one.source, one.number, one.result, game.warnings)
            | {"rank": one.rank, "player": one.player, "mended": one.mended}
            for one in game.ranking
        ]
        for row in rows + [_error_row(scored) for scored in game.failures]:
            row |= shared | {
                "provisional": game.needs_review,
                "winner_certain": game.winner_certain,
                "finished": game.finished,
            }
            _print_cells(row.get(column) for column in _GAME_COLUMNS)
    else:
        from scorer.cli import text

        text.print_game(text.plain_console(), game, with_kingdoms=with_kingdoms)


def print_tournament(format: Format, result: "TournamentResult", *, excel: bool) -> None:
    if format == "json":
        print_json(result.to_dict())
    elif format == "csv":
        headings, *rows = result.rows()
        _start_csv(headings, excel)
        for row in rows:
            _print_cells(row)
        for warning in result.warnings:
            tell(f"Warning: {warning}")
    else:
        from scorer.cli import tournament_text

        tournament_text.print_tournament(result)


def _start_csv(columns: Iterable[object], excel: bool) -> None:
    if excel:
        # Without the mark, Excel takes UTF-8 for the system's older encoding.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        print("\ufeff", end="")
    _print_cells(columns)


def _kingdom_row(
    source: str, number: int, result: KingdomResult, other_warnings: Iterable[str] = ()
) -> dict[str, Any]:
    low, high = result.total_range or (None, None)
    return result.to_dict() | {
        "total_low": low,
        "total_high": high,
        "source": source,
        "kingdom": number,
        "bonuses": " ".join(f"{name}={points}" for name, points in result.bonuses.items()),
        "warnings": " ".join([*result.warnings, *other_warnings]),
        "grid": " / ".join(result.grid),
    }


def _error_row(scored: ScoreResult) -> dict[str, Any]:
    assert scored.error is not None
    error = scored.error
    return {
        "source": scored.source,
        "needs_review": True,
        "warnings": error.message,
        "error": error.code,
    }


def _print_cells(cells: Iterable[object]) -> None:
    _write_line(csv_line(cells))


def _write_line(line: str) -> None:
    # One write, so that Ctrl-C cannot leave half a line.
    print(f"{line}\n", end="", flush=True)
