"""La Guerre des Moutons for people: the enclosures, the ranking and the winner."""

from collections.abc import Iterable

from scorer.cli.text import figures_table, plain_console
from scorer.present.wording import sheep_verdict_text
from scorer.sheep.notation import name_place
from scorer.sheep.notes import CARDS
from scorer.sheep.result import SheepResult
from scorer.sheep.rules import SIDES, Enclosure

_MAX_LISTED = 4
_MAX_ROWS = len(SIDES) * CARDS
"""More enclosures than a box can make would only be slow to lay out."""


def print_sheep(result: SheepResult) -> None:
    console = plain_console()
    if result.enclosures:
        table = figures_table(
            "Enclosure", "Sheep", "Cards", "From", "Outcome", text_columns=(0, 3, 4)
        )
        for one in result.enclosures[:_MAX_ROWS]:
            places = {patch.place for patch in one.patches}
            cells = (one.colour, str(one.sheep), str(len(places)), name_place(min(places)))
            table.add_row(*cells, _outcome(one), style="" if one.status == "counted" else "dim")
        if len(result.enclosures) > _MAX_ROWS:
            table.add_row(f"{len(result.enclosures) - _MAX_ROWS} more")
        console.print(table, "")
    if result.ranking:
        headings = ("Rank", "Shepherd", "Points", "Bonus", "Counted enclosures")
        table = figures_table(*headings, text_columns=(1, 4))
        for shepherd in result.ranking:
            bonus = f"+{shepherd.bonus}" if shepherd.bonus else ""
            flocks = _listed(map(str, shepherd.enclosures), CARDS) or "none"
            table.add_row(str(shepherd.rank), shepherd.colour, str(shepherd.total), bonus, flocks)
        console.print(table)
    provisional = "Provisional: " if result.needs_review and result.ranking else ""
    console.print(provisional + sheep_verdict_text(result), style="bold", soft_wrap=True)
    for note in result.notes:
        label = "Warning" if note.is_fault else "Note"
        console.print(f"{label}: {note.message}", style="yellow", soft_wrap=True)


def _listed(items: Iterable[str], most: int = _MAX_LISTED) -> str:
    shown = list(items)
    hidden = len(shown) - most
    return ", ".join(shown[:most]) + (f" and {hidden} more" if hidden > 0 else "")


def _outcome(enclosure: Enclosure) -> str:
    if enclosure.status == "open":
        return f"open at {_listed(f'{name_place(p)} ({side})' for p, side in enclosure.openings)}"
    if enclosure.status == "lost":
        wolves = "wolf" if len(enclosure.wolves) == 1 else "wolves"
        return f"lost to the {wolves} at {_listed(map(name_place, enclosure.wolves))}"
    return "counted"
