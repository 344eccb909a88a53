"""A tournament for people: each table's ranking, then the standings."""

from scorer.cli.messages import printable
from scorer.cli.text import figures_table, plain_console, print_ranking, say
from scorer.tournament.standings import TournamentResult


def print_tournament(result: TournamentResult) -> None:
    console = plain_console()
    for one in result.games:
        say(console, one.title, "bold underline")
        print_ranking(console, one.game, lambda standing: standing.player)
        console.print()
    if result.standings:
        title = "Provisional standings" if result.needs_review else "Standings"
        say(console, title, "bold underline")
        headings = ("Rank", "Player", "Total", "Wins", *map(printable, result.rounds), "")
        table = figures_table(*headings, text_columns=(1, len(headings) - 1))
        for total in result.standings:
            figures = (total.total, total.wins, *("-" if p is None else p for p in total.rounds))
            note = "needs review" if total.needs_review else ""
            table.add_row(str(total.rank), printable(total.player), *map(str, figures), note)
        console.print(table)
    for warning in result.warnings:
        say(console, f"Warning: {warning}", "yellow")
