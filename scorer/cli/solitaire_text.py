"""The solitaire for people: each era's table and count, then the total and the verdict."""

from rich.columns import Columns
from rich.table import Table

from scorer.cli.text import figures_table, grid_text, plain_console
from scorer.present.wording import points_text, solitaire_text
from scorer.solitaire.result import SolitaireResult
from scorer.solitaire.rules import Era


def print_solitaire(result: SolitaireResult) -> None:
    console = plain_console()
    for era in result.eras:
        review = ", needs review" if era.needs_review else ""
        heading = f"Era {era.score.number}: {points_text(era.score.points)}{review}"
        console.print(heading, style="bold")
        grid = grid_text(era.seen.table, era.seen.questions)
        console.print(Columns([grid, _breakdown(era.score)], padding=(0, 3)))
        for label, lines in (("Doubt", era.doubts), ("Warning", era.warnings)):
            for line in lines:
                console.print(f"{label}: {line}", style="yellow", soft_wrap=True)
        console.print()
    console.print(solitaire_text(result), style="bold", soft_wrap=True)


def _breakdown(era: Era) -> Table:
    table = figures_table("Territory", "Squares", f"Crowns @{era.number}", "Points")
    for territory in sorted(era.territories, key=lambda territory: -territory.points):
        if territory.points:
            figures = (territory.size, territory.crowns, territory.points)
            table.add_row(territory.terrain, *map(str, figures))
    table.add_row("Total", "", "", str(era.points), style="bold")
    return table
