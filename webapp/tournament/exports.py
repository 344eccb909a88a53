"""The command line's CSV and report, for a tournament that was run on the page."""

from dataclasses import replace

from scorer.game.results import Notice
from scorer.present.spreadsheet import csv_line
from scorer.tournament.results import TableGame, TournamentResult
from webapp.handling.context import store
from webapp.kingdomino.standings import standings_of
from webapp.kingdomino.stored import table_of
from webapp.tournament.progress import EventProgress, RoundProgress, TableProgress


def standings_csv(progress: EventProgress) -> str:
    lines = map(csv_line, _result(progress).rows())
    return "\N{BYTE ORDER MARK}" + "".join(f"{line}\r\n" for line in lines)


def report_html(progress: EventProgress) -> str:
    from scorer.present.report import report_parts

    games = tuple(
        _table_game(one, table)
        for one in progress.rounds
        for table in one.tables
        if table.has_scores
    )
    result = replace(_result(progress), games=games)
    return "".join(report_parts(result, progress.event["name"] or "Tournament"))


def _result(progress: EventProgress) -> TournamentResult:
    """In English, like everything that the command line writes."""
    notices = (
        Notice(
            f"{one.played.name}, Table {table.table['number']} is "
            f"{'still out' if table.status == 'out' else 'in doubt'}.",
            needs_review=True,
        )
        for one in progress.rounds
        for table in one.unsettled
    )
    return TournamentResult("", progress.played, progress.event["rank_by"], notices=tuple(notices))


def _table_game(played: RoundProgress, table: TableProgress) -> TableGame:
    standings = standings_of(table_of(store().get(table.table["game"])))
    ranking = tuple(
        replace(one, player=entry.name)
        for one, entry in zip(standings.result.ranking, standings.entries, strict=True)
    )
    game = replace(standings.result, ranking=ranking)
    return TableGame(played.played.name, f"Table {table.table['number']}", game)
