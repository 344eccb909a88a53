"""The command line's CSV and report, for a tournament that was run on the page."""

from collections.abc import Mapping
from dataclasses import replace

from flask_babel import get_locale

from scorer.game.results import GameResult, Notice
from scorer.present.spreadsheet import csv_line
from scorer.tournament.progress import EventProgress
from scorer.tournament.results import TableGame, TournamentResult
from webapp.kingdomino.sitting import Sitting
from webapp.language.messages import translated
from webapp.tournament import wording


def standings_csv(progress: EventProgress) -> str:
    """Its headings are in English, since programs read them."""
    lines = map(csv_line, _result(progress).rows())
    return "\N{BYTE ORDER MARK}" + "".join(f"{line}\r\n" for line in lines)


def report_html(progress: EventProgress, tables: Mapping[str, str]) -> str:
    from scorer.present.report import report_parts

    rounds = {wording.round_name(one.drawn, one.number): one for one in progress.rounds}
    games = tuple(
        TableGame(name, wording.table_name(table.table.number), _game(tables[table.slot]))
        for name, one in rounds.items()
        for table in one.tables
        if table.has_scores
    )
    played = tuple(replace(one.played, name=name) for name, one in rounds.items())
    result, title = replace(_result(progress), rounds=played, games=games), progress.event.name
    return "".join(report_parts(result, title, language=str(get_locale()), translate=translated))


def _result(progress: EventProgress) -> TournamentResult:
    doubts = [
        f"{wording.slot_name(progress.event, table.slot)} · {wording.status_text(table)}"
        for one in progress.rounds
        for table in one.unsettled
    ]
    doubts += [wording.qualified_text(progress)] if progress.wrongly_passed_over else []
    notices = tuple(Notice(one, needs_review=True) for one in doubts)
    return TournamentResult("", progress.played, progress.event.rank_by, notices=notices)


def _game(game_id: str) -> GameResult:
    standings = Sitting.of(game_id).standings()
    named = zip(standings.result.ranking, standings.entries, strict=True)
    return replace(standings.result, ranking=tuple(replace(one, player=e.name) for one, e in named))
