"""A tournament for people: each table's ranking, then the standings."""

from rich.table import Table

from scorer.cli.messages import printable
from scorer.cli.text import figures_table, plain_console, print_ranking, say
from scorer.tournament.results import TournamentResult


def print_tournament(result: TournamentResult) -> None:
    console = plain_console()
    for one in result.games:
        say(console, one.title, "bold underline")
        print_ranking(console, one.game, lambda standing: standing.player)
        console.print()
    if result.standings:
        title = "Provisional standings" if result.needs_review else "Standings"
        say(console, title, "bold underline")
        console.print(_standings_table(result))
        say(console, result.explanation, "dim")
    for played in result.rounds:
        for player in played.byes:
            say(console, f"{player} had a bye in {played.name}.", "")
    for warning in result.warnings:
        say(console, f"Warning: {warning}", "yellow")


def _standings_table(result: TournamentResult) -> Table:
    """The sum and the wins are always shown, and other figures where they decide."""
    headings = ["Rank", "Player", "Total", "Wins"]
    headings += ["Place points"] * (result.rank_by == "places")
    headings += ["Share"] * (result.rank_by != "points")
    rounds = [printable(one.name) for one in result.rounds]
    table = figures_table(*headings, *rounds, "", text_columns=(1, len(headings) + len(rounds)))
    for one in result.standings:
        cells = {
            "Rank": one.rank,
            "Player": printable(one.player),
            "Total": one.total,
            "Wins": one.wins,
            "Place points": f"{round(float(one.place_points), 2):g}",
            "Share": f"{float(one.share):.3f}",
        }
        points = ("-" if total is None else total for total in one.rounds)
        note = "needs review" if one.needs_review else ""
        table.add_row(*map(str, (*(cells[heading] for heading in headings), *points, note)))
    return table
